"""Effective degrees of freedom: the trace of the map from y to the fitted values."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, as_matrix
from reglab.model.penalties import lams_in_effect
from reglab.model.progress import Progress
from reglab.solvers.design import Design
from reglab.solvers.linalg import compress, principal_axes
from reglab.solvers.problem import pose
from reglab.solvers.results import Path
from reglab.solvers.threads import one_thread


@one_thread()
def degrees_of_freedom(X: ArrayLike, fitted: Path, progress: Progress = None) -> Array:
    """For each λ of a squared-loss path that was fitted on X. The intercept is not counted."""
    if fitted.loss != "squared":
        raise ValueError("degrees of freedom are defined for the squared loss only")
    X = as_matrix(X)
    no_target = np.zeros(len(X))
    problem = pose(
        X,
        no_target,
        "elastic_net",
        fitted.mix,
        fitted.standardize,
        fitted.penalty_weights,
        intercept=fitted.has_intercept,
    )
    design, lams = Design(problem), lams_in_effect(fitted.regularizer, fitted.lams)
    freedom = np.full(len(lams), design.basis.shape[1] - float(fitted.has_intercept))
    if len(design.l2) == 0:
        return freedom
    A, _ = compress(design.penalized, no_target[:, None])
    supports = (fitted.coefs[:, design.kept] != 0) | (lams[:, None] == 0) | (fitted.mix == 0)
    has_ridge = fitted.mix < 1
    scales = 1 / np.sqrt(design.l2) if has_ridge else np.ones(len(design.l2))
    blur = problem.blur[design.kept]
    spectra: dict[bytes, Array] = {}
    for k, support in enumerate(supports):
        if (key := support.tobytes()) not in spectra:
            columns = A if support.all() else A[:, support]
            s = principal_axes(columns, scales[support], design.max_rank, blur[support])[1]
            spectra[key] = s**2
        freedom[k] += (spectra[key] / (spectra[key] + lams[k] * has_ridge)).sum()
        if progress:
            progress((k + 1) / len(lams))
    return freedom
