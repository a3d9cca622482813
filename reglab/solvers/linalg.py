"""Factorizations that use the fast Gram matrix AᵀA when it is accurate, and QR or SVD when not.

LAPACK is called directly: on small problems SciPy's wrappers cost more than the arithmetic.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import numpy as np
from scipy.linalg import blas, lapack
from threadpoolctl import ThreadpoolController

from reglab.model.arrays import Array
from reglab.solvers.errors import SolverError

EPS = float(np.finfo(np.float64).eps)
# A Gram matrix squares the condition number. Up to this one, about ten digits survive.
GRAM_CONDITION = 1e6
_BLOCK_ROWS = 1024  # Working in blocks spares a copy of the whole table.
_BLAS = ThreadpoolController().select(user_api="blas")
_LIMIT_HOLDER = Lock()


@contextmanager
def one_thread() -> Iterator[None]:
    """NumPy's and SciPy's thread pools compete, which makes a path several times slower.

    The limit is process-wide, so one caller at a time sets it and puts the old one back.
    """
    if not _LIMIT_HOLDER.acquire(blocking=False):
        yield
        return
    try:
        with _BLAS.limit(limits=1):
            yield
    finally:
        _LIMIT_HOLDER.release()


def cholesky(gram: Array, condition: float = GRAM_CONDITION) -> Array | None:
    """The lower factor in place of `gram`, or None if a column is too near the others' span."""
    factor: Array
    floors = gram.diagonal() / condition
    factor, failed = lapack.dpotrf(gram.T, True, True, True)  # lower, clean, overwrite
    if failed or np.count_nonzero(np.square(factor.diagonal()) < floors):
        return None
    return factor


def triangular_solve(factor: Array, rows: Array, transposed: bool = False) -> Array:
    """L⁻¹ or L⁻ᵀ applied to a vector, or to each of several rows."""
    solution: Array
    if rows.size == len(factor):  # The routine for several first copies the factor.
        solution = blas.dtrsv(factor, rows.ravel(), lower=1, trans=transposed).reshape(rows.shape)
    else:
        solution = blas.dtrsm(1.0, factor, rows.T, lower=1, trans_a=transposed).T
    return solution


def cholesky_solve(factor: Array, rows: Array) -> Array:
    return triangular_solve(factor, triangular_solve(factor, rows), transposed=True)


def row_blocks(rows: int, size: int = _BLOCK_ROWS) -> list[slice]:
    return [slice(start, start + size) for start in range(0, rows, size)]


def weighted_gram(columns: Array, weights: Array) -> Array:
    """Σ weight·xxᵀ over the data's rows x, which are the columns of `columns`."""
    gram, roots = np.zeros((len(columns), len(columns))), np.sqrt(weights)
    for rows in row_blocks(len(weights)):
        block = columns[:, rows] * roots[rows]
        gram += block @ block.T
    return gram


def triangle(*parts: Array) -> Array:
    """The R of the QR factorization of the parts side by side."""
    width = sum(part.shape[1] for part in parts)
    R = np.empty((0, width))
    for rows in row_blocks(len(parts[0]), max(_BLOCK_ROWS, 4 * width)):
        block = np.vstack([R, np.hstack([part[rows] for part in parts])])
        R = np.triu(lapack.dgeqrt(min(16, *block.shape), block)[0][:width])
    return R


def compress(A: Array, B: Array) -> tuple[Array, Array]:
    """A least-squares problem with the same solutions, and few more rows than columns."""
    rows, columns = A.shape
    if rows <= 1.5 * columns:  # The copy would save little time.
        return A, B
    factor = cholesky(A.T @ A)
    if factor is not None and lapack.dtrcon(factor, "I", "L")[0] ** -2 < GRAM_CONDITION * columns:
        return factor.T, triangular_solve(factor, B.T @ A).T
    R = triangle(A, B)[:columns]
    return R[:, :columns], R[:, columns:]


def thin_svd(
    A: Array, scales: Array, max_rank: int, rounding: Array | float = 0.0
) -> tuple[Array, Array, Array]:
    """(U, s, Vᵀ) of A·diag(scales), without the directions that are only rounding.

    A's columns have like sizes, so the rank is judged on A: a column in small units stays.
    `rounding` is the length of the error that each column already carries.
    """
    rank = min(max_rank, *A.shape)
    if rank <= 0:
        return np.empty((len(A), 0)), np.empty(0), np.empty((0, A.shape[1]))
    alike = (scales == scales[0]).all()
    if (svd := _svd_from_gram(A if alike else A * scales, rank)) is not None:
        U, s, Vt = svd
        return U, s * scales[0] if alike else s, Vt
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    noise = s[0] * EPS * max(8.0, max(A.shape) ** 0.5) + np.linalg.norm(Vt * rounding, axis=1)
    real = (s > noise).nonzero()[0][:rank]
    U, s, Vt = U[:, real], s[real], Vt[real]
    if len(s) == 0 or alike:
        return U, s * scales[0], Vt
    # Jacobi's method keeps small singular values accurate however unequal the scales are.
    s, V, turn, work, _, failed = lapack.dgejsv((Vt * scales).T * s, joba=2, jobr=0, jobp=1)
    if failed:
        raise SolverError("the singular value decomposition did not converge")
    return U @ turn, s * (work[0] / work[1]), V.T


def _svd_from_gram(A: Array, rank: int) -> tuple[Array, Array, Array] | None:
    wide = len(A) < A.shape[1]
    values, vectors = np.linalg.eigh(A @ A.T if wide else A.T @ A)
    if not values[-rank] * GRAM_CONDITION > 10 * values[-1]:  # A digit to spare.
        return None
    s, vectors = np.sqrt(values[: -rank - 1 : -1]), vectors[:, : -rank - 1 : -1].copy()
    return (vectors, s, (vectors / s).T @ A) if wide else (A @ (vectors / s), s, vectors.T)
