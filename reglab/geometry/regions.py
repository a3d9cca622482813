"""The region that a penalty's budget allows."""

import numpy as np

from reglab.model.arrays import Array


def directions(count: int) -> Array:
    """Unit vectors once round the circle, the first repeated last."""
    angles = np.linspace(0, 2 * np.pi, count + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def positive_root(a: Array | float, b: Array, c: Array) -> Array:
    """The r ≥ 0 with a·r² + b·r = c, for c ≥ 0, in a form that does not cancel."""
    root = np.sqrt(b**2 + 4 * a * c)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(b > 0, 2 * c / (b + root), (root - b) / (2 * a))


def region_outline(budgets: Array, rho: float) -> Array:
    """The edge of Σ(ρ|θ| + (1−ρ)θ²) ≤ t for each budget t, with vertices on the axes."""
    rays = directions(4 if rho == 1 else 96)
    reach = positive_root(1 - rho, rho * np.abs(rays).sum(axis=1), budgets[:, None])
    outlines: Array = reach[..., None] * rays
    return outlines


def band_outline(heights: Array, far: float) -> Array:
    """The region when only the vertical coefficient is penalized: a band, cut off at ±far."""
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    reach = np.column_stack([np.full(len(heights), far), np.abs(heights)])
    outlines: Array = reach[:, None] * corners
    return outlines
