"""A caller's data and penalty, checked, standardized, and split into free and penalized terms."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.model.arrays import Array, Mask, as_matrix, as_weights
from reglab.model.frames import column_names, weights_by_name
from reglab.model.losses import loss_named
from reglab.model.penalties import ElasticNet, Penalty, as_penalty
from reglab.model.scaling import standardization
from reglab.solvers.linalg import EPS, thin_svd

_ROUNDING = 1e-12  # Standardized values that differ by less than this count as equal.


@dataclass(frozen=True, eq=False, repr=False)
class Regression:
    """Solvers always work on Z. Without standardization, the units move into the penalty."""

    Z: Array
    y: Array
    means: Array
    sds: Array
    classes: NDArray[Any] | None
    columns: tuple[Any, ...] | None
    penalty: ElasticNet
    weights: Array
    loss: str
    standardize: bool
    intercept: bool

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        penalty: str | Penalty,
        mix: float = 0.5,
        standardize: bool = True,
        penalty_weights: ArrayLike | None = None,
        loss: str = "squared",
        intercept: bool = True,
    ) -> Regression:
        penalty, columns, matrix = as_penalty(penalty, mix), column_names(X), as_matrix(X)
        if not isinstance(penalty, ElasticNet):
            raise ValueError("the exact solvers take only ridge, the lasso and the elastic net")
        target, classes = loss_named(loss).encode(y, len(matrix))
        weights = as_weights(weights_by_name(penalty_weights, columns), matrix.shape[1])
        Z, means, sds = standardization(matrix, intercept)
        settings = (penalty, weights, loss, standardize, bool(intercept))
        return cls(Z, target, means, sds, classes, columns, *settings)

    @property
    def units(self) -> Array:
        """The penalty acts on Z's coefficients divided by these."""
        return np.ones_like(self.sds) if self.standardize else self.sds

    @property
    def rounding(self) -> Array:
        """The length of each column's rounding error in Z: large if X was far from zero."""
        rounding: Array = EPS * len(self.Z) ** 0.5 * np.abs(self.means) / self.sds
        return rounding


class Design:
    """Scores are `basis @ a + penalized @ θ`, and m·J is m·loss + λ·Σ(l1·|θ| + l2·θ²/2).

    `basis` spans the intercept and the free columns with orthogonal columns of length √m.
    `penalized` holds the other columns, less their part in that span.
    """

    def __init__(self, data: Regression, unpenalized: bool = False) -> None:
        Z, rows = data.Z, len(data.Z)
        varying = np.einsum("ij,ij->j", Z, Z) > 0
        self.free: Mask = varying & ((data.weights == 0) | unpenalized)
        self.kept: Mask = varying & ~self.free
        self.penalized: Array = Z if self.kept.all() else Z[:, self.kept]
        self.intercepts = int(data.intercept)  # How many there are.
        self.basis: Array = np.ones((rows, self.intercepts))
        self._overlap: Array = np.empty((0, self.penalized.shape[1]))
        if self.free.any():
            self._project_out_free_columns(data)
        if data.penalty.l2 == 0:
            # The lasso may split a coefficient among copies in any way. One copy takes it all,
            # so that neighbouring λ do not choose differently.
            self._keep(_cheapest_copies(self.penalized, (data.weights / data.units)[self.kept]))
        units, weights = data.units[self.kept], data.weights[self.kept]
        self.l1: Array = weights * (data.penalty.l1 / 2) / units
        self.l2: Array = weights * data.penalty.l2 / units**2
        self.max_rank = rows - self.basis.shape[1]

    def _project_out_free_columns(self, data: Regression) -> None:
        rows, units = len(data.Z), data.units[self.free]
        columns = data.Z if self.free.all() else data.Z[:, self.free]
        U, s, Vt = thin_svd(columns, units, rows - self.intercepts, data.rounding[self.free])
        if self.intercepts:
            U -= U.mean(axis=0)  # Rounding tilts the weakest directions towards the intercept.
        U *= rows**0.5
        Vt *= units
        Vt *= rows**0.5 / s[:, None]
        self.basis, self._basis_to_coefs = np.hstack([self.basis, U]), Vt
        self._overlap = U.T @ self.penalized / rows
        self.penalized = self.penalized - U @ self._overlap
        # A column that the free ones can stand in for is never worth its penalty.
        self._keep(np.abs(self.penalized).max(axis=0) > _ROUNDING)

    def _keep(self, chosen: Mask) -> None:
        if not chosen.all():
            self.kept[self.kept.nonzero()] = chosen
            self.penalized, self._overlap = self.penalized[:, chosen], self._overlap[:, chosen]

    def restore(self, on_basis: Array, on_penalized: Array) -> tuple[Array, Array]:
        """The intercepts and the coefficients of Z, a row for each row of the arguments."""
        coefs = np.zeros((len(on_penalized), len(self.kept)))
        coefs[:, self.kept] = on_penalized
        if self.free.any():
            on_free = on_basis[:, self.intercepts :] - on_penalized @ self._overlap.T
            coefs[:, self.free] = on_free @ self._basis_to_coefs
        return on_basis[:, : self.intercepts].sum(axis=1), coefs


def _cheapest_copies(columns: Array, weights: Array) -> Mask:
    """Of each set of columns that are equal up to sign, the first with the lowest weight."""
    chosen = np.ones(len(weights), dtype=np.bool_)
    fingerprints = np.sin(np.arange(1.0, len(columns) + 1) ** 2) @ columns
    order = np.abs(fingerprints).argsort()
    alike = np.diff(np.abs(fingerprints[order])) < _ROUNDING * len(columns)
    if not alike.any():
        return chosen
    for group in np.split(order, (~alike).nonzero()[0] + 1):
        if len(group) > 1:
            group = group[np.lexsort((group, weights[group]))]
            upright = columns[:, group] * np.copysign(1, fingerprints[group])
            chosen[group[1:]] = np.abs(upright[:, 1:] - upright[:, :1]).max(axis=0) > _ROUNDING
    return chosen
