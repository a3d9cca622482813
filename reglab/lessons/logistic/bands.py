"""The decision boundary, and the bands of probability on each side of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from reglab.geometry.level_sets import regions_between
from reglab.language import tr
from reglab.model.arrays import Array
from reglab.scenes.marks import line, shape
from reglab.scenes.parts import part
from reglab.scenes.scene import Mark
from reglab.scenes.swept import Ragged

HALF_WIDTH, HALF_HEIGHT = 2.4, 2.0
# A little wider than the frame, so that a region's outline shows only where it is a boundary.
_ACROSS, _UP = (1.04 * half * np.linspace(-1, 1, 71) for half in (HALF_WIDTH, HALF_HEIGHT))
MESH = np.stack(np.meshgrid(_ACROSS, _UP), axis=-1).reshape(-1, 2)
_SURE = float(np.log(9))  # the log-odds of 90%
_BANDS = ((-np.inf, 0), (0, np.inf), (-np.inf, -_SURE), (_SURE, np.inf))


@dataclass(frozen=True)
class _Frames(Sequence[Array]):
    """Traced only when read: while another slider is held, one frame is all that is sent."""

    outlines: Callable[[int], list[Array]]
    length: int
    band: int
    coordinate: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        return self.outlines(range(self.length)[index])[self.band][:, self.coordinate]


def marks(count: int, log_odds: Callable[[int], Array]) -> list[Mark]:
    """`log_odds(k)` is the model's on MESH, at the k-th of `count` values of λ."""

    @cache
    def outlines(k: int) -> list[Array]:
        heights = log_odds(k).reshape(1, len(_UP), len(_ACROSS))
        return [_corners(it) for (it,) in regions_between(_ACROSS, _UP, heights, _BANDS)]

    def xy(band: int) -> tuple[Ragged, Ragged]:
        return Ragged(_Frames(outlines, count, band, 0)), Ragged(_Frames(outlines, count, band, 1))

    zero, one, surely_zero, surely_one = map(xy, range(len(_BANDS)))
    return [
        *part("fit", shape(*zero, "negative", 0.1), shape(*one, "positive", 0.1)),
        *part("sure", shape(*surely_zero, "negative", 0.17), shape(*surely_one, "positive", 0.17)),
        *part("fit", line(*one, "ink", hover=tr("decision boundary"))),
    ]


def _corners(outline: Array) -> Array:
    """Without the points inside a straight run along the mesh's edge, which are half of all."""
    same, kept = outline[1:] == outline[:-1], np.ones(len(outline), dtype=bool)
    kept[1:-1] = ~(same[1:] & same[:-1]).any(axis=1)
    corners: Array = outline[kept]
    return corners
