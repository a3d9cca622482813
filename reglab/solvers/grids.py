"""The range of λ over which a problem's coefficients move."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, check_count
from reglab.model.losses import LOSSES
from reglab.model.penalties import NO_PENALTY
from reglab.solvers.design import Design, Regression
from reglab.solvers.linalg import one_thread
from reglab.solvers.unpenalized import fit_free_terms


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
    data = Regression.of(X, y, penalty, mix, standardize, penalty_weights, loss)
    return np.inf if data.penalty.l1 == 0 else _first_entry(data, Design(data))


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
    return grid_for(Regression.of(X, y, penalty, mix, standardize, penalty_weights, loss), count)


def grid_for(data: Regression, count: int = 100) -> Array:
    if data.penalty == NO_PENALTY:
        return np.zeros(1)
    design = Design(data)
    rows, columns = design.penalized.shape
    tops, bottoms = [], []
    depth = 1e-4 if rows > columns else 1e-2  # As in glmnet: wide data soon fits every row.
    if data.penalty.l1 > 0 and (top := _first_entry(data, design)) > 0:
        tops.append(top)
        bottoms.append(top * depth)
    if data.penalty.l2 > 0 and columns:
        # The ridge term halves a lone coefficient at these λ, whatever the scale of y.
        halving = rows * LOSSES[data.loss].max_curvature / design.l2
        tops.append(halving.max() * 1e3 * max(1.0, columns / rows))
        bottoms.append(halving.min() * depth)
    if not tops:
        tops, bottoms = [1.0], [1e-4]
    return np.geomspace(tops[0], min(bottoms), count)


def _first_entry(data: Regression, design: Design) -> float:
    correlations = fit_free_terms(data, design)[1] @ design.penalized
    return float((np.abs(correlations) / design.l1).max(initial=0.0))
