"""Standardization by the mean and the population standard deviation."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, as_matrix

# A column that varies by less than this share of its mean differs only by rounding.
_CONSTANT = 4 * np.finfo(np.float64).eps


def standardization(X: Array, centre: bool = True) -> tuple[Array, Array, Array]:
    """The standardized columns, their means and their sds. A constant column gets 0 and sd 1.

    Without `centre` the means count as zero, so each sd is a root mean square.
    """
    if centre:
        # Measuring from the first row keeps the digits of a column that sits far from zero.
        Z = X - X[0]
        offsets = np.full(len(X), 1 / len(X)) @ Z
        Z -= offsets
        means = X[0] + offsets
    else:
        Z, means = X.copy(), np.zeros(X.shape[1])
    sds = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(X))
    if Z[:, sds < 1e-150].any():
        raise ValueError("X holds values too small to square: rescale it")
    constant = sds <= _CONSTANT * np.abs(means)
    sds[constant] = 1.0
    Z *= np.where(constant, 0.0, 1 / sds)
    return Z, means, sds


def standardized(X: ArrayLike) -> Array:
    return standardization(as_matrix(X))[0]
