"""One method's walk, beside its cost and either the coefficients' paths or the fitted model."""

import numpy as np

from reglab.descent import Descents
from reglab.language import tr
from reglab.lessons.descent.outcomes import outcomes
from reglab.lessons.descent.runs import AT_THIS_STEP, BOTH, STEP_NUMBERS, STEPS, Course, step_axis
from reglab.lessons.kit.plane.fits import beside
from reglab.lessons.kit.plane.picture import budget_readout
from reglab.lessons.kit.settings import Values
from reglab.scenes.coefficients import paths_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, cursor, dots, lam_axis, line, span, swept_xy, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Panel, Scene, Tag
from reglab.scenes.swept import Part, Swept, phrase


def draw(values: Values) -> Scene:
    course = Course.of(values, values.penalty, about=40 if values.fit else 80)
    solved, runs = course.solved, course.run(values.method)
    fits = course.fit_panels(runs.thetas) if values.fit else []
    if len(fits) == 1:
        third = fits.pop()
    else:
        third = by_step_panel(course, runs) if values.penalty == "none" else by_lam_panel(course)
    x, y = swept_xy(course.points(runs), BOTH)
    readouts = [Part("coefficients", phrase(tr("now θ = ({x}, {y})"), x=x, y=y))]
    if course.plane.hides_intercept:
        intercept = phrase(tr("now θ₀ = {value}"), value=Swept(runs.thetas[..., 0], BOTH))
        readouts.append(Part("coefficients", intercept))
    if np.isfinite(solved.points).all():
        x, y = swept_xy(solved.points)
        readouts.append(Part("exact", phrase(tr("exact θ = ({x}, {y})"), x=x, y=y)))
    if values.penalty != "none":
        readouts.append(Part("budget", budget_readout(solved)))
    scene = Scene(
        [plane_panel(course, runs), cost_panel(course, runs), third],
        MAIN_AND_TWO,
        course.sweeps(),
        objective(values.penalty, course.plane.loss),
        [[it] for it in readouts],
        note=course.note(Swept([it.sentence for it in outcomes(course, runs, values.method)])),
        tables=course.tables({AT_THIS_STEP: Swept(runs.thetas, BOTH)}),
        facts={
            "coef": solved.points,
            "walks": course.points(runs),
            "costs": runs.costs,
            "diverged": np.array([status == "diverged" for status in runs.statuses]),
        },
    )
    return beside(scene, fits)


def plane_panel(course: Course, runs: Descents, *more: dict[str, object]) -> Panel:
    picture, solved = course.picture, course.solved
    path, head = course.trail(runs, "ink")
    footprints = part("path", dots(path["x"], path["y"], "ink", 5, hover=path["hover"]))
    caption = course.plane.caption
    return picture.panel(
        tr("Loss, {data}").format(data=caption) if caption else tr("Loss"),
        tr(
            "The plane of two coefficients, with the loss contours, the penalty's region, the "
            "exact solution where a contour touches it, and the path of descent."
        ),
        [
            *picture.backdrop(),
            *picture.constraint(solved),
            path,
            *footprints,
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
    y = axis(
        "", *span(np.nanmin([*lowest, top]) if np.isfinite(lowest).any() else 0, top), means="J"
    )
    costs, name = np.minimum(runs.costs, 50 * top), tr("descent")
    marks = [
        line(STEP_NUMBERS, Swept(costs), "faint/0.5", 1.5, hover=name),
        line(Swept(STEP_NUMBERS, (), "step"), Swept(costs, trail="step"), "ink", hover=name),
        dots(Swept(STEP_NUMBERS, ("step",)), Swept(costs, BOTH), "ink", hover=name),
    ]
    if np.isfinite(lowest).all():
        level = Swept(np.column_stack([lowest, lowest]))
        least = line([0, STEPS], level, course.solved.name, 2, "dash", tr("exact minimum"))
        marks = [*part("minimum", least), *marks]
    return Panel(
        phrase(tr("Cost J = {cost}"), cost=Swept(runs.costs, BOTH)),
        tr("The cost against the step, with its exact minimum as a dashed line."),
        step_axis(),
        y,
        marks,
        scrub=Swept(STEP_NUMBERS, ("step",)),
        id="cost",
    )


def by_lam_panel(course: Course) -> Panel:
    solved, names = course.solved, course.plane.axis_titles
    y = axis("", *span(solved.points, 0), means="θ")
    return paths_panel(
        tr("Exact solution as λ varies"),
        solved.lams,
        solved.points,
        names,
        lam_axis(solved.lams),
        y,
    )


def by_step_panel(course: Course, runs: Descents) -> Panel:
    """The coefficients of a run that has no λ."""
    points = np.clip(course.points(runs)[0], -course.picture.frame.far, course.picture.frame.far)
    y = axis(
        "",
        *span(course.start, np.nan_to_num(course.picture.lowest), course.picture.frame.target, 0),
        means="θ",
    )
    return Panel(
        tr("Descent, step by step"),
        tr("Each coefficient against the step."),
        step_axis(),
        y,
        [
            *(
                line(STEP_NUMBERS, points[:, j], f"series{j}", hover=name)
                for j, name in enumerate(course.plane.axis_titles)
            ),
            cursor(STEP_NUMBERS, y, "step"),
        ],
        tags=[
            Tag(theta(c), float(points[-1, j]), f"series{j}")
            for j, c in enumerate(course.plane.columns)
        ],
        scrub=Swept(STEP_NUMBERS, ("step",)),
        id="steps",
    )
