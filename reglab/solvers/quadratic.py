"""The minimum of ½‖Aθ − b‖² + cᵀθ + (λ/2)·Σ l2·θ² over a chosen set of active columns.

That is one linear system. Cholesky factorization of the Gram matrix solves it fastest. With more
columns than rows, the Woodbury identity gives a smaller system. With nearly dependent columns,
only QR factorization keeps enough digits.

A column's *correlation* is its product with the residual, less c: the negative gradient of the
first two terms. Solves take several right-hand sides at once, a row each.

Golub and Van Loan, "Matrix Computations".
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from scipy.linalg import lapack

from reglab.model.arrays import Array, Indices
from reglab.solvers.linalg import (
    EPS,
    GRAM_CONDITION,
    cholesky,
    cholesky_solve,
    triangular_solve,
    weighted_gram,
)

_SMALL = 48  # Up to this many columns, every factorization takes about the same time.


class Quadratic:
    def __init__(
        self, A: Array, l2: Array, gram: Array | None = None, condition: float = GRAM_CONDITION
    ) -> None:
        self.A, self.l2, self.has_ridge, self.condition = A, l2, bool(l2.any()), condition
        # On wide data, only a small part of the Gram matrix would ever be used.
        narrow = A.shape[1] <= 2 * max(len(A), _SMALL)
        self.gram = A.T @ A if gram is None and narrow else gram
        self.system: System | None = None
        self.lam, self._ill_conditioned = 0.0, False

    def set_target(self, b: Array, c: Array | None = None) -> Quadratic:
        """The factors do not depend on b or c, so they are kept."""
        self.b, self.c = b, np.zeros(self.A.shape[1]) if c is None else c
        self.correlations_at_zero: Array = b @ self.A - self.c
        return self

    @cached_property
    def columns(self) -> Array:
        """A's columns as rows, which are quicker to gather."""
        return np.ascontiguousarray(self.A.T)

    @cached_property
    def norms(self) -> Array:
        norms: Array = np.sqrt(np.einsum("ij,ij->j", self.A, self.A))
        return norms

    def minimize(self, lam: float, active: Indices, slopes: Array) -> tuple[Array, Array]:
        """The minimum with slopesᵀθ added, and every column's correlation there."""
        if len(active) == 0:
            return slopes, np.tile(self.correlations_at_zero, (len(slopes), 1))
        return self.factorized(lam, active).minimize(self, slopes)

    def factorized(self, lam: float, active: Indices) -> System:
        """The system of these columns at λ. The last one serves again as far as it can."""
        if self.system and self.system.active.tobytes() == active.tobytes():
            unchanged = lam == self.lam or not self.has_ridge
            if unchanged or self.system.factorize(lam * self.l2[active]):
                self.lam = lam
                return self.system
        self.system = None  # It may be as large as the data, so it goes before the next comes.
        self.system, self.lam = self._new_system(active, lam * self.l2[active]), lam
        return self.system

    def _new_system(self, active: Indices, ridge: Array) -> System:
        size, rows = len(active), len(self.A)
        system: System
        if size > max(1.3 * rows, _SMALL) and np.count_nonzero(ridge) > rows:
            if (system := WoodburySystem(self, active)).factorize(ridge):
                return system
        elif not self._ill_conditioned:
            if (system := CholeskySystem(self, active)).factorize(ridge):
                return system
            # A small set that fails shows that most will, unless it only ran out of rows.
            self._ill_conditioned = size < min(_SMALL, rows - 1)
        (system := QRSystem(self, active)).factorize(ridge)
        return system


class System(ABC):
    active: Indices
    factor: Array

    @abstractmethod
    def factorize(self, ridge: Array) -> bool:
        """Take a new ridge term, and say whether the factors are accurate with it."""

    @abstractmethod
    def minimize(self, quadratic: Quadratic, slopes: Array) -> tuple[Array, Array]: ...

    def solve(self, vectors: Array) -> Array:
        """The inverse of the active columns' Hessian, applied to each vector."""
        return cholesky_solve(self.factor, vectors)


