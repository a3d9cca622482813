"""Guess the next solution on a path from those before it."""

import numpy as np

from reglab.model.arrays import Array, Indices

_POINTS = 9
_ONES = np.ones(_POINTS)
_LONGEST_STEP = 1.0  # In log λ. Further than this, the last solution is the safer guess.


class Extrapolation:
    """Newton's interpolation series in log λ, cut off at its smallest term.

    A kink in the path makes the high terms large, so the order drops there by itself.
    """

    def __init__(self, lams: Array) -> None:
        places = np.log(lams)
        back = np.arange(len(lams))[:, None] - 1 - np.arange(_POINTS)
        known = places[np.maximum(back, 0)]
        gaps = known[:, None, :] - known[:, :, None]
        gaps[gaps == 0] = 1.0
        leads = np.ones_like(known)
        leads[:, 1:] = np.cumprod(places[:, None] - known[:, :-1], axis=1)
        # weights[k, j, i] is what the i-th latest solution adds to term j of the series at k.
        self._weights = np.tril(leads[..., None] / np.cumprod(gaps, axis=1))
        self._near = known[:, 0] - places <= _LONGEST_STEP

    def guess(self, solutions: Array, columns: Indices | slice) -> Array:
        """These columns of the next row of `solutions`."""
        k = len(solutions)
        points = min(k, _POINTS) if self._near[k] else 1
        terms = self._weights[k, :points, :points].dot(solutions[: -points - 1 : -1, columns])
        order = np.vecdot(terms, terms).argmin()
        guess: Array = _ONES[: order + 1].dot(terms[: order + 1])
        return guess
