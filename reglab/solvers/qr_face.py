"""A face of nearly dependent columns, by QR factorization of the columns themselves."""

import numpy as np
from scipy.linalg import lapack, qr_delete

from reglab.model.arrays import Array, Indices
from reglab.solvers.faces import RELEASED, Face
from reglab.solvers.linalg import EPS, cholesky_solve, triangular_solve

SMALLEST_UPDATED = 32  # A smaller face is as quick to factorize anew.


class QRFace(Face):
    """The factors are those of the columns in `order`, each over a row for its ridge term.

    `stack` holds the columns of Q as rows. It has room for a few more, so that it can be updated.
    """

    def factorize(self, ridge: Array) -> bool:
        size, rows = len(self.active), len(self.bowl.A)
        room = size if size < SMALLEST_UPDATED else size + 8 + size // 12
        self.factor = self.stack = RELEASED
        self.stack = np.zeros((room, rows + room))
        self.stack[:size, :rows] = self.bowl.columns.take(self.active, axis=0)
        np.fill_diagonal(self.stack[:size, rows:], self._floors(self.active, ridge))
        packed, reflectors, _, _ = lapack.dgeqrf(self.stack[:size].T, 32 * size, True)
        self.factor = np.array(packed[:size].T, order="F")
        lapack.dorgqr(packed, reflectors, 32 * size, True)
        self.order, self.updates = self.active, 0
        self.sorting: Indices | slice = slice(None)  # From the order of `active` to `order`.
        self.ridge_rows = np.arange(rows, rows + room)  # Those in use come first.
        return True

    def _floors(self, columns: Indices, ridge: Array) -> Array:
        """With these, dependent columns give a huge move along their null direction.

        The active-set method cuts that move short where the first coefficient reaches zero.
        """
        floors: Array = np.sqrt(ridge) + EPS * self.bowl.norms[columns]
        return floors

    def update(self, active: Indices, ridge: Array) -> bool:
        """Become the face of `active`, unless new factors would be quicker or are due."""
        size = len(self.order)
        if size < SMALLEST_UPDATED or len(active) > len(self.stack):
            return False
        staying = np.isin(self.order, active, kind="table")
        new = np.isin(active, self.order, invert=True, kind="table").nonzero()[0]
        gone = (~staying).nonzero()[0]
        self.updates += len(gone) + len(new)
        if len(gone) + len(new) > size // 6 or self.updates > 4 * size:
            return False
        Q, R = self.stack[:size].T, self.factor.T
        for place in gone[::-1]:
            Q, R = qr_delete(Q, R, place, which="col", overwrite_qr=True, check_finite=False)
        rows = self.ridge_rows
        self.ridge_rows = np.concatenate([rows[:size][staying], rows[gone], rows[size:]])
        self.factor = np.zeros((len(active), len(active)), order="F")
        self.factor[: len(R), : len(R)] = R.T
        floors = self._floors(active[new], ridge[new])
        for place, (column, floor) in enumerate(zip(active[new], floors, strict=True), len(R)):
            self._append(place, column, floor)
        self.active, self.order = active, np.concatenate([self.order[staying], active[new]])
        self.sorting = active.searchsorted(self.order)
        return True

    def _append(self, place: int, column: int, floor: float) -> None:
        """Gram–Schmidt, again and again until what is left is more than rounding."""
        before, left = self.stack[:place], np.zeros(self.stack.shape[1])
        left[: len(self.bowl.A)], left[self.ridge_rows[place]] = self.bowl.columns[column], floor
        length, last_length = float(np.linalg.norm(left)), np.inf
        while length < last_length / 2:
            overlap = before @ left
            left -= overlap @ before
            self.factor[place, :place] += overlap
            length, last_length = float(np.linalg.norm(left)), length
        self.stack[place], self.factor[place, place] = left / length, length

    def solve(self, pulls: Array) -> Array:
        return self._unsorted(cholesky_solve(self.factor, pulls[..., self.sorting]))

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        bowl = self.bowl
        axes = self.stack[: len(self.order), : len(bowl.A)]
        slopes = slopes[..., self.sorting] + bowl.tilt[self.order]
        fitted = axes @ bowl.b - triangular_solve(self.factor, slopes)
        # The residual comes from Q, not from θ, whose huge terms would cancel to noise.
        pulls = (bowl.b - fitted @ axes).dot(bowl.A) - bowl.tilt
        return self._unsorted(triangular_solve(self.factor, fitted, transposed=True)), pulls

    def _unsorted(self, values: Array) -> Array:
        in_place = np.empty_like(values)
        in_place[..., self.sorting] = values
        return in_place
