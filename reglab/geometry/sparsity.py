"""Where the least-squares point must lie for a coefficient to be exactly zero."""

import numpy as np

from reglab.model.arrays import Array
from reglab.model.penalties import Penalty


def zero_region(hessian: Array, strengths: Array, penalty: Penalty, zero: int, far: float) -> Array:
    """An outline for each strength λ/2m, cut off where the other coefficient reaches ±far.

    θ is the solution when the least-squares point is θ + H⁻¹·strength·g, for a subgradient g of the
    penalty. At a zero, g is anything within ±kink. The outline follows the ends of that range.
    """
    straight = penalty.curvatures[0] == penalty.curvatures[1]
    half = far * np.linspace(0, 1, 2 if straight else 48) ** 3
    other, sides = np.concatenate([-half[::-1], half]), np.repeat([-1, 1], len(half))
    slopes = np.where(other, penalty.gradient(other), sides * penalty.kink)
    there_and_back = np.r_[: len(other), len(other) - 1 : -1 : -1, 0]
    ends = np.repeat([1, -1, 1], [len(other), len(other), 1]) * penalty.kink
    order = slice(None, None, 1 if zero else -1)
    thetas = np.column_stack([other[there_and_back], np.zeros(len(ends))])[:, order]
    subgradients = np.column_stack([slopes[there_and_back], ends])[:, order]
    outlines: Array = thetas + strengths[:, None, None] * (subgradients @ np.linalg.inv(hessian))
    return outlines
