"""Contours with no closed form: those of a convex loss, and those of a model's probabilities."""

from collections.abc import Callable

import numpy as np

from reglab.geometry.regions import directions
from reglab.model.arrays import Array

_RAYS, _RADII = 160, 70


def convex_contours(
    loss: Callable[[Array], Array], inside: Array, levels: Array, far: float
) -> Array:
    """A contour for each level above the loss at `inside`. An open one is closed at `far`."""
    rays = directions(_RAYS)
    radii = far * np.linspace(0, 1, _RADII) ** 3
    heights = np.maximum.accumulate(loss(inside + radii[:, None, None] * rays), axis=0)
    # Near a minimum the root of the rise is linear in the distance, so it interpolates well.
    rises, wanted = (np.sqrt(np.maximum(v - heights[0, 0], 0)) for v in (heights, levels))
    reach = np.column_stack([np.interp(wanted, along, radii) for along in rises.T])
    contours: Array = inside + reach[..., None] * rays
    return contours


def region_above(across: Array, up: Array, heights: Array, level: float) -> Array:
    """The outlines of where a gridded function exceeds `level`, joined by gaps."""
    from contourpy import contour_generator

    generator = contour_generator(across, up, heights, fill_type="ChunkCombinedOffset")
    (points,), (starts,) = generator.filled(level, np.inf)  # type: ignore[misc]
    if points is None or starts is None:
        return np.full((1, 2), np.nan)
    return np.insert(points, starts[1:-1].astype(int), np.nan, axis=0)
