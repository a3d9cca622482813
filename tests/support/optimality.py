"""The objective and its optimality conditions, written out apart from the solvers."""

import numpy as np
from scipy.special import expit

RHO = {"none": 0.0, "ridge": 0.0, "lasso": 1.0, "elastic_net": 0.5}
PENALIZED = ["ridge", "lasso", "elastic_net"]
LOSS_NAMES = ["squared", "logistic"]


def kkt_violations(X, y, fits, rho, standardize=True, weights=1.0, loss="squared"):
    """For each λ of a path, the worst violation as a share of the gradient at zero.

    Sums are taken in extended precision, so that the check adds no rounding of its own.
    """
    X, y = np.asarray(X, np.longdouble), np.asarray(y, np.longdouble)
    spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    units = spread if standardize else np.ones(X.shape[1])
    Z = (X - X.mean(axis=0)) / units
    scores = fits.intercepts[:, None] + fits.coefs @ X.T
    errors = (expit(scores) if loss == "logistic" else scores) - y
    thetas, lams = fits.coefs * units, fits.lams[:, None] * weights
    slopes = errors @ Z + lams * (1 - rho) * thetas
    at_zero = np.maximum(np.abs(slopes) - lams * rho / 2, 0)
    elsewhere = np.abs(slopes + lams * rho / 2 * np.sign(thetas))
    worst = np.where(thetas == 0, at_zero, elsewhere).max(axis=1)
    worst = np.maximum(worst, np.abs(errors.sum(axis=1)) * min(1, (spread / units).max()))
    return (worst / np.abs((y - y.mean()) @ Z).max()).astype(float)
