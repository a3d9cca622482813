"""Contours with no closed form: those of a convex loss, and those of a model's probabilities."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from reglab.geometry.regions import directions
from reglab.model.arrays import Array

_GAP = np.full((1, 2), np.nan)
_RAYS = directions(160)
_RADII = np.linspace(0, 1, 140) ** 3


class ConvexContours:
    """Tabulates a convex loss along rays from a point `inside` every contour to be drawn."""

    def __init__(self, loss: Callable[[Array], Array], inside: Array, far: float) -> None:
        self._inside, self._radii = inside, far * _RADII
        rings = np.array([loss(inside + radius * _RAYS) for radius in self._radii])
        self._loss, self._floor = loss, max(rings[0, 0], np.finfo(float).tiny ** 0.5)
        self._rises = self._rise(np.maximum.accumulate(rings))

    def through(self, points: Array) -> Array:
        """The contour through each point, which is a vertex. An open one is closed at `far`."""
        rises = self._rise(self._loss(points))
        reach = np.column_stack([np.interp(rises, along, self._radii) for along in self._rises.T])
        contours: Array = self._inside + reach[..., None] * _RAYS
        nearest_rays = ((points - self._inside) @ _RAYS[:-1].T).argmax(axis=1)
        contours[np.arange(len(points)), nearest_rays] = points
        contours[:, -1] = contours[:, 0]
        return contours

    def _rise(self, heights: Array) -> Array:
        """Near a minimum this is linear in the distance, so it interpolates well."""
        return np.asarray(np.sqrt(np.log(np.maximum(heights / self._floor, 1))))


def regions_between(
    across: Array, up: Array, heights: Array, bands: Sequence[tuple[float, float]]
) -> list[Array]:
    """For each band, the outlines of where a gridded function lies in it, joined by gaps."""
    from contourpy import contour_generator

    generator = contour_generator(across, up, heights, fill_type="ChunkCombinedOffset")
    regions = []
    for band in bands:
        filled: Any = generator.filled(*band)
        (points,), (starts,) = filled
        outlines = [] if points is None else np.split(points, starts[1:-1])
        regions.append(np.concatenate([_GAP, *(part for it in outlines for part in (it, _GAP))]))
    return regions
