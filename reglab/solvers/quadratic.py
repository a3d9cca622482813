"""The bowl ½‖Aθ − b‖² + tiltᵀθ, and its minimum over a chosen set of columns.

Such a set, with a ridge term on it, is a face. Each kind of face has its own factorization.
Methods of a face take several right-hand sides at once, a row each.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from reglab.model.arrays import Array, Indices
from reglab.solvers.linalg import (
    EPS,
    GRAM_CONDITION,
    LARGE,
    cholesky,
    cholesky_solve,
    row_blocks,
    triangular_solve,
)
from reglab.solvers.products import RecentProducts

_SMALL_FACE = 48
LARGE_FACE = 130
_BAND = 64
_RELEASED = np.empty((0, 0))  # Takes the place of old factors while new ones are made.


def _blend(rows: Array, places: Indices, shares: Array) -> Array:
    """`shares @ rows[places]`, without a copy of those rows."""
    padded = np.zeros((*shares.shape[:-1], len(rows)))
    padded[..., places] = shares
    return padded @ rows


class Quadratic:
    def __init__(
        self, A: Array, gram: Array | None = None, condition: float = GRAM_CONDITION
    ) -> None:
        self.A, self.condition = A, condition
        if gram is not None:
            self.gram = gram
        self.ill_conditioned = False
        self._recent: RecentProducts | None = None

    def aim(self, b: Array, tilt: Array | None = None) -> "Quadratic":
        """Place the bowl. Its shape, and so its faces, stay as they are."""
        self.b, self.tilt = b, np.zeros(self.A.shape[1]) if tilt is None else tilt
        self.pull_at_zero: Array = b @ self.A - self.tilt
        return self

    @cached_property
    def gram(self) -> Array | None:
        """AᵀA, unless A is so wide that only a small part of that would be used."""
        return self.A.T @ self.A if self.A.shape[1] <= max(2 * len(self.A), 128) else None

    @cached_property
    def columns(self) -> Array:
        """A's columns as rows, which are quicker to gather."""
        return np.ascontiguousarray(self.A.T)

    @cached_property
    def norms(self) -> Array:
        squares = np.square(self.A).sum(axis=0) if self.gram is None else self.gram.diagonal()
        return np.sqrt(squares)

    def products(self, wanted: Indices) -> tuple[Array, Indices]:
        """A Gram matrix that holds these columns, and their places in it."""
        if self.gram is not None:
            return self.gram, wanted
        self._recent = self._recent or RecentProducts(self.columns)
        places = self._recent.places(wanted)
        return self._recent.gram, places

    def pulls(self, active: Indices, thetas: Array) -> Array:
        """The pull on every column, where the active ones have these coefficients."""
        gram, places = self.products(active)
        if self._recent is None:
            return self.pull_at_zero - _blend(gram, places, thetas)
        rows = self._recent.rows[: self._recent.count]
        return self.pull_at_zero - _blend(rows, places, thetas) @ self.A

    def value(self, active: Indices, theta: Array) -> float:
        large = len(active) > LARGE
        fitted = _blend(self.A.T, active, theta) if large else theta @ self.columns[active]
        residual = fitted - self.b
        return float(residual @ residual / 2 + self.tilt[active] @ theta)

    def face(self, active: Indices, ridge: Array) -> "Face":
        """A face may be as large as the data, so let go of the last before asking for the next."""
        size, rows = len(active), len(self.A)
        face: Face
        if size > max(1.3 * rows, _SMALL_FACE) and np.count_nonzero(ridge) > rows:
            self._recent = None
            if (face := WideFace(self, active)).factorize(ridge):
                return face
        elif not self.ill_conditioned:
            kind = LargeFace if size > LARGE_FACE else GramFace
            if (face := kind(self, active)).factorize(ridge):
                return face
            # A face with a column for each row is singular, and says nothing about the others.
            self.ill_conditioned = size < min(_SMALL_FACE, rows - 1)
        (face := QRFace(self, active)).factorize(ridge)
        return face


class Face(ABC):
    factor: Array

    def __init__(self, bowl: Quadratic, active: Indices) -> None:
        self.bowl, self.active = bowl, active

    def holds(self, active: Indices) -> bool:
        return self.active.tobytes() == active.tobytes()

    @abstractmethod
    def factorize(self, ridge: Array) -> bool:
        """Take a new ridge term, and say whether the factors are accurate with it."""

    def solve(self, pulls: Array) -> Array:
        """The inverse of the face's Hessian, applied to the pulls."""
        return cholesky_solve(self.factor, pulls)

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        """The minimum with these slopes added, and the bowl's pull there on every column."""
        thetas = self.solve(self.bowl.pull_at_zero[self.active] - slopes)
        return thetas, self.bowl.pulls(self.active, thetas)


