"""Guess solutions on a path from known ones, by Newton's interpolation series in log λ."""

import numpy as np

from reglab.model.arrays import Array, Indices

_POINTS = 9
_POINTS_AROUND, _MOST_MAGNIFICATION = 14, 10
_ONES = np.ones(_POINTS)
_LONGEST_STEP = 1.0  # In log λ. Further than this, the last solution is the safer guess.


class Extrapolation:
    """The next solution from those before it, with the series cut off at its smallest term.

    A kink in the path makes the high terms large, so the order drops there by itself.
    """

    def __init__(self, lams: Array) -> None:
        places = np.log(lams)
        back = np.arange(len(lams))[:, None] - 1 - np.arange(_POINTS)
        known = places[np.maximum(back, 0)]
        self._weights = _series(known, places)
        self._near = known[:, 0] - places <= _LONGEST_STEP

    def guess(self, solutions: Array, columns: Indices | slice) -> Array:
        """These columns of the next row of `solutions`."""
        k = len(solutions)
        points = min(k, _POINTS) if self._near[k] else 1
        terms = self._weights[k, :points, :points].dot(solutions[: -points - 1 : -1, columns])
        order = np.vecdot(terms, terms).argmin()
        guess: Array = _ONES[: order + 1].dot(terms[: order + 1])
        return guess


def interpolate(solved_lams: Array, solutions: Array, lams: Array) -> Array:
    """A guess at each of `lams` on a smooth path, from the nearest solutions on both sides."""
    known, places = np.log(solved_lams), np.log(lams)
    nearest = np.abs(places[:, None] - known).argsort(axis=1)[:, :_POINTS_AROUND]
    by_order = _series(known[nearest], places).cumsum(axis=1)
    # Near an end, or among uneven λ, a high order would magnify the solutions' own errors.
    steady = np.abs(by_order).sum(axis=2) < _MOST_MAGNIFICATION
    chosen = by_order[np.arange(len(places)), steady.cumprod(axis=1).sum(axis=1) - 1]
    weights = np.zeros((len(places), len(known)))
    np.put_along_axis(weights, nearest, chosen, axis=1)
    return weights @ solutions


def _series(known: Array, places: Array) -> Array:
    """[k, j, i] is what the solution at known[k, i] adds to term j of the series at places[k]."""
    gaps = known[:, None, :] - known[:, :, None]
    gaps[gaps == 0] = 1.0
    leads = np.ones_like(known)
    leads[:, 1:] = np.cumprod(places[:, None] - known[:, :-1], axis=1)
    return np.tril(leads[..., None] / np.cumprod(gaps, axis=1))
