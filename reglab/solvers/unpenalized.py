"""The fit of the terms that have no penalty, which at λ = 0 is all of them.

On an orthogonal basis, least squares is one product, and logistic regression takes a few Newton
steps. But the logistic optimum exists only if the classes overlap. They are separable if some
direction raises a row's margin and lowers none, and the steps themselves soon find it.

Albert and Anderson (1984), "On the existence of maximum likelihood estimates in logistic
regression models".
"""

import numpy as np
lazy from scipy.optimize import linprog

from reglab.model.arrays import Array, Mask
from reglab.model.losses import LOSSES
from reglab.solvers.design import Design, Regression
from reglab.solvers.errors import NoFiniteSolution, SolverError
from reglab.solvers.newton import CAREFUL_AFTER, approximation

_LOSS = LOSSES["logistic"]
_MAX_STEPS = 100


def fit_free_terms(data: Regression, design: Design) -> tuple[Array, Array]:
    """The coefficients of the design's basis alone, and the residual that they leave."""
    y, basis, theta = data.y, design.basis, np.zeros(design.basis.shape[1])
    if data.loss == "squared":
        mean = y[0] + (y - y[0]).mean() if data.intercept else 0.0  # Exact for a constant y.
        theta = (y - mean) @ basis / len(y)
        theta[: design.intercepts] = mean
        return theta, y - basis @ theta
    theta[: design.intercepts] = np.log(y.mean() / (1 - y.mean()))
    if design.free.any():
        if alone := _separating_columns(data, design.free):
            raise NoFiniteSolution(alone)
        theta = _newton(basis, y, theta)
    return theta, y - _LOSS.mean(basis @ theta)


def _newton(basis: Array, y: Array, theta: Array) -> Array:
    sides, terms, no_ridge = 2 * y - 1, np.arange(len(theta)), np.zeros(len(theta))
    for count in range(_MAX_STEPS):
        scores = basis @ theta
        if (sides * scores).min() > 1e-9 * np.abs(scores).max():  # Every row is on its own side.
            raise NoFiniteSolution
        weights, downhill = _LOSS.curvature(scores), (sides * _LOSS.mean(-sides * scores)) @ basis
        if count == 0:  # The rows weigh the same, so the Hessian of orthogonal columns is a number.
            step = downhill / weights.sum()
        else:
            quadratic = approximation(basis.T, weights, no_ridge, count > CAREFUL_AFTER)
            step = quadratic.factorized(0.0, terms).solve(downhill)
            del quadratic  # The next one needs its memory.
        change = basis @ step
        largest = np.abs(change).max()
        # On separable rows each step adds 1 or more to the scores, however flat the loss is.
        if largest < 1e-7 * max(1.0, 1e-3 * np.abs(scores).max()):
            return np.asarray(theta + step)
        if (sides * change).min() > -1e-10 * largest:  # A direction in which no row loses.
            raise NoFiniteSolution
        while largest > 1 and _LOSS.value(scores + change, y) > _LOSS.value(scores, y):
            step, change, largest = step / 2, change / 2, largest / 2
        theta = theta + step
    if _separable(basis * sides[:, None]):
        raise NoFiniteSolution
    raise SolverError("Newton's method did not finish: the classes are very nearly separable")


def _separating_columns(data: Regression, free: Mask) -> list[int]:
    """The free columns with a threshold that no row is on the wrong side of."""
    Z, classes = data.Z, [data.y[:, None] == label for label in (0, 1)]
    lows = np.array([Z.min(axis=0, where=rows, initial=np.inf) for rows in classes])
    highs = np.array([Z.max(axis=0, where=rows, initial=-np.inf) for rows in classes])
    if not data.intercept:  # The threshold can only be zero.
        lows, highs = np.minimum(lows, 0), np.maximum(highs, 0)
    columns: list[int] = np.flatnonzero(free & (highs <= lows[::-1]).any(axis=0)).tolist()
    return columns


def _separable(margins: Array) -> bool:
    """Whether some direction raises a row's margin and lowers none, by linear programming."""
    best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return bool(best.success and -best.fun > 1e-4)
