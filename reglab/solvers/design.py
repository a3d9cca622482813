"""The columns as solvers want them: the free terms apart from the penalized ones."""

import numpy as np

from reglab.model.arrays import Array, Mask
from reglab.solvers.linalg import principal_axes
from reglab.solvers.problem import Problem

_ROUNDING = 1e-12


class Design:
    """Scores are `basis @ a + penalized @ θ`, and m·J is m·loss + λ·Σ(l1·|θ| + l2·θ²/2).

    `basis` spans the intercept and the free columns with orthogonal columns of length √m.
    `penalized` holds the other columns, less their part in that span.
    """

    def __init__(self, problem: Problem, unpenalized: bool = False) -> None:
        Z, rows = problem.Z, len(problem.Z)
        varying = np.einsum("ij,ij->j", Z, Z) > 0
        self.free: Mask = varying & ((problem.weights == 0) | unpenalized)
        self.kept: Mask = varying & ~self.free
        self.penalized: Array = Z if self.kept.all() else Z[:, self.kept]
        self.basis: Array = np.ones((rows, int(problem.intercept)))
        self.ones = int(problem.intercept)
        self._overlap: Array = np.empty((0, self.penalized.shape[1]))
        if self.free.any():
            units = problem.units[self.free]
            columns = Z if self.free.all() else Z[:, self.free]
            U, s, Vt = principal_axes(columns, units, rows - self.ones, problem.blur[self.free])
            if problem.intercept:
                U -= U.mean(axis=0)  # Rounding tilts the weakest axes towards the intercept.
            U *= rows**0.5
            self.basis = np.hstack([self.basis, U])
            Vt *= units
            Vt *= rows**0.5 / s[:, None]
            self._axes_to_coefs = Vt
            self._overlap = U.T @ self.penalized / rows
            self.penalized = self.penalized - U @ self._overlap
            # A column that the free ones can stand in for is never worth its penalty.
            self._keep(np.abs(self.penalized).max(axis=0) > _ROUNDING)
        if problem.penalty.l2 == 0:
            # The lasso may split a coefficient among copies in any way. One copy takes it all,
            # so that neighbouring λ do not choose differently.
            prices = (problem.weights / problem.units)[self.kept]
            self._keep(_cheapest_copies(self.penalized, prices))
        units, weights = problem.units[self.kept], problem.weights[self.kept]
        self.l1: Array = weights * (problem.penalty.l1 / 2) / units
        self.l2: Array = weights * problem.penalty.l2 / units**2
        self.max_rank = rows - self.basis.shape[1]

    def _keep(self, chosen: Mask) -> None:
        if not chosen.all():
            self.kept[self.kept.nonzero()] = chosen
            self.penalized, self._overlap = self.penalized[:, chosen], self._overlap[:, chosen]

    def restore(self, on_basis: Array, on_penalized: Array) -> tuple[Array, Array]:
        """The intercepts and the coefficients of Z, a row for each row of the arguments."""
        if self.kept.all():
            return on_basis[:, : self.ones].sum(axis=1), on_penalized
        coefs = np.zeros((len(on_penalized), len(self.kept)))
        coefs[:, self.kept] = on_penalized
        if self.free.any():
            on_axes = on_basis[:, self.ones :] - on_penalized @ self._overlap.T
            coefs[:, self.free] = on_axes @ self._axes_to_coefs
        return on_basis[:, : self.ones].sum(axis=1), coefs


def _cheapest_copies(columns: Array, prices: Array) -> Mask:
    """Of each set of columns that are equal up to sign, the first with the lowest price."""
    chosen = np.ones(len(prices), dtype=np.bool_)
    fingerprints = np.sin(np.arange(1.0, len(columns) + 1) ** 2) @ columns
    order = np.abs(fingerprints).argsort()
    alike = np.diff(np.abs(fingerprints[order])) < _ROUNDING * len(columns)
    if not alike.any():
        return chosen
    for group in np.split(order, (~alike).nonzero()[0] + 1):
        if len(group) > 1:
            group = group[np.lexsort((group, prices[group]))]
            upright = columns[:, group] * np.copysign(1, fingerprints[group])
            chosen[group[1:]] = np.abs(upright[:, 1:] - upright[:, :1]).max(axis=0) > _ROUNDING
    return chosen
