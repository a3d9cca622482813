"""The objective and its optimality conditions, written out apart from the solvers."""

import numpy as np
from scipy.special import expit

RHO = {"none": 0.0, "ridge": 0.0, "lasso": 1.0, "elastic_net": 0.5}
PENALIZED = ["ridge", "lasso", "elastic_net"]
LOSS_NAMES = ["squared", "logistic"]


def kkt_violations(X, y, fits, rho, standardize=True, weights=1.0, loss="squared", intercept=True):
    """For each λ of a path, the worst violation as a share of the gradient at zero.

    Sums are taken in extended precision, so that the check adds no rounding of its own.
    """
    X, y = np.asarray(X, np.longdouble), np.asarray(y, np.longdouble)
    centred = X - intercept * X.mean(axis=0)
    varying = np.ptp(X, axis=0) > 0 if intercept else X.any(axis=0)
    spread = np.where(varying, np.sqrt(np.square(centred).mean(axis=0)), 1)
    units = spread if standardize else np.ones(X.shape[1])
    Z = centred / units
    scores = fits.intercepts[:, None] + fits.coefs @ X.T
    errors = (expit(scores) if loss == "logistic" else scores) - y
    thetas, lams = fits.coefs * units, fits.lams[:, None] * weights
    slopes = errors @ Z + lams * (1 - rho) * thetas
    at_zero = np.maximum(np.abs(slopes) - lams * rho / 2, 0)
    elsewhere = np.abs(slopes + lams * rho / 2 * np.sign(thetas))
    worst = np.where(thetas == 0, at_zero, elsewhere).max(axis=1)
    if intercept:
        worst = np.maximum(worst, np.abs(errors.sum(axis=1)) * min(1, (spread / units).max()))
    flat = y.mean() if intercept else 0.5 * (loss == "logistic")
    return (worst / np.abs((y - flat) @ Z).max()).astype(float)
