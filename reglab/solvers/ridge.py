"""Ridge regression at every λ from one singular value decomposition, and degrees of freedom.

With X = U·diag(s)·Vᵀ, the solution is V·diag(s/(s² + λ))·Uᵀy. So ridge keeps the share
s²/(s² + λ) of the least-squares fit along each direction, and those shares add up to its
degrees of freedom.

Hoerl and Kennard (1970), "Ridge regression: biased estimation for nonorthogonal problems".
Zou, Hastie and Tibshirani (2007), "On the degrees of freedom of the lasso".
"""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, as_matrix
from reglab.model.penalties import lams_in_effect
from reglab.model.progress import Progress
from reglab.solvers.design import Design, Regression
from reglab.solvers.linalg import compress, one_thread, thin_svd
from reglab.solvers.results import Path


def ridge_svd(design: Design, targets: Array) -> tuple[Array, Array, Array]:
    """(s, Vᵀ, targetsᵀU), with Vᵀ in the design's units. `targets` has a column for each."""
    A, B = compress(design.penalized, targets)
    scales = 1 / np.sqrt(design.l2)
    U, s, Vt = thin_svd(A, scales, design.max_rank)
    return s, Vt * scales, B.T @ U


def ridge_path(design: Design, y: Array, lams: Array) -> Array:
    s, Vt, projections = ridge_svd(design, y[:, None])
    return np.asarray((projections * s / (s**2 + lams[:, None])) @ Vt)


@one_thread()
def degrees_of_freedom(X: ArrayLike, fitted: Path, progress: Progress = None) -> Array:
    """For each λ of a squared-loss path that was fitted on X. The intercept is not counted."""
    if fitted.loss != "squared":
        raise ValueError("degrees of freedom are defined for the squared loss only")
    X, penalty = as_matrix(X), fitted.penalty
    no_target, scaling = np.zeros(len(X)), (fitted.standardize, fitted.penalty_weights)
    data = Regression.of(X, no_target, penalty, 0.5, *scaling, intercept=fitted.has_intercept)
    design, lams = Design(data), lams_in_effect(penalty, fitted.lams)
    freedom = np.full(len(lams), float(design.basis.shape[1] - design.intercepts))
    if len(design.l2) == 0:
        return freedom
    A, _ = compress(design.penalized, no_target[:, None])
    supports = (fitted.coefs[:, design.kept] != 0) | (lams[:, None] == 0) | (penalty.l1 == 0)
    scales = 1 / np.sqrt(design.l2) if penalty.l2 else np.ones(len(design.l2))
    rounding = data.rounding[design.kept]
    spectra: dict[bytes, Array] = {}
    for k, support in enumerate(supports):
        if (key := support.tobytes()) not in spectra:
            columns = A if support.all() else A[:, support]
            s = thin_svd(columns, scales[support], design.max_rank, rounding[support])[1]
            spectra[key] = s**2
        freedom[k] += (spectra[key] / (spectra[key] + lams[k] * (penalty.l2 > 0))).sum()
        if progress:
            progress((k + 1) / len(lams))
    return freedom
