"""A step taken apart into the loss's share and the penalty's, and the point where they cancel."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.descent.objective import Objective
from reglab.model.arrays import Array, as_numbers
from reglab.model.penalties import Penalty


def negative_gradients(
    X: ArrayLike,
    y: ArrayLike,
    thetas: ArrayLike,
    lams: ArrayLike,
    penalty: str | Penalty,
    mix: float = 0.5,
    loss: str = "squared",
    intercept: str = "free",
) -> tuple[Array, Array]:
    """(−∇loss, −∇penalty term) at `thetas`, all of shape λ × steps × (n+1).

    A step of the "gradient" method is the rate times their sum.
    """
    objective = Objective.of(X, y, penalty, lams, mix, loss, intercept)
    points, (runs, width) = as_numbers(thetas, "thetas"), objective.strengths.shape
    if points.ndim != 3 or points.shape[::2] != (runs, width):
        raise ValueError(f"thetas must have shape ({runs}, steps, {width}), not {points.shape}")
    by_step = np.swapaxes(points, 0, 1)
    of_loss, of_penalty = objective.loss_gradient(by_step), objective.penalty_gradient(by_step)
    return -np.swapaxes(of_loss, 0, 1), -np.swapaxes(of_penalty, 0, 1)


def optimum(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    penalty: str | Penalty,
    mix: float = 0.5,
    loss: str = "squared",
    intercept: str = "free",
) -> Array:
    """The exact θ for each λ, or a row of NaN if none is finite."""
    return Objective.of(X, y, penalty, lams, mix, loss, intercept).optimum
