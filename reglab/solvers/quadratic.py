"""The least-squares bowl ½‖Aθ − b‖² + tiltᵀθ, and its minimum over a chosen set of columns.

Such a set, with a ridge term on it, is a face. Three factorizations serve three kinds of face.
"""

from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from reglab.model.arrays import Array, Indices
from reglab.solvers.linalg import EPS, cholesky

_SMALL_FACE = 48


class Quadratic:
    def __init__(self, A: Array, b: Array, tilt: Array | None = None) -> None:
        self.A, self.b = A, b
        self.tilt = np.zeros(A.shape[1]) if tilt is None else tilt
        self.pull_at_zero: Array = b @ A - self.tilt
        self.gram: Array | None = A.T @ A if A.shape[1] <= max(2 * len(A), 128) else None
        self.ill_conditioned = False

    @cached_property
    def columns(self) -> Array:
        """A's columns as rows, which are quicker to gather."""
        return np.ascontiguousarray(self.A.T)

    @cached_property
    def norms(self) -> Array:
        squares = np.square(self.A).sum(axis=0) if self.gram is None else self.gram.diagonal()
        return np.sqrt(squares)

    def value(self, active: Indices, theta: Array) -> float:
        residual = theta @ self.columns[active] - self.b
        return float(residual @ residual / 2 + self.tilt[active] @ theta)

    def face(self, active: Indices, ridge: Array) -> "Face":
        if len(active) > max(len(self.A), _SMALL_FACE) and np.count_nonzero(ridge) > len(self.A):
            return WideFace(self, active, ridge)
        if not self.ill_conditioned:
            face = Face(self, active)
            if face.factorize(ridge):
                return face
            # A face with as many columns as rows is singular, and says nothing about the rest.
            self.ill_conditioned = len(active) < _SMALL_FACE and len(active) < len(self.A) - 1
        return QRFace(self, active, ridge)


class Face:
    """By Cholesky factorization of the Gram matrix: the fastest way."""

    factor: Array

    def __init__(self, bowl: Quadratic, active: Indices) -> None:
        self.bowl, self.active = bowl, active
        self.rows = (bowl.columns if bowl.gram is None else bowl.gram).take(active, axis=0)

    def factorize(self, ridge: Array) -> bool:
        rows = self.rows
        hessian = rows @ rows.T if self.bowl.gram is None else rows.take(self.active, axis=1)
        hessian.ravel()[:: len(hessian) + 1] += ridge
        factor = cholesky(hessian)
        if factor is not None:
            self.factor = factor
        return factor is not None

    def solve(self, pulls: Array) -> Array:
        """The moves that the face's Hessian makes of the given pulls, row by row."""
        moves: Array = lapack.dpotrs(self.factor, pulls.T)[0].T
        return moves

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        """For each row of added slopes, the minimum and the bowl's pull there on every column."""
        bowl = self.bowl
        thetas = self.solve(bowl.pull_at_zero[self.active] - slopes)
        pushes = thetas @ self.rows
        return thetas, bowl.pull_at_zero - (pushes @ bowl.A if bowl.gram is None else pushes)


class QRFace(Face):
    """By QR factorization of the columns themselves, for nearly dependent columns."""

    def __init__(self, bowl: Quadratic, active: Indices, ridge: Array) -> None:
        self.bowl, self.active = bowl, active
        size, rows = len(active), len(bowl.A)
        stacked = np.zeros((size, rows + size))
        stacked[:, :rows] = bowl.columns[active]
        # With this floor, dependent columns give a huge move along their null direction. The
        # active-set method cuts that move short where the first coefficient reaches zero.
        stacked.ravel()[rows :: rows + size + 1] = np.sqrt(ridge) + EPS * bowl.norms[active]
        packed, reflectors, _, _ = lapack.dgeqrf(stacked.T, lwork=32 * size, overwrite_a=True)
        self.factor = np.asfortranarray(packed[:size])
        self.Q = lapack.dorgqr(packed, reflectors, lwork=32 * size, overwrite_a=True)[0][:rows]

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        bowl = self.bowl
        slopes = slopes + bowl.tilt[self.active]
        fitted = bowl.b @ self.Q - lapack.dtrtrs(self.factor, slopes.T, trans=1)[0].T
        # The residual comes from Q, not from θ, whose huge terms would cancel to noise.
        pulls = (bowl.b - fitted @ self.Q.T) @ bowl.A - bowl.tilt
        return lapack.dtrtrs(self.factor, fitted.T)[0].T, pulls


class WideFace(Face):
    """By a system with one unknown per row, for an elastic net with more columns than rows."""

    def __init__(self, bowl: Quadratic, active: Indices, ridge: Array) -> None:
        super().__init__(bowl, active)
        self.columns = self.rows if bowl.gram is None else bowl.columns[active]
        self.free = np.flatnonzero(ridge == 0)
        self.give = np.divide(1, ridge, out=np.zeros_like(ridge), where=ridge > 0)
        scaled = self.columns * np.sqrt(self.give)[:, None]
        free_columns = self.columns[self.free]
        kernel = scaled.T @ scaled + np.eye(len(bowl.A))
        corner = np.zeros((len(self.free), len(self.free)))
        system = np.block([[kernel, free_columns.T], [free_columns, corner]])
        self.factor, self.pivots, _ = lapack.dgetrf(system)

    def solve(self, pulls: Array) -> Array:
        return self._solve(np.zeros(len(self.bowl.A)), -pulls)[0]

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        bowl = self.bowl
        thetas, residuals = self._solve(bowl.b, slopes + bowl.tilt[self.active])
        return thetas, residuals @ bowl.A - bowl.tilt

    def _solve(self, b: Array, slopes: Array) -> tuple[Array, Array]:
        known = np.concatenate(
            [b + (slopes * self.give) @ self.columns, slopes[..., self.free]], -1
        )
        unknown = lapack.dgetrs(self.factor, self.pivots, known.T)[0].T
        residuals = unknown[..., : len(b)]
        thetas = (residuals @ self.columns.T - slopes) * self.give
        thetas[..., self.free] = unknown[..., len(b) :]
        return thetas, residuals
