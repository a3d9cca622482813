"""The panels that follow one λ cursor: cross-validation, and the coefficients there."""

from collections.abc import Sequence

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.off_axis import off_axis_labels
from reglab.lessons.paths.traced import Traced
from reglab.model.arrays import Array
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.errors import followed
from reglab.scenes.marks import PENALTY_NAMES, axis, cursor, dots, joined, line, span
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Label, Panel, Tag
from reglab.scenes.swept import Part, Swept, Text, phrase

MOST_STEMS = 12
_BARS = 40  # error bars; more would merge into a band
_ERRORS = {"squared": N_("Mean squared error"), "logistic": N_("Log-loss")}


def size_axis(traces: Sequence[Traced], truth: Array | None = None) -> Axis:
    """With many features the barely penalized end is wild, and is left to run out of the frame."""
    few = len(traces[0].data.names) <= MOST_STEMS
    calm = traces[0].path.lams >= (0 if few else min(it.cv.best_lam for it in traces) / 10)
    ends = span(0, *(it.coefs[calm] for it in traces), 0 if truth is None else truth)
    return axis("", *ends, means="θ")


def error_axis(traces: Sequence[Traced]) -> Axis:
    """From the lowest error to a little above that of the flat model, where the choice is made."""
    lows = [(it.cv.mean - it.cv.se).min() for it in traces]
    highs = [max((it.cv.mean + it.cv.se)[-1], 1.3 * it.cv.mean.min()) for it in traces]
    held = [it.held_out.min() for it in traces if it.held_out is not None]
    return axis("", *span(lows, highs, held or lows), means=tr(_ERRORS[traces[0].data.loss]))


def validation_panel(
    traced: Traced, places: Array, x: Axis, y: Axis, above: Panel, named: bool = False
) -> Panel:
    """Lined up under the paths panel `above`. With `named`, the title says which penalty."""
    cv, color = traced.cv, traced.penalty
    bars = slice(None, None, max(len(places) // _BARS, 1))
    across = joined(np.column_stack([places, places])[bars])
    ends = joined(np.column_stack([cv.mean - cv.se, cv.mean + cv.se])[bars])
    limit = np.full(len(places), (cv.mean + cv.se)[cv.lams == cv.best_lam][0])
    marks = [
        *part("se", line(across, ends, f"{color}/0.4", 1.5, hover=tr("± 1 standard error (SE)"))),
        *part("limit", line(places, limit, "ink", 1.5, "dot", hover=tr("lowest error + 1 SE"))),
        cursor(places, y),
        *part("cv", *followed(places, cv.mean, color, name=tr("cross-validation"))),
    ]
    if traced.held_out is not None:
        marks += part("test", line(places, traced.held_out, "test", 2, "dash", tr("test")))
    labels = []
    for id, name, lam, symbol, side in (
        ("best", tr("best"), cv.best_lam, "star", "nw"),
        ("one_se", tr("1 SE"), cv.one_se_lam, "diamond", "n"),
    ):
        point = places[cv.lams == lam], cv.mean[cv.lams == lam]
        # Both are among the chosen λ that `hide=best` withholds.
        marks += part("best", *part(id, dots(*point, "ink", 12, symbol, hover=name)))
        labels += part("best", *part(id, Label(name, *point, "ink", side)))
    penalty = tr(PENALTY_NAMES[color])
    return Panel(
        tr("{penalty}: error").format(penalty=penalty) if named else tr(_ERRORS[traced.data.loss]),
        tr("The cross-validation error at each λ, with bars of one standard error."),
        x,
        {**y, "side": above.y["side"]},
        marks,
        labels,
        gutter=[tag.text for tag in above.tags],
        scrub=Swept(places),
        id="errors",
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
    marks, labels, listed = [], [], [names[j] for j in shown]
    for index, traced in enumerate(traces):
        coefs, places = traced.coefs[:, shown], rows + several * (0.17 - 0.34 * index)
        marks += stems(
            coefs,
            places,
            traced.penalty,
            sideways=True,
            size=9 if several else 12,
            symbol="square" if several and index == 0 else "circle",
            name=tr(PENALTY_NAMES[traced.penalty]) * several,
            zero_name="" if several else tr("exactly 0"),
            hover=listed,
        )
        labels += off_axis_labels(coefs, places, sizes, "ink", sideways=True)
    if truth is not None:
        hover = [tr("true value for {name}").format(name=name) for name in listed]
        beside = rows + 0.27 * (not several) * (truth[shown] == 0)  # clear of the rings
        crosses = dots(truth[shown], beside, "truth", 9, "x", name=tr("true value"), hover=hover)
        marks += part("truth", crosses)
    title = tr("Coefficients") if len(shown) == len(names) else tr("Main coefficients")
    return Panel(
        "θ" if several and len(shown) == len(names) else title,  # The legend needs the room.
        tr("The standardized coefficients at this λ. A ring marks an exact zero."),
        {**sizes, "title": tr("θ, standardized")},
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
        labels,
        tags=[Tag(names[j], float(row)) for j, row in zip(shown, rows, strict=True)],
        tall=True,
        id="coefficients",
    )


def readouts(traced: Traced, named: bool = False) -> list[Text]:
    """With `named`, only the penalty's name and its most telling error."""
    errors = {"cv": phrase(tr("cross-validation error {error}"), error=Swept(traced.cv.mean))}
    if traced.held_out is not None:
        errors["test"] = phrase(tr("test error {error}"), error=Swept(traced.held_out))
    if named:
        id, text = errors.popitem()
        return [[Part(id, [f"{tr(PENALTY_NAMES[traced.penalty])} · ", *text])]]
    texts = {"count": nonzero_count(traced.coefs), **errors}
    return [[Part(id, text)] for id, text in texts.items()]


def jumps(traced: Traced) -> dict[str, float]:
    return {tr("best"): traced.cv.best_lam, tr("1 SE"): traced.cv.one_se_lam}
