"""One method's walk, beside its cost and either the coefficients' paths or the fitted model."""

import numpy as np

from reglab.descent import Descents
from reglab.lessons.descent.outcomes import outcomes
from reglab.lessons.descent.runs import BOTH, STEP_NUMBERS, STEPS, Course, shortened, step_axis
from reglab.lessons.kit.plane.picture import budget_readout
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.classes import class_dots
from reglab.scenes.coefficients import paths_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, cursor, dots, lam_axis, line, span, swept_xy, theta
from reglab.scenes.scene import MAIN_AND_TWO, Panel, Scene, Tag
from reglab.scenes.swept import Swept, Text


def draw(values: Values) -> Scene:
    drawn_model = values.data in _MODEL_PANELS
    course = Course.of(values, values.penalty, about=80 if values.data == "curve" else 110)
    solved, runs = course.solved, course.run(values.method)
    if drawn_model:
        third = _MODEL_PANELS[values.data](course, course.points(runs))
    else:
        third = by_step_panel(course, runs) if values.penalty == "none" else by_lam_panel(course)
    x, y = swept_xy(course.points(runs), BOTH)
    readouts: list[Text] = [["now θ = (", x, ", ", y, ")"]]
    if course.plane.hides_intercept:
        readouts.append(["now θ₀ = ", Swept(runs.thetas[..., 0], BOTH)])
    if np.isfinite(solved.points).all():
        readouts.append(["exact ", *solved.readout()])
    if values.penalty != "none":
        readouts.append([*budget_readout(solved)])
    return Scene(
        [plane_panel(course, runs), cost_panel(course, runs), third],
        MAIN_AND_TWO,
        course.sweeps(),
        objective(values.penalty, course.plane.loss),
        readouts,
        note=course.note(Swept([it.sentence for it in outcomes(course, runs, values.method)])),
        tables=course.tables({"At this step": Swept(runs.thetas, BOTH)}),
        facts={
            "coef": solved.points,
            "walks": course.points(runs),
            "costs": runs.costs,
            "diverged": np.array([status == "diverged" for status in runs.statuses]),
        },
    )


def plane_panel(course: Course, runs: Descents, *more: dict[str, object]) -> Panel:
    picture, solved = course.picture, course.solved
    path, head = course.trail(runs, "ink")
    footprints = dots(path["x"], path["y"], "ink", 5)
    caption = course.plane.caption
    return picture.panel(
        f"Loss, {caption}" if caption else "Loss",
        "The plane of two coefficients, with the loss contours, the penalty's region, the exact "
        "solution where a contour touches it, and the path of descent from the start point.",
        [
            *picture.backdrop(),
            *picture.constraint(solved),
            path,
            footprints,
            *picture.solution(solved),
            head,
            *more,
        ],
        [*picture.solution_label(solved), course.start_label()],
        course.handles(),
    )


def cost_panel(course: Course, runs: Descents) -> Panel:
    lowest = course.lowest_costs
    # The frame suits the opening λ. A larger λ starts higher, and its curve comes in from above.
    opening = np.abs(course.solved.lams - course.sweeps()[-1].start).argmin()
    top = max(1.25 * runs.costs[opening, 0], 1.1 * np.nanmax([*lowest, 0]))
    y = axis("", *span(np.nanmin([*lowest, top]) if np.isfinite(lowest).any() else 0, top))
    costs = np.minimum(runs.costs, 50 * top)
    marks = [
        line(STEP_NUMBERS, Swept(costs), "faint/0.5", 1.5),
        line(Swept(STEP_NUMBERS, (), "step"), Swept(costs, trail="step"), "ink"),
        dots(Swept(STEP_NUMBERS, ("step",)), Swept(costs, BOTH), "ink"),
    ]
    if np.isfinite(lowest).all():
        level = Swept(np.column_stack([lowest, lowest]))
        marks.insert(0, line([0, STEPS], level, course.solved.name, 2, "dash", "exact minimum"))
    return Panel(
        ["Cost J = ", Swept(runs.costs, BOTH)],
        "The cost against the step, with its exact minimum as a dashed line.",
        step_axis(),
        y,
        marks,
        scrub=Swept(STEP_NUMBERS, ("step",)),
    )


def by_lam_panel(course: Course) -> Panel:
    solved, names = course.solved, course.plane.axis_titles
    y = axis("", *span(solved.points, 0))
    return paths_panel(
        "Exact solution as λ varies", solved.lams, solved.points, names, lam_axis(solved.lams), y
    )


def by_step_panel(course: Course, runs: Descents) -> Panel:
    """The coefficients of a run that has no λ."""
    points = np.clip(course.points(runs)[0], -course.picture.frame.far, course.picture.frame.far)
    y = axis(
        "",
        *span(course.start, np.nan_to_num(course.picture.lowest), course.picture.frame.target, 0),
    )
    return Panel(
        "Descent, step by step",
        "Each coefficient against the step.",
        step_axis(),
        y,
        [
            *(line(STEP_NUMBERS, points[:, j], f"series{j}") for j in (0, 1)),
            cursor(STEP_NUMBERS, y, "step"),
        ],
        tags=[
            Tag(theta(c), float(points[-1, j]), f"series{j}")
            for j, c in enumerate(course.plane.columns)
        ],
        scrub=Swept(STEP_NUMBERS, ("step",)),
    )


def _fit_panel(course: Course, points: Array) -> Panel:
    plane, solved = course.plane, course.solved
    x = plane.X[:, 0]
    across = np.linspace(x.min(), x.max(), 2 if plane.columns[0] == 0 else 21)
    terms = across ** np.array(plane.columns)[:, None]
    marks = [
        dots(x, plane.y, "train", 7),
        line(across, course.picture.lowest @ terms, "none", 1.5, "dot", "least squares"),
        line(across, Swept(solved.points @ terms), solved.name, 3, "dash", "solution"),
        line(across, Swept(shortened(points, 1e3) @ terms, BOTH), "ink", name="now"),
    ]
    description = "The data, with the model at this step and at the exact solution."
    return Panel(
        "Fit",
        description,
        axis("x", *span(x, pad=0.03)),
        axis("", *span(plane.y, 0, pad=0.15)),
        marks,
    )


def _boundary_panel(course: Course, points: Array) -> Panel:
    """The lines where the probability is 10%, 50% and 90%."""
    sizes = np.linalg.norm(points, axis=-1)[..., None, None]
    normal = points[..., None, :] / np.maximum(sizes, 1e-300)
    along = normal[..., ::-1] * [1, -1] * np.array([[-9], [9], [np.nan]])
    offset = normal * np.minimum(np.log(9) / np.maximum(sizes, 1e-300), 99)
    margins = np.concatenate([along + offset, along - offset], axis=-2)
    marks = [
        *class_dots(course.plane.X, course.plane.y),
        line(*swept_xy(margins, BOTH), "muted", 1.5, "dash", "10% and 90%"),
        line(*swept_xy(along, BOTH), "ink", name="50%"),
    ]
    description = "The two classes, with the decision boundary at this step."
    return Panel("Logistic fit", description, axis("x₁", -2.2, 2.2), axis("x₂", -1.8, 1.8), marks)


_MODEL_PANELS = {
    "curve": _fit_panel,
    "line": _fit_panel,
    "blobs": _boundary_panel,
    "separable": _boundary_panel,
}
