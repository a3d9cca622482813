"""A bowl's minimum over a chosen set of columns.

Such a set, with a ridge term on it, is a face. Each kind of face has its own factorization.
Methods of a face take several right-hand sides at once, a row each.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy.linalg import blas, lapack

from reglab.model.arrays import Array, Indices
from reglab.solvers.linalg import LARGE, cholesky, cholesky_solve, row_blocks
from reglab.solvers.quadratic import Quadratic

_BAND = 64
RELEASED = np.empty((0, 0))  # Takes the place of old factors while new ones are made.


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
        self.factor = RELEASED
        gram, places = self.bowl.products(self.active)
        hessian = np.empty((len(places), len(places)))
        for band in row_blocks(len(places), _BAND):  # Only one triangle is read.
            hessian[band, band.start :] = gram[places[band]].take(places[band.start :], axis=1)
        np.einsum("jj->j", hessian)[:] += ridge
        factor = cholesky(hessian, self.bowl.condition, overwrite=True)
        if factor is not None:
            self.factor = factor
        return factor is not None


class WideFace(Face):
    """By solving for the residual, when an elastic net keeps more columns than there are rows."""

    def __init__(self, bowl: Quadratic, active: Indices) -> None:
        self.bowl, self.active = bowl, active
        whole = len(active) == len(bowl.columns)
        self.columns = bowl.columns if whole else bowl.columns.take(active, axis=0)

    def factorize(self, ridge: Array) -> bool:
        self.free = (ridge == 0).nonzero()[0]
        self.give = 1 / np.where(ridge > 0, ridge, np.inf)
        self.factor = RELEASED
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