class CholeskySystem(System):
    """`rows` holds the active rows of the Gram matrix, or on wide data the active columns."""

    def __init__(self, quadratic: Quadratic, active: Indices) -> None:
        self.active, self.condition = active, quadratic.condition
        source = quadratic.columns if quadratic.gram is None else quadratic.gram
        self.rows = source if len(active) == len(source) else source.take(active, axis=0)
        self.gram = self.rows @ self.rows.T if quadratic.gram is None else None

    def factorize(self, ridge: Array) -> bool:
        self.factor = np.empty((0, 0))  # The new one needs its memory.
        hessian = self.rows.take(self.active, axis=1) if self.gram is None else self.gram.copy()
        hessian.ravel()[:: len(ridge) + 1] += ridge
        if (factor := cholesky(hessian, self.condition)) is not None:
            self.factor = factor
        return factor is not None

    def minimize(self, quadratic: Quadratic, slopes: Array) -> tuple[Array, Array]:
        at_zero = quadratic.correlations_at_zero
        thetas = self.solve(at_zero[self.active] - slopes)
        fitted = thetas.dot(self.rows)
        return thetas, at_zero - (fitted.dot(quadratic.A) if quadratic.gram is None else fitted)


class WoodburySystem(System):
    """Solves for the residual, which has one unknown for each row."""

    def __init__(self, quadratic: Quadratic, active: Indices) -> None:
        self.active, self.columns = active, quadratic.columns.take(active, axis=0)

    def factorize(self, ridge: Array) -> bool:
        self.ridge, self.free = ridge, (ridge == 0).nonzero()[0]
        self.inverse_ridge = 1 / np.where(ridge > 0, ridge, np.inf)
        kernel = weighted_gram(self.columns.T, self.inverse_ridge)
        kernel.ravel()[:: len(kernel) + 1] += 1.0
        self.condition = kernel.diagonal().max()
        self.factor, failed = lapack.dpotrf(kernel.T, lower=1, overwrite_a=True)
        if len(self.free) and not failed:  # Columns with no ridge term get a system of their own.
            self.free_moves = cholesky_solve(self.factor, self.columns[self.free])
            self.free_factor, failed = lapack.dpotrf(self.free_moves @ self.columns[self.free].T, 1)
        return not failed and bool(self.condition < 1e11)  # Past that, refinement is too slow.

    def solve(self, vectors: Array) -> Array:
        return self._solve(0.0, -vectors)[0]

    def minimize(self, quadratic: Quadratic, slopes: Array) -> tuple[Array, Array]:
        b, columns, slopes = quadratic.b, self.columns, slopes + quadratic.c[self.active]
        thetas, residuals = self._solve(b, slopes)
        # A faint ridge term magnifies rounding. Each round of refinement wins back 3.5 digits.
        for _ in range(int(np.log10(self.condition) / 3.5)):
            thetas += self.solve((b - thetas @ columns) @ columns.T - self.ridge * thetas - slopes)
        return thetas, residuals.dot(quadratic.A) - quadratic.c

    def _solve(self, b: Array | float, slopes: Array) -> tuple[Array, Array]:
        known = b + (slopes * self.inverse_ridge).dot(self.columns)
        residuals, on_free = cholesky_solve(self.factor, known), slopes[..., self.free]
        if len(self.free):
            on_free = cholesky_solve(self.free_factor, known @ self.free_moves.T - on_free)
            residuals -= on_free @ self.free_moves
        thetas = (residuals.dot(self.columns.T) - slopes) * self.inverse_ridge
        thetas[..., self.free] = on_free
        return thetas, residuals


class QRSystem(System):
    """Factorizes the columns themselves, each over a row for its ridge term."""

    def __init__(self, quadratic: Quadratic, active: Indices) -> None:
        self.active, self.columns = active, quadratic.columns.take(active, axis=0)
        # With this much ridge, dependent columns give a huge move along their null direction.
        # The active-set method cuts that move short where the first coefficient reaches zero.
        self.least_ridge = EPS * quadratic.norms[active]

    def factorize(self, ridge: Array) -> bool:
        size, rows = self.columns.shape
        stacked = np.hstack([self.columns, np.diag(np.sqrt(ridge) + self.least_ridge)])
        packed, reflectors, _, _ = lapack.dgeqrf(stacked.T, 32 * size, True)
        self.factor = np.array(packed[:size].T, order="F")
        self.Q = lapack.dorgqr(packed, reflectors, 32 * size, True)[0][:rows]
        return True

    def minimize(self, quadratic: Quadratic, slopes: Array) -> tuple[Array, Array]:
        b, c = quadratic.b, quadratic.c
        fitted = b @ self.Q - triangular_solve(self.factor, slopes + c[self.active])
        # The residual comes from Q, not from θ, whose huge terms would cancel to noise.
        correlations = (b - fitted @ self.Q.T).dot(quadratic.A) - c
        return triangular_solve(self.factor, fitted, transposed=True), correlations
