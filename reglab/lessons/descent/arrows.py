"""The current step taken apart: the loss's gradient step, and the penalty's correction."""

import numpy as np

from reglab.descent import Descents, negative_gradients
from reglab.language import tr
from reglab.lessons.descent.outcomes import outcomes
from reglab.lessons.descent.runs import AT_THIS_STEP, BOTH, Course
from reglab.lessons.descent.walk import cost_panel, plane_panel
from reglab.lessons.kit.plane.fits import beside
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.marks import arrow, axis, dots, line, swept_xy, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Label, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text

# The methods whose step is a step on the loss followed by a correction.
SHOWN_METHODS = ("gradient", "proximal", "projected")

_DATA_STEP = r"\theta_j-\alpha\frac{1}{m}\sum_i(h(x_i)-y_i)x_{ij}"
_DATA_TERM = _DATA_STEP.removeprefix(r"\theta_j")
_GRADIENT_RULES = {
    "none": _DATA_STEP,
    "ridge": rf"\theta_j\left(1-\frac{{\alpha\lambda}}{{m}}\right){_DATA_TERM}",
    "lasso": rf"{_DATA_STEP}-\frac{{\alpha\lambda}}{{2m}}\mathrm{{sign}}(\theta_j)",
    "elastic_net": rf"\theta_j\left(1-\frac{{\alpha\lambda(1-\rho)}}{{m}}\right){_DATA_TERM}"
    r"-\frac{\alpha\lambda\rho}{2m}\mathrm{sign}(\theta_j)",
}
_RULES = {
    "proximal": rf"\mathrm{{soft}}({_DATA_STEP},\frac{{\alpha\lambda\rho}}{{2m}})"
    r"/(1+\frac{\alpha\lambda(1-\rho)}{m})",
    "projected": rf"\mathrm{{project}}({_DATA_STEP})",
}


def draw(values: Values) -> Scene:
    course = Course.of(values, values.penalty, about=20)
    solved, runs = course.solved, course.run(values.method)
    here, (by_data, after) = course.points(runs), _next_steps(course, runs)
    arrows = [arrow(here, here + by_data, BOTH, "train")]
    if values.penalty != "none":
        arrows.append(arrow(here, after - by_data, BOTH, values.penalty))
    rule = _GRADIENT_RULES[values.penalty]
    rule = rule if values.penalty == "none" else _RULES.get(values.method, rule)
    numbers = [*_factors(course), *(_update(course, j, here, by_data, after) for j in (0, 1))]
    scene = Scene(
        [
            plane_panel(course, runs, *part("arrows", *arrows)),
            _magnified(values.penalty, by_data, after - here),
            cost_panel(course, runs),
        ],
        MAIN_AND_TWO,
        course.sweeps(step=1),
        rf"\theta_j\leftarrow {rule}",
        [[Part("update", text)] for text in numbers],
        note=course.note(Swept([it.warning for it in outcomes(course, runs, values.method)])),
        tables=course.tables({AT_THIS_STEP: Swept(runs.thetas, BOTH)}),
        facts={"coef": solved.points, "walks": here, "by_data": by_data, "after": after},
    )
    return beside(scene, course.fit_panels(runs.thetas) if values.fit else [])


def _next_steps(course: Course, runs: Descents) -> tuple[Array, Array]:
    """The loss's step at each point of the runs, and where the rule on screen leads from there.

    That is the run's next point, except after its end, where the run is held still.
    """
    plane, solved, values = course.plane, course.solved, course.values
    slopes = negative_gradients(
        plane.X, plane.y, runs.thetas, solved.lams, values.penalty, values.mix, **plane.options
    )
    by_data, by_penalty = (values.rate * slope[..., plane.columns] for slope in slopes)
    after = course.points(runs) + by_data
    if values.method == "gradient" or values.penalty == "none":
        return by_data, after + by_penalty
    penalized = after[..., int(plane.banded) :]  # a view, through which `after` is changed
    if values.method == "proximal":
        strengths = values.rate * solved.lams / (2 * len(plane.y))
        penalized[:] = solved.penalty.prox(penalized, strengths[:, None, None])
    else:
        rows, budgets = np.concatenate(penalized), solved.budgets.repeat(after.shape[1])
        penalized[:] = solved.penalty.project(rows, budgets).reshape(penalized.shape)
    return by_data, after


