"""A caller's data and penalty, checked and standardized once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.model.arrays import Array, as_matrix, as_weights
from reglab.model.frames import column_names, weights_by_name
from reglab.model.losses import loss_named
from reglab.model.penalties import ElasticNet, Penalty, as_penalty
from reglab.model.scaling import standardization
from reglab.solvers.linalg import EPS


@dataclass(frozen=True, eq=False)
class Problem:
    """Solvers always work on Z. Without standardization, the units move into the penalty."""

    Z: Array
    y: Array
    means: Array
    sds: Array
    units: Array  # The penalty acts on Z's coefficients divided by these.
    weights: Array
    penalty: ElasticNet
    name: str
    loss: str
    standardize: bool
    intercept: bool
    classes: NDArray[Any] | None
    columns: tuple[Any, ...] | None

    @property
    def blur(self) -> Array:
        """The length of each column's rounding error in Z: large if X was far from zero."""
        blur: Array = EPS * len(self.Z) ** 0.5 * np.abs(self.means) / self.sds
        return blur


def pose(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str | Penalty,
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    loss: str = "squared",
    intercept: bool = True,
) -> Problem:
    name = penalty if isinstance(penalty, str) else "elastic_net"
    penalty, columns = as_penalty(penalty, mix), column_names(X)
    if not isinstance(penalty, ElasticNet):
        raise ValueError("the exact solvers take only ridge, the lasso and the elastic net")
    matrix = as_matrix(X)
    target, classes = loss_named(loss).encode(y, len(matrix))
    weights = as_weights(weights_by_name(penalty_weights, columns), matrix.shape[1])
    Z, means, sds = standardization(matrix, intercept)
    units = np.ones_like(sds) if standardize else sds
    return Problem(
        Z,
        target,
        means,
        sds,
        units,
        weights,
        penalty,
        name,
        loss,
        standardize,
        intercept,
        classes,
        columns,
    )
