"""Factorizations that use the fast Gram matrix when it is accurate, and QR or SVD when not.

LAPACK is called directly: on small problems SciPy's wrappers cost more than the arithmetic.
"""

import numpy as np
from scipy.linalg import blas, lapack

from reglab.model.arrays import Array, Mask
from reglab.solvers.eigen import eigh_in_place
from reglab.solvers.errors import SolverError

EPS = float(np.finfo(np.float64).eps)
# A Gram matrix squares the condition number. Up to this one, about ten digits survive.
GRAM_CONDITION = 1e6
_BLOCK_ROWS = 2048
# Past this many rows and columns, a few spare copies of a matrix would fill a small server.
LARGE = 1000


def cholesky(
    gram: Array, condition: float = GRAM_CONDITION, overwrite: bool = False
) -> Array | None:
    """The lower factor, or None if some column is too near the span of those before it."""
    factor: Array
    floors = gram.diagonal() / condition
    factor, failed = lapack.dpotrf(gram.T, True, True, overwrite)
    if failed or np.count_nonzero(np.square(factor.diagonal()) < floors):
        return None
    return factor


def cholesky_solve(factor: Array, rows: Array) -> Array:
    """(LLᵀ)⁻¹ applied to a vector, or to each of several rows."""
    if len(factor) > 100:
        return triangular_solve(factor, triangular_solve(factor, rows), transposed=True)
    solution: Array = lapack.dpotrs(factor, rows.T, True)[0].T
    return solution


def triangular_solve(factor: Array, rows: Array, transposed: bool = False) -> Array:
    """L⁻¹ or L⁻ᵀ applied to a vector, or to each of several rows."""
    solution: Array
    if rows.size == len(factor):  # For several, the factor is first copied into blocks.
        solution = blas.dtrsv(factor, rows.ravel(), lower=1, trans=transposed).reshape(rows.shape)
    else:
        solution = blas.dtrsm(1.0, factor, rows.T, lower=1, trans_a=transposed).T
    return solution


def row_blocks(rows: int, size: int = _BLOCK_ROWS) -> list[slice]:
    return [slice(start, start + size) for start in range(0, rows, size)]


def weighted_gram(columns: Array, weights: Array) -> Array:
    """Σ weight·xxᵀ over the data's rows x, which are the columns of `columns`."""
    gram, roots = np.zeros((len(columns), len(columns))), np.sqrt(weights)
    for rows in row_blocks(len(weights), _BLOCK_ROWS // (4 if len(columns) > LARGE else 1)):
        block = columns[:, rows] * roots[rows]
        gram += block @ block.T
    return gram


def triangle(*parts: Array) -> Array:
    """The R of the QR factorization of the parts side by side, in blocks that fit the cache."""
    width = sum(part.shape[1] for part in parts)
    R = np.empty((0, width))
    for rows in row_blocks(len(parts[0]), max(_BLOCK_ROWS, 4 * width)):
        block = np.vstack([R, np.hstack([part[rows] for part in parts])])
        R = np.triu(lapack.dgeqrt(min(16, *block.shape), block)[0][:width])
    return R


def compress(A: Array, B: Array) -> tuple[Array, Array]:
    """A least-squares problem with the same solutions, and few more rows than columns."""
    rows, columns = A.shape
    if rows <= columns * (2 if columns > LARGE else 1):
        return A, B
    factor = cholesky(A.T @ A, overwrite=True)
    if (
        factor is not None
        and lapack.dtrcon(factor, "I", "L")[0] ** 2 * GRAM_CONDITION * columns > 1
    ):
        return factor.T, triangular_solve(factor, B.T @ A).T
    R = triangle(A, B)[:columns]
    return R[:, :columns], R[:, columns:]


def principal_axes(
    A: Array, scales: Array, max_rank: int, blur: Array | float = 0.0
) -> tuple[Array, Array, Array]:
    """The thin SVD (U, s, Vᵀ) of A·diag(scales), without the directions that are only rounding.

    A's columns have like sizes, so the rank is judged on A: a column in small units stays.
    `blur` is the length of the rounding error that each column already carries.
    """
    rank = min(max_rank, *A.shape)
    if rank <= 0:
        return np.empty((len(A), 0)), np.empty(0), np.empty((0, A.shape[1]))
    alike = (scales == scales[0]).all()
    if (axes := _axes_from_gram(A if alike else A * scales, rank)) is not None:
        U, s, Vt = axes
        return U, s * scales[0] if alike else s, Vt
    U, s, Vt = _svd(A)
    noise = s[0] * EPS * max(8.0, max(A.shape) ** 0.5) + np.linalg.norm(Vt * blur, axis=1)
    real = (s > noise).nonzero()[0][:rank]
    U, s, Vt = U[:, real], s[real], Vt[real]
    if len(s) == 0 or alike:
        return U, s * scales[0], Vt
    # Jacobi's method keeps small singular values accurate however unequal the scales are.
    s, V, turn, work, _, failed = lapack.dgejsv((Vt * scales).T * s, joba=2, jobr=0, jobp=1)
    if failed:
        raise SolverError("the singular value decomposition did not converge")
    return U @ turn, s * (work[0] / work[1]), V.T


def _svd(A: Array) -> tuple[Array, Array, Array]:
    if len(A) < A.shape[1]:  # LAPACK is much faster on the tall orientation.
        V, s, Ut = _svd(A.T)
        return Ut.T, s, V.T
    return _svd_in_layers(A) if A.shape[1] > LARGE else np.linalg.svd(A, full_matrices=False)


def _svd_in_layers(A: Array) -> tuple[Array, Array, Array]:
    """A tall matrix's SVD in about half the memory that LAPACK's takes.

    A Gram matrix resolves the strongest axes. Those are taken out, and the Gram matrix of what is
    left resolves the next. Once only rounding is left, the other singular values stay zero.
    """
    values, V = eigen(A.T @ A)
    U, s, done = A @ V, np.zeros(len(values)), 0
    rounding = values[0] * EPS**2
    while values[0] > rounding:
        strongest = values[_resolved(values)]
        layer = slice(done, done + len(strongest))
        s[layer], done = np.sqrt(strongest), layer.stop
        U[:, layer] /= s[layer]
        if done == len(s):
            break
        overlap = U[:, :done].T @ U[:, done:]
        U[:, done:] -= U[:, :done] @ overlap
        V[:, done:] -= V[:, :done] @ (overlap / s[:done, None])
        values, turn = eigen(U[:, done:].T @ U[:, done:])
        U[:, done:] = U[:, done:] @ turn
        V[:, done:] = V[:, done:] @ turn
        del turn  # The next layer needs its memory.
    return U, s, V.T


def _axes_from_gram(A: Array, rank: int) -> tuple[Array, Array, Array] | None:
    wide = len(A) < A.shape[1]
    values, vectors = eigen(A @ A.T if wide else A.T @ A)
    if not _resolved(values)[rank - 1]:
        return None
    s, vectors = np.sqrt(values[:rank]), vectors[:, :rank]
    return (vectors, s, (vectors / s).T @ A) if wide else (A @ (vectors / s), s, vectors.T)


def eigen(gram: Array) -> tuple[Array, Array]:
    """The eigenvalues from the largest down, and their vectors. `gram` is used up."""
    gram *= -1  # LAPACK starts from the lowest.
    values, vectors = eigh_in_place(gram) if len(gram) > LARGE else np.linalg.eigh(gram)
    return -values, vectors


def _resolved(values: Array) -> Mask:
    """Which eigenvalues of a Gram matrix stand well clear of its rounding."""
    resolved: Mask = values * GRAM_CONDITION > values[0] * 10
    return resolved
