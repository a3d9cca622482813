"""The region that a penalty's budget allows."""

import numpy as np

from reglab.model.arrays import Array
from reglab.model.penalties import Penalty


def directions(count: int) -> Array:
    """Unit vectors once round the circle, the first repeated last."""
    angles = np.linspace(0, 2 * np.pi, count + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def region_outline(budgets: Array, penalty: Penalty) -> Array:
    """The edge of penalty(θ) ≤ t for each budget t, with vertices on the axes."""
    rays = directions(96 if penalty.curvatures[1] else 4)
    return penalty.radius(rays, budgets)[..., None] * rays


def band_outline(heights: Array, far: float) -> Array:
    """The region when only the vertical coefficient is penalized: a band, cut off at ±far."""
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    reach = np.column_stack([np.full(len(heights), far), np.abs(heights)])
    outlines: Array = reach[:, None] * corners
    return outlines
