"""Unpenalized logistic regression, which has an optimum only if the classes overlap."""

import numpy as np

from reglab.model.arrays import Array, Mask
from reglab.model.losses import LOSSES
from reglab.solvers.curvature import STEERING_CONDITION, hessian_bowl
from reglab.solvers.design import Design
from reglab.solvers.errors import NoFiniteSolution, SolverError
from reglab.solvers.face_choice import new_face
from reglab.solvers.linalg import cholesky, cholesky_solve, weighted_gram
from reglab.solvers.problem import Problem

_LOSS = LOSSES["logistic"]
_MAX_STEPS = 100


def fit_free_terms(problem: Problem, design: Design) -> Array:
    """Newton's method on the design's orthogonal basis."""
    basis, y = design.basis, problem.y
    theta = np.zeros(basis.shape[1])
    if problem.intercept:
        theta[0] = np.log(y.mean() / (1 - y.mean()))
    if len(theta) == problem.intercept:
        return theta
    if alone := _separating_columns(problem, design.free):
        raise NoFiniteSolution(alone)
    sides = 2 * y - 1
    for count in range(_MAX_STEPS):
        scores = basis @ theta
        if (sides * scores).min() > 1e-9 * np.abs(scores).max():
            raise NoFiniteSolution
        weights, pull = _LOSS.curvature(scores), (sides * _LOSS.mean(-sides * scores)) @ basis
        # At first the rows weigh the same, so the Hessian of orthogonal columns is a number.
        step = _newton_step(basis, weights, pull, count > 20) if count else pull / weights.sum()
        change = basis @ step
        largest = np.abs(change).max()
        # On separable rows each step adds 1 or more to the scores, however flat the loss is.
        if largest < 1e-7 * max(1.0, 1e-3 * np.abs(scores).max()):
            return theta + step
        if (sides * change).min() > -1e-10 * largest:  # A direction in which no row loses.
            raise NoFiniteSolution
        while largest > 1 and _LOSS.value(scores + change, y) > _LOSS.value(scores, y):
            step, change, largest = step / 2, change / 2, largest / 2
        theta = theta + step
    if _separable(basis * sides[:, None]):
        raise NoFiniteSolution
    raise SolverError("Newton's method did not finish: the classes are very nearly separable")


def _separating_columns(problem: Problem, free: Mask) -> list[int]:
    """The free columns with a threshold that no row is on the wrong side of."""
    Z, classes = problem.Z, [problem.y[:, None] == label for label in (0, 1)]
    lows = np.array([Z.min(axis=0, where=rows, initial=np.inf) for rows in classes])
    highs = np.array([Z.max(axis=0, where=rows, initial=-np.inf) for rows in classes])
    if not problem.intercept:  # The threshold can only be zero.
        lows, highs = np.minimum(lows, 0), np.maximum(highs, 0)
    columns: list[int] = np.flatnonzero(free & (highs <= lows[::-1]).any(axis=0)).tolist()
    return columns


def _newton_step(basis: Array, weights: Array, pull: Array, careful: bool) -> Array:
    if not careful:
        factor = cholesky(weighted_gram(basis.T, weights), STEERING_CONDITION, overwrite=True)
        if factor is not None:
            return cholesky_solve(factor, pull)
    bowl = hessian_bowl(basis.T, weights, careful)
    return new_face(bowl, np.arange(len(pull)), np.zeros(len(pull))).solve(pull)


def _separable(margins: Array) -> bool:
    """Whether some direction raises a row's margin and lowers none, by linear programming."""
    from scipy.optimize import linprog  # Slow to import, and seldom needed.

    best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return bool(best.success and -best.fun > 1e-4)
