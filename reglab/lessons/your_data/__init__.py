"""A visitor's table: paths, cross-validation, coefficients and held-out predictions, live on λ."""

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.common import UPLOAD, mix_setting, penalty_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Values
from reglab.lessons.paths import panels
from reglab.lessons.paths.traced import Traced, trace
from reglab.model.progress import between
from reglab.scenes.coefficients import by_importance, paths_panel
from reglab.scenes.errors import predicted_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import PENALTY_NAMES, axis, lam_axis, shape
from reglab.scenes.scene import Label, Panel, Scene
from reglab.scenes.swept import Swept, lam_sweep
from reglab.study.grids import tuning_grid, unit_free

_MOST_DOTS = 300


def draw(values: Values) -> Scene:
    data = values.upload
    assert data is not None
    rho, _ = unit_free(data, values.penalty, values.mix)
    finding, rest = between(values.progress, 0, 0.9), between(values.progress, 0.9, 1)
    lams = tuning_grid(data, values.penalty, values.mix, values.pins, finding)
    traced = trace(data, values.penalty, lams, rho, rest)
    ranked = by_importance(traced.coefs[lams >= traced.cv.best_lam / 3])
    sizes = panels.size_axis([traced])
    title = tr("{penalty} paths (standardized θ)").format(penalty=tr(PENALTY_NAMES[values.penalty]))
    paths = paths_panel(
        title, lams, traced.coefs, data.names, lam_axis(lams, ""), sizes, ranked, tall=True
    )
    return Scene(
        [
            paths,
            panels.validation_panel(
                traced, lams, lam_axis(lams), panels.error_axis([traced]), paths
            ),
            panels.coefficients_panel([traced], ranked, sizes, most=8),
            _confusion_panel(traced) if data.loss == "logistic" else _predicted_panel(traced),
        ],
        '"a c" 5fr "b d" 4fr / 2fr 1fr',
        [lam_sweep(lams, traced.cv.best_lam, panels.jumps(traced))],
        objective(values.penalty, data.loss),
        panels.readouts(traced),
        note=_note(traced, values.mix, rho),
        facts={"coef": traced.coefs},
    )


def _note(traced: Traced, mix: float, rho: float) -> list[str]:
    if traced.cv.best_lam == traced.cv.lams[0]:
        return [tr("The best λ is the smallest one tried: a penalty does not help these rows.")]
    if rho == mix:
        return []
    note = tr("The mix is for the standardized target. In the target's own unit, ρ = {rho:.9g}.")
    return [note.format(rho=rho)]


def _predicted_panel(traced: Traced) -> Panel:
    actual = traced.data.y_test[:_MOST_DOTS]
    predicted = traced.path.scores(traced.data.X_test[:_MOST_DOTS])
    some = tr("Test rows")
    if len(traced.data.y_test) > _MOST_DOTS:
        some = tr("{count} of the test rows").format(count=_MOST_DOTS)
    return predicted_panel(some, actual, predicted)


def _confusion_panel(traced: Traced) -> Panel:
    actual = traced.data.y_test == 1
    predicted = traced.path.scores(traced.data.X_test) > 0
    square = 0.47 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    marks, labels = [], []
    for was, said in np.ndindex(2, 2):
        counts = ((actual == was) & (predicted == said)).sum(axis=1)
        opacity = 0.3 if was == said else 0.07
        marks.append(shape(was + square[0], said + square[1], "faint", opacity))
        labels.append(Label(Swept(counts.astype(str)), [was], [said], "ink", "on"))
    words = [tr("no"), tr("yes")]
    ticks = {"tickvals": [0, 1], "ticktext": words, "showgrid": False, "zeroline": False}
    question = tr("actually “{name}”?").format(name=str(traced.data.positive)[:16])
    return Panel(
        [tr("Test accuracy") + " ", Swept((predicted == actual).mean(axis=1))],
        tr("The confusion matrix on the test rows: counts of predicted against actual classes."),
        axis(question, -0.5, 1.5, **ticks),
        axis(tr("predicted"), -0.5, 1.5, **ticks),
        marks,
        labels,
    )


LESSON = Lesson(
    slug="your_data",
    title=N_("Your data"),
    lede=lambda values: tr("From a spreadsheet to a chosen model."),
    settings=[
        Choice("data", "Data", UPLOAD, {UPLOAD: "Your table"}, when=lambda values: False),
        # Each model opens at its own best λ, because their scales differ.
        penalty_setting("lasso", resets=("lam",)),
        mix_setting(primary=True, resets=("lam",)),
    ],
    draw=draw,
    recipes=lambda values, at: [],
)
