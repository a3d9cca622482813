"""Ridge regression at every λ from one SVD."""

import numpy as np

from reglab.model.arrays import Array
from reglab.solvers.design import Design
from reglab.solvers.linalg import compress, principal_axes


def ridge_axes(design: Design, targets: Array) -> tuple[Array, Array, Array]:
    """(s, axes, loadings): at λ, the coefficients for a target are (s/(s²+λ)·loading) @ axes.

    `targets` has a column for each target, and `loadings` a row.
    """
    A, B = compress(design.penalized, targets)
    scales = 1 / np.sqrt(design.l2)
    U, s, Vt = principal_axes(A, scales, design.max_rank)
    return s, Vt * scales, B.T @ U


def ridge_path(design: Design, y: Array, lams: Array) -> Array:
    s, axes, loadings = ridge_axes(design, y[:, None])
    return (loadings * s / (s**2 + lams[:, None])) @ axes
