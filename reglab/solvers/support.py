"""The λ at which each feature enters or leaves the model."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import as_lams
from reglab.solvers.fitting import path


def support_changes(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str,
    lams: ArrayLike,
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    loss: str = "squared",
) -> list[tuple[float, int, bool]]:
    """(λ, column, enters) for each change within the range of `lams`, as λ falls."""
    grid = np.unique(as_lams(lams))[::-1]
    grid = grid[grid > 0]
    on = path(X, y, penalty, grid, mix, standardize, penalty_weights, loss).coefs != 0
    return [(float(grid[k]), int(j), bool(on[k + 1, j])) for k, j in np.argwhere(on[1:] != on[:-1])]
