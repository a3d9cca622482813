"""Penalized logistic regression by proximal Newton steps, warm-started down the λ grid."""

from collections.abc import Callable

import numpy as np

from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.penalties import optimality_gap
from reglab.solvers.active_set import ActiveSet
from reglab.solvers.errors import SolverError
from reglab.solvers.quadratic import Quadratic

LOSS = LOSSES["logistic"]


def newton_path(
    X: Array,
    y: Array,
    l1: Array,
    l2: Array,
    lams: Array,
    start: Array,
    progress: Callable[[float], None] | None,
) -> Array:
    thetas = np.zeros((len(lams), len(start)))
    theta = start.copy()
    tolerance = 1e-10 * max(np.abs((y - y.mean()) @ X).max(), 1e-3)

    def value(t: Array, lam: float) -> float:
        return float(len(y) * LOSS.value(X @ t, y) + lam * (l1 @ abs(t) + l2 @ t**2 / 2))

    for k, lam in enumerate(lams):
        for _ in range(200):
            scores = X @ theta
            slope = (LOSS.mean(scores) - y) @ X
            gap = np.abs(optimality_gap(theta, slope + lam * l2 * theta, lam * l1))
            if gap.max() <= tolerance:
                break
            W = np.flatnonzero((theta != 0) | (gap > 0) | (l1 == 0))
            A = X[:, W] * np.sqrt(LOSS.curvature(scores))[:, None]
            step = -theta
            step[W] += ActiveSet(Quadratic(A, A @ theta[W], slope[W]), l1[W], l2[W], theta[W]).path(
                np.array([lam])
            )[0]
            if np.abs(X @ step).max() > 1:
                now = value(theta, lam)
                while value(theta + step, lam) > now:
                    step /= 2
            theta = theta + step
        else:
            raise SolverError(f"Newton's method did not finish at λ = {lam:g}")
        thetas[k] = theta
        if progress:
            progress((k + 1) / len(lams))
    return thetas
