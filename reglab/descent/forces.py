"""A step taken apart: the pull of the data and the pull of the penalty."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.descent.objective import Objective, Terms
from reglab.model.arrays import Array, as_numbers


def pulls(
    X: ArrayLike,
    y: ArrayLike,
    thetas: ArrayLike,
    lams: ArrayLike,
    penalty: str,
    mix: float = 0.5,
    loss: str = "squared",
    intercept: str = "free",
) -> tuple[Array, Array]:
    """(−∇loss, −∇penalty term) at `thetas`, all of shape λ × steps × (n+1).

    A step of the "gradient" method is the rate times their sum.
    """
    terms = Terms(X, penalty, lams, mix, loss, intercept)
    points = as_numbers(thetas, "thetas")
    if points.ndim != 3 or points.shape[::2] != terms.l1.shape:
        runs, width = terms.l1.shape
        raise ValueError(f"thetas must have shape ({runs}, steps, {width}), not {points.shape}")
    by_step = np.swapaxes(points, 0, 1)
    data, shrinkage = Objective(terms, y).loss_gradient(by_step), terms.penalty_gradient(by_step)
    return -np.swapaxes(data, 0, 1), -np.swapaxes(shrinkage, 0, 1)


def optimum(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    penalty: str,
    mix: float = 0.5,
    loss: str = "squared",
    intercept: str = "free",
) -> Array:
    """Where the pulls balance: the exact θ for each λ, or a row of NaN if none is finite."""
    return Objective(Terms(X, penalty, lams, mix, loss, intercept), y).optimum
