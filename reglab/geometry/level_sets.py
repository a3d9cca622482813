"""Contours with no closed form: those of a convex loss, and those of a model's probabilities."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
lazy from contourpy import contour_generator

from reglab.geometry.regions import directions
from reglab.model.arrays import Array, Indices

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
) -> list[list[Array]]:
    """For each band and each grid of heights, the outlines of where it lies in the band."""
    # Setting up costs more than tracing, so the grids go in as one, parted by rows of NaN.
    stacked = np.pad(heights, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    generator = contour_generator(
        across,
        np.tile(np.append(up, up[-1]), len(heights)),
        stacked.reshape(-1, len(across)),
        fill_type="ChunkCombinedOffset",
        chunk_size=(len(up) + 1, 0),
    )
    filled: Any = generator.filled
    return [list(map(_with_gaps, *filled(*band), strict=True)) for band in bands]


def _with_gaps(points: Array | None, starts: Indices) -> Array:
    if points is None:
        return _GAP
    outlines = (points[start:end] for start, end in pairwise(starts.tolist()))
    return np.concatenate([_GAP, *(part for outline in outlines for part in (outline, _GAP))])