class GramFace(Face):
    """By Cholesky factorization of the Gram matrix: the fastest way."""

    def __init__(self, bowl: Quadratic, active: Indices) -> None:
        self.bowl, self.active = bowl, active
        if bowl.gram is None:
            self.rows = bowl.columns.take(active, axis=0)
            self.hessian = self.rows @ self.rows.T
        elif len(active) == len(bowl.gram):
            self.rows, self.hessian = bowl.gram, bowl.gram.copy()
        else:
            self.rows = bowl.gram.take(active, axis=0)
            self.hessian = self.rows.take(active, axis=1)
        self.diagonal = self.hessian.ravel()[:: len(active) + 1]
        self.squares = self.diagonal.copy()

    def factorize(self, ridge: Array) -> bool:
        np.add(self.squares, ridge, out=self.diagonal)
        factor = cholesky(self.hessian, self.bowl.condition)
        if factor is not None:
            self.factor = factor
        return factor is not None

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        bowl = self.bowl
        thetas = self.solve(bowl.pull_at_zero[self.active] - slopes)
        pushes = thetas.dot(self.rows)
        return thetas, bowl.pull_at_zero - (pushes.dot(bowl.A) if bowl.gram is None else pushes)


class LargeFace(Face):
    """As `GramFace`, but it gathers the Hessian anew each time and keeps only the factor."""

    def factorize(self, ridge: Array) -> bool:
        self.factor = _RELEASED
        gram, places = self.bowl.products(self.active)
        hessian = np.empty((len(places), len(places)))
        for band in row_blocks(len(places), _BAND):  # Only one triangle is read.
            hessian[band, band.start :] = gram[places[band]].take(places[band.start :], axis=1)
        np.einsum("jj->j", hessian)[:] += ridge
        factor = cholesky(hessian, self.bowl.condition, overwrite=True)
        if factor is not None:
            self.factor = factor
        return factor is not None


class QRFace(Face):
    """By QR factorization of the columns themselves, for nearly dependent columns."""

    def factorize(self, ridge: Array) -> bool:
        bowl, size, rows = self.bowl, len(self.active), len(self.bowl.A)
        self.factor = self.Q = _RELEASED
        stacked = np.zeros((size, rows + size))
        stacked[:, :rows] = bowl.columns.take(self.active, axis=0)
        # With this floor, dependent columns give a huge move along their null direction. The
        # active-set method cuts that move short where the first coefficient reaches zero.
        stacked.ravel()[rows :: rows + size + 1] = np.sqrt(ridge) + EPS * bowl.norms[self.active]
        packed, reflectors, _, _ = lapack.dgeqrf(stacked.T, 32 * size, True)
        self.factor = np.array(packed[:size].T, order="F")
        self.Q = lapack.dorgqr(packed, reflectors, 32 * size, True)[0][:rows]
        return True

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        bowl = self.bowl
        slopes = slopes + bowl.tilt[self.active]
        fitted = bowl.b @ self.Q - triangular_solve(self.factor, slopes)
        # The residual comes from Q, not from θ, whose huge terms would cancel to noise.
        pulls = (bowl.b - fitted @ self.Q.T).dot(bowl.A) - bowl.tilt
        return triangular_solve(self.factor, fitted, transposed=True), pulls


class WideFace(Face):
    """By solving for the residual, when an elastic net keeps more columns than there are rows."""

    def __init__(self, bowl: Quadratic, active: Indices) -> None:
        self.bowl, self.active = bowl, active
        whole = len(active) == len(bowl.columns)
        self.columns = bowl.columns if whole else bowl.columns.take(active, axis=0)

    def factorize(self, ridge: Array) -> bool:
        self.free = (ridge == 0).nonzero()[0]
        self.give = 1 / np.where(ridge > 0, ridge, np.inf)
        self.factor = _RELEASED
        kernel = np.eye(len(self.bowl.A), order="F")
        for block in row_blocks(len(ridge), LARGE):
            scaled = self.columns[block] * np.sqrt(self.give[block, None])
            kernel = blas.dsyrk(1.0, scaled.T, 1.0, kernel, lower=1, overwrite_c=True)
        self.ridge, self.stiffness = ridge, kernel.diagonal().max()
        self.factor, failed = lapack.dpotrf(kernel, lower=1, overwrite_a=True)
        if len(self.free) and not failed:
            self.free_moves = cholesky_solve(self.factor, self.columns[self.free])
            self.free_factor, failed = lapack.dpotrf(self.free_moves @ self.columns[self.free].T)
        return not failed and self.stiffness < 1e11

    def solve(self, pulls: Array) -> Array:
        return self._solve(0.0, -pulls)[0]

    def minimize(self, slopes: Array) -> tuple[Array, Array]:
        bowl = self.bowl
        slopes = slopes + bowl.tilt[self.active]
        thetas, residuals = self._solve(bowl.b, slopes)
        # Dividing by a faint ridge term magnifies rounding, which refinement takes out again.
        for _ in range(int(np.log10(self.stiffness) / 3.5)):
            left = (bowl.b - thetas @ self.columns) @ self.columns.T - self.ridge * thetas - slopes
            thetas += self.solve(left)
        return thetas, residuals.dot(bowl.A) - bowl.tilt

    def _solve(self, b: Array | float, slopes: Array) -> tuple[Array, Array]:
        known = b + (slopes * self.give).dot(self.columns)
        residuals = cholesky_solve(self.factor, known)
        on_free = slopes[..., self.free]
        if len(self.free):
            on_free = lapack.dpotrs(self.free_factor, (known @ self.free_moves.T - on_free).T)[0].T
            residuals -= on_free @ self.free_moves
        thetas = (residuals.dot(self.columns.T) - slopes) * self.give
        thetas[..., self.free] = on_free
        return thetas, residuals
