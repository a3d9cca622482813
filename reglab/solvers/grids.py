"""The range of λ over which a problem's coefficients move."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, check_count
from reglab.model.losses import LOSSES
from reglab.model.penalties import NO_PENALTY
from reglab.solvers.design import Design
from reglab.solvers.dispatch import null_fit
from reglab.solvers.problem import Problem, pose
from reglab.solvers.threads import one_thread


@one_thread()
def lam_max(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str = "lasso",
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    loss: str = "squared",
) -> float:
    """The smallest λ at which every penalized coefficient is zero: infinity for ridge."""
    problem = pose(X, y, penalty, mix, standardize, penalty_weights, loss)
    return np.inf if problem.penalty.l1 == 0 else _first_entry(problem, Design(problem))


@one_thread()
def default_lams(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str = "ridge",
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    loss: str = "squared",
    count: int = 100,
) -> Array:
    """Falling values of λ, evenly spaced in log λ, from a flat model to a barely penalized one."""
    check_count(count, "count", 2)
    return grid_for(pose(X, y, penalty, mix, standardize, penalty_weights, loss), count)


def grid_for(problem: Problem, count: int = 100) -> Array:
    if problem.penalty == NO_PENALTY:
        return np.zeros(1)
    design = Design(problem)
    rows, columns = design.penalized.shape
    tops, bottoms = [], []
    if problem.penalty.l1 > 0 and (top := _first_entry(problem, design)) > 0:
        tops.append(top)
        bottoms.append(top * (1e-4 if rows > columns else 1e-2))
    if problem.penalty.l2 > 0 and columns:
        # The ridge term halves a lone coefficient at these λ, whatever the scale of y.
        halving = rows * LOSSES[problem.loss].max_curvature / design.l2
        tops.append(halving.max() * 1e3 * max(1.0, columns / rows))
        bottoms.append(halving.min() * (1e-4 if rows > columns else 1e-2))
    if not tops:
        tops, bottoms = [1.0], [1e-4]
    return np.geomspace(tops[0], min(bottoms), count)


def _first_entry(problem: Problem, design: Design) -> float:
    pulls = null_fit(problem, design)[1] @ design.penalized
    return float((np.abs(pulls) / design.l1).max(initial=0.0))