def _magnified(penalty: str, by_data: Array, step: Array) -> Panel:
    corners = np.stack([np.zeros_like(step), by_data, step, step - by_data], axis=-2)
    corners -= (corners.max(axis=-2, keepdims=True) + corners.min(axis=-2, keepdims=True)) / 2
    corners /= np.maximum(np.abs(corners).max(axis=(-2, -1), keepdims=True), 1e-12)
    start, data_tip, end, penalty_tip = np.moveaxis(corners, -2, 0)
    marks = [
        line(*swept_xy(corners[..., 1:, :], BOTH), "faint", 1, hover=None),
        line(*swept_xy(corners[..., ::2, :], BOTH), "ink", 2, "dot", tr("their sum, the step")),
        arrow(start, data_tip, BOTH, "train"),
    ]
    labels = [Label(tr("data"), *swept_xy(data_tip, BOTH), "train", "e")]
    if penalty != "none":
        marks.append(arrow(start, penalty_tip, BOTH, penalty))
        labels.append(Label(tr("penalty"), *swept_xy(penalty_tip, BOTH), penalty, "w"))
    marks.append(dots(*swept_xy(end, BOTH), "ink", hollow=True, hover=tr("next point")))
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return Panel(
        tr("Magnified"),
        tr(
            "The current step as the sum of two arrows, one from the data and one from the penalty."
        ),
        axis("", -1.7, 1.7, **bare),  # with room for a label beyond each tip
        axis("", -1.2, 1.2, **bare),
        marks,
        labels,
        equal="extend",
        id="step",
    )


def _strengths(course: Course) -> tuple[Array, Array]:
    """αλρ/2m and αλ(1−ρ)/m at each λ."""
    scaled = course.values.rate * course.solved.lams / (2 * len(course.plane.y))
    return scaled * course.solved.penalty.kink, scaled * course.solved.penalty.curvatures[1]


def _factors(course: Course) -> list[Text]:
    if course.values.method != "gradient" or course.solved.name in ("none", "lasso"):
        return []
    name = "1 − αλ/m" if course.solved.name == "ridge" else "1 − αλ(1−ρ)/m"
    return [[f"{name} = ", Swept(1 - _strengths(course)[1])]]


def _update(course: Course, j: int, here: Array, by_data: Array, after: Array) -> Text:
    """One coefficient's update rule, with its numbers."""
    method, penalty = course.values.method, course.solved.name
    threshold, decay = _strengths(course)
    now = Swept(here[..., j], BOTH)
    data_term: Text = [*_term(by_data[..., j]), f" ({tr('data')})"]
    rule: Text
    if penalty == "none" or (j == 0 and course.plane.banded):
        rule = [now, *data_term]
    elif method == "projected":
        rule = ["project(", now, *data_term, ")"]
    elif method == "proximal":
        rule = ["soft(", now, *data_term, ", ", Swept(threshold), ") / ", Swept(1 + decay)]
    else:
        shrunk: Text = [] if penalty == "lasso" else [" × ", Swept(1 - decay)]
        l1_term = [] if penalty == "ridge" else _term(-threshold[:, None] * np.sign(here[..., j]))
        rule = [now, *shrunk, *data_term, *l1_term]
    return [f"{theta(course.plane.columns[j])} ← ", *rule, " = ", Swept(after[..., j], BOTH)]


def _term(values: Array) -> list[str | Swept]:
    return [Swept(np.where(values < 0, " − ", " + "), BOTH), Swept(np.abs(values), BOTH)]
