"""The panels that follow one λ cursor: cross-validation, and the coefficients there."""

from collections.abc import Sequence

import numpy as np

from reglab.lessons.paths.traced import ERROR_NAMES, Traced
from reglab.model.arrays import Array
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.errors import followed
from reglab.scenes.marks import PENALTY_NAMES, axis, cursor, dots, joined, line, span
from reglab.scenes.scene import Axis, Label, Panel, Tag
from reglab.scenes.swept import Swept, Text

MOST_STEMS = 12
_BARS = 40  # error bars; more would merge into a band


def size_axis(traces: Sequence[Traced], truth: Array | None = None) -> Axis:
    """With many features the barely penalized end is wild, and is left to run out of the frame."""
    few = len(traces[0].data.names) <= MOST_STEMS
    calm = traces[0].path.lams >= (0 if few else min(it.cv.best_lam for it in traces) / 10)
    return axis("", *span(0, *(it.coefs[calm] for it in traces), 0 if truth is None else truth))


def error_axis(traces: Sequence[Traced]) -> Axis:
    """From the lowest error to a little above that of the flat model, where the choice is made."""
    lows = [(it.cv.mean - it.cv.se).min() for it in traces]
    highs = [max((it.cv.mean + it.cv.se)[-1], 1.3 * it.cv.mean.min()) for it in traces]
    held = [it.held_out.min() for it in traces if it.held_out is not None]
    return axis("", *span(lows, highs, held or lows))


def validation_panel(
    traced: Traced, places: Array, x: Axis, y: Axis, above: Panel, keyed: bool = True
) -> Panel:
    """Lined up under the paths panel `above`."""
    cv, color = traced.cv, traced.penalty
    bars = slice(None, None, max(len(places) // _BARS, 1))
    ends = np.column_stack([cv.mean - cv.se, cv.mean + cv.se])[bars]
    marks = [
        line(joined(np.column_stack([places, places])[bars]), joined(ends), f"{color}/0.4", 1.5),
        cursor(places, y),
    ]
    if traced.held_out is not None:
        marks.append(line(places, traced.held_out, "test", 2, "dash", "held-out"))
    marks += followed(places, cv.mean, color, name="cross-validated ± 1 SE" if keyed else "CV")
    labels = []
    for name, lam, symbol, side in (
        ("best", cv.best_lam, "star", "nw"),
        ("1 SE", cv.one_se_lam, "diamond", "n"),
    ):
        at = cv.lams == lam
        marks.append(dots(places[at], cv.mean[at], "ink", 12, symbol))
        labels.append(Label(name, places[at], cv.mean[at], "ink", side))
    error = ERROR_NAMES[traced.data.loss]
    return Panel(
        error.capitalize() if keyed else "Error",
        f"Cross-validated {error} with error bars, lowest at λ = {cv.best_lam:g} and within one "
        f"standard error of that up to λ = {cv.one_se_lam:g}.",
        x,
        {**y, "side": above.y["side"]},
        marks,
        labels,
        gutter=[tag.text for tag in above.tags],
        scrub=Swept(places),
    )


def coefficients_panel(
    traces: Sequence[Traced],
    ranked: Sequence[int],
    sizes: Axis,
    truth: Array | None = None,
    most: int = MOST_STEMS,
) -> Panel:
    names = traces[0].data.names
    shown = list(range(len(names))) if len(names) <= most else list(ranked[:most])
    rows, several = -np.arange(len(shown), dtype=float), len(traces) > 1
    marks = []
    for index, traced in enumerate(traces):
        marks += stems(
            traced.coefs[:, shown],
            rows + several * (0.17 - 0.34 * index),
            traced.penalty,
            sideways=True,
            size=9 if several else 12,
            symbol="square" if several and index == 0 else "circle",
            name=PENALTY_NAMES[traced.penalty].lower() * several,
            zero_name="zero",
            hover=[names[j] for j in shown],
        )
    if truth is not None:
        marks.append(dots(truth[shown], rows, "truth", 9, "x", name="truth"))
    return Panel(
        "At this λ" if len(shown) == len(names) else "Main features",
        "The standardized coefficients at the cursor. A ring marks an exact zero.",
        {**sizes, "title": "θ, standardized"},
        axis(
            "",
            rows[-1] - 0.6,
            0.6,
            showticklabels=False,
            showgrid=False,
            zeroline=False,
            side="right",
            rows=True,
        ),
        marks,
        tags=[Tag(names[j], float(row)) for j, row in zip(shown, rows, strict=True)],
        tall=True,
    )


def readouts(traced: Traced, named: bool = False) -> list[Text]:
    held: list[Text] = (
        [] if traced.held_out is None else [["held-out error ", Swept(traced.held_out)]]
    )
    if named:
        figure = held[0] if held else ["cross-validated error ", Swept(traced.cv.mean)]
        return [[f"{PENALTY_NAMES[traced.penalty]}: ", *figure]]
    return [nonzero_count(traced.coefs), ["cross-validated error ", Swept(traced.cv.mean)], *held]


def jumps(traced: Traced) -> dict[str, float]:
    return {"best": traced.cv.best_lam, "1 SE": traced.cv.one_se_lam}
