"""Where the least-squares point must lie for a coefficient to be exactly zero."""

import numpy as np

from reglab.model.arrays import Array


def zero_region(hessian: Array, strengths: Array, rho: float, zero: int, far: float) -> Array:
    """An outline for each strength λ/2m, cut off where the other coefficient reaches ±far.

    θ is the solution when the least-squares point is θ + H⁻¹·strength·(ρs + 2(1−ρ)θ), where s is
    the sign of θ, and anything from −1 to 1 at a zero. The outline follows the ends of that range.
    """
    other = np.array([-far, 0, 0, far, far, 0, 0, -far, -far])
    other_sign = np.array([-1, -1, 1, 1, 1, 1, -1, -1, -1])
    zero_sign = np.array([1, 1, 1, 1, -1, -1, -1, -1, 1])
    order = slice(None, None, 1 if zero else -1)
    thetas = np.column_stack([other, np.zeros(len(other))])[:, order]
    signs = np.column_stack([other_sign, zero_sign])[:, order]
    pulls = (rho * signs + 2 * (1 - rho) * thetas) @ np.linalg.inv(hessian)
    outlines: Array = thetas + strengths[:, None, None] * pulls
    return outlines
