"""A test set that has chosen λ reports too low an error."""

from dataclasses import replace

import numpy as np

from reglab.language import tr
from reglab.lessons.folds.experiments import TEST_SETS, Trials, score_on_test_sets
from reglab.lessons.folds.fitted import Fitted
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.coefficients import stems
from reglab.scenes.errors import followed
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, cursor, dots, joined, lam_axis, line
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Label, Mark, Panel, Scene
from reglab.scenes.swept import Swept, lam_sweep

_SHOWN = 12


def draw(values: Values) -> Scene:
    fitted = Fitted.of(values)
    lams = fitted.lams
    trials = score_on_test_sets(fitted.path, fitted.data, values.noise, values.tests, values.seed)
    # Each is a pair at each λ: the mean error that the test sets report, and the true error.
    fixed = np.column_stack([trials.measured.mean(axis=0), trials.true])
    chosen = np.array([trials.measured.min(axis=1).mean(), trials.true[trials.chosen].mean()])
    y = axis("", 0, max(2.5 * trials.true.min(), 1.2 * chosen[1]), means=tr("error"))
    averages = {"fixed": fixed, "chosen": np.tile(chosen, (len(lams), 1))}
    return Scene(
        [_sets_panel(values, lams, trials, y), _averages_panel(averages, y)],
        '"a b" 1fr / 3fr 2fr',
        [replace(lam_sweep(lams, 0.1), rate=10)],
        objective("ridge"),
        tables=fitted.table(),
        facts={"fixed": fixed, "chosen": chosen, "measured": trials.measured},
    )


def _sets_panel(values: Values, lams: Array, trials: Trials, y: Axis) -> Panel:
    curves, chosen = trials.measured[:_SHOWN], lams[trials.chosen[:_SHOWN]]
    across, name = joined([lams] * _SHOWN), tr("one test set")
    marks = [
        cursor(lams, y),
        line(across, joined(curves), "test/0.45", 1.2, name=name),
        *followed(lams, trials.true, "truth", dash="dash", name=tr("true error")),
        *part("chosen", dots(chosen, curves.min(axis=1), "test", 13, "star", name=tr("chosen λ"))),
    ]
    return Panel(
        tr("Test sets of {count} points").format(count=values.tests),
        tr("The error of the same fits on twelve test sets, against λ, around the true error."),
        lam_axis(lams),
        y,
        marks,
        scrub=Swept(lams),
        tall=True,
        id="sets",
    )


def _averages_panel(averages: dict[str, Array], y: Axis) -> Panel:
    marks: list[Mark] = []
    labels: list[Label] = []
    kinds = (-0.17, "test", "diamond", tr("reported")), (0.17, "truth", "circle", tr("true error"))
    for place, (name, pairs) in enumerate(averages.items()):
        for (shift, color, symbol, kind), errors in zip(kinds, pairs.T, strict=True):
            at, key = np.array([place + shift]), kind if place == 0 else ""
            stem = stems(errors[:, None], at, color, size=14, symbol=symbol, name=key, hover=kind)
            height = Swept(np.minimum(errors, 0.9 * y["range"][1]))
            marks += part(name, *stem)
            labels += part(
                name,
                Label(
                    Swept(np.char.mod("%.3g", errors)),
                    at,
                    height,
                    color,
                    "nw" if shift < 0 else "ne",
                ),
            )
    names = {"tickvals": [0, 1], "ticktext": [tr("fixed λ"), tr("chosen λ")]}
    return Panel(
        tr("Average of {count} test sets").format(count=TEST_SETS),
        tr("The reported and the true error, at a fixed λ and at the λ that each test set chose."),
        axis("", -0.5, 1.5, showgrid=False, zeroline=False, means=None, **names),
        y,
        marks,
        labels,
        id="averages",
    )
