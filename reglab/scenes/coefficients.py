"""Coefficients as paths against λ, and as stems at the cursor."""

from collections.abc import Sequence

import numpy as np

from reglab.language import tr
from reglab.model.arrays import Array
from reglab.scenes.marks import Hover, cursor, dots, joined, line, series
from reglab.scenes.scene import Axis, Mark, Panel, Tag
from reglab.scenes.swept import Swept, Text, phrase

MOST_NAMED = 10
MOST_FAINT = 60


def by_importance(coefs: Array) -> list[int]:
    """Columns in the order in which they matter: their mean share of the total along the path."""
    sizes = np.abs(coefs)
    shares = sizes / np.maximum(sizes.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    return [int(j) for j in np.argsort(-shares.mean(axis=0), kind="stable")]


def nonzero_count(coefs: Array, over: str = "lam") -> Text:
    return phrase(
        tr("{count} of {total} non-zero"),
        count=Swept(np.count_nonzero(coefs, axis=1), (over,)),
        total=str(coefs.shape[1]),
    )


def stems(
    values: Array,
    places: Array,
    color: str,
    over: tuple[str, ...] = ("lam",),
    sideways: bool = False,
    size: float = 9,
    symbol: str = "circle",
    name: str = "",
    zero_name: str = "",
    hover: Hover = "",
) -> list[Mark]:
    """A stem for each column of `values`. An exact zero is a hollow ring, never a small dot."""

    def oriented(place: object, value: Array) -> tuple[object, object]:
        return (Swept(value, over), place) if sideways else (place, Swept(value, over))

    stalks = joined(np.stack([np.zeros_like(values), values], axis=-1))
    zero = values == 0
    rings = oriented(places, np.where(zero, 0, np.nan))
    return [
        line(
            *oriented(joined(np.column_stack([places, places])), stalks),
            color,
            size / 3,
            hover=None,
        ),
        dots(
            *oriented(places, np.where(zero, np.nan, values)),
            color,
            size,
            symbol,
            name=name,
            hover=hover,
        ),
        dots(
            *rings,
            "muted",
            size * 0.85,
            hollow=True,
            name=zero_name if zero.any() else "",
            hover=hover,
        ),
    ]


def paths_panel(
    title: str | Text,
    places: Array,
    coefs: Array,
    names: Sequence[str],
    x: Axis,
    y: Axis,
    ranked: Sequence[int] | None = None,
    live: bool = True,
    tall: bool = False,
    named_count: int = MOST_NAMED,
) -> Panel:
    """Named lines for the columns that matter and faint ones for the next, with a λ cursor."""
    ranked = by_importance(coefs) if ranked is None else ranked
    named, faint = list(ranked[:named_count]), list(ranked[named_count:][:MOST_FAINT])
    colors = {j: series(j if len(names) <= MOST_NAMED else i) for i, j in enumerate(named)}
    marks = [line(places, coefs[:, j], colors[j], 2.2, hover=names[j]) for j in named]
    if faint:
        across = joined(np.tile(places, (len(faint), 1)))
        each = [names[j] for j in faint for _ in range(len(places) + 1)]
        marks.insert(0, line(across, joined(coefs[:, faint].T), "faint/0.6", 1, hover=each))
    if live:
        under_cursor = np.repeat(places[:, None], len(named), axis=1)
        heights = np.where(coefs[:, named] == 0, np.nan, coefs[:, named])
        here = dots(Swept(under_cursor), Swept(heights), "ink", 6, hover=[names[j] for j in named])
        marks += [cursor(places, y), here]
    # The names go at the end where the lines are furthest apart.
    left, right = int(places.argmin()), int(places.argmax())
    open_end = max(left, right, key=lambda row: np.abs(coefs[row]).sum())
    return Panel(
        title,
        tr("Coefficient paths, one line for each feature: {names}.").format(
            names=", ".join(names[j] for j in named)
        ),
        x,
        {**y, "side": "right" if open_end == left else "left"},
        marks,
        tags=[Tag(names[j], float(coefs[open_end, j]), colors[j]) for j in named],
        scrub=Swept(places) if live else None,
        tall=tall,
        id="paths",
    )
