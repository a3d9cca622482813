"""Several methods from one start, with each one's gap to the exact optimum."""

import numpy as np

from reglab.descent import METHODS
from reglab.language import tr
from reglab.lessons.descent.outcomes import outcomes, race_warnings
from reglab.lessons.descent.runs import BOTH, STEP_NUMBERS, Course, method_name, step_axis
from reglab.lessons.kit.lesson import LessonError
from reglab.lessons.kit.settings import Values
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, cursor, line, log_axis, series, theta
from reglab.scenes.scene import MAIN_AND_TWO, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, phrase

_FLOOR = 1e-12  # Gaps below this are rounding.
_SERIES = (3, 2, 4, 5, 6, 9)  # none that could be taken for ridge or lasso
_DASHES = ("solid", "dash", "dot", "dashdot", "solid", "dot")


def draw(values: Values) -> Scene:
    if not values.methods:
        raise LessonError(tr("Choose at least one method for the race, under More."))
    course = Course.of(values, values.penalty, about=40 if len(values.methods) < 5 else 20)
    picture, solved = course.picture, course.solved
    separable = not np.isfinite(course.lowest_costs).all()
    lowest = np.nan_to_num(course.lowest_costs)[:, None]
    watched = int(np.abs(np.nan_to_num(picture.lowest)).argmin())
    reach = picture.frame.half * (1 if separable else 0.2)
    gap_axis, zoom_axis = (
        log_axis("", _FLOOR / 3, 10, means=tr("value")),
        axis("", -reach, reach, means=tr("value")),
    )
    walks, gaps, zooms, facts = [], [], [], {"coef": solved.points}
    readouts: list[Text] = []
    ends, columns = {}, {}
    steps = Swept(STEP_NUMBERS, (), "step")
    name, scrub = theta(course.plane.columns[watched]), Swept(STEP_NUMBERS, ("step",))
    for method in values.methods:
        runs, index = course.run(method), list(METHODS).index(method)
        color, dash = series(_SERIES[index % len(_SERIES)]), _DASHES[index % len(_DASHES)]
        label = tr(method_name(method))
        gap = np.clip(runs.costs - lowest, _FLOOR, 1e9)
        coefficient = course.points(runs)[..., watched]
        miss = np.clip(
            coefficient - np.nan_to_num(solved.points[:, [watched]]), -99 * reach, 99 * reach
        )
        walks += course.trail(runs, color, label, dash)
        gaps.append(line(steps, Swept(gap, trail="step"), color, 2.2, dash, hover=label))
        zooms.append(line(steps, Swept(miss, trail="step"), color, 2.2, dash, hover=label))
        readouts.append([Part("coefficients", [f"{label}: {name} = ", Swept(coefficient, BOTH)])])
        ends[method] = outcomes(course, runs, method)
        columns[method_name(method)] = Swept(runs.thetas, BOTH)
        facts |= {method: coefficient, f"{method}_gap": gap}
    exact = Swept(solved.points[:, watched])
    plane = picture.panel(
        tr("Loss"),
        tr("Each method's path over the loss contours."),
        [
            *picture.backdrop(),
            *picture.constraint(solved, named=False),
            *picture.solution(solved),
            *walks,
        ],
        [*picture.solution_label(solved), course.start_label()],
        course.handles(),
    )
    gap_panel = Panel(
        tr("Cost J, which has no minimum here")
        if separable
        else tr("Cost above the exact minimum"),
        tr("Each method's cost above the minimum against the step, on a log scale."),
        step_axis(),
        gap_axis,
        [*gaps, cursor(STEP_NUMBERS, gap_axis, "step")],
        scrub=scrub,
        id="cost",
    )
    zoom_panel = Panel(
        name
        if separable
        else phrase(tr("{theta} minus its exact value, {exact}"), theta=name, exact=exact),
        tr("A close view of each method's {theta} against the step.").format(theta=name),
        step_axis(),
        zoom_axis,
        [*zooms, cursor(STEP_NUMBERS, zoom_axis, "step")],
        scrub=scrub,
        id="zoom",
    )
    return Scene(
        [plane, gap_panel, zoom_panel],
        MAIN_AND_TWO,
        course.sweeps(),
        objective(values.penalty, course.plane.loss),
        readouts,
        note=course.note(Swept(race_warnings(ends))),
        tables=course.tables(columns),
        facts=facts,
    )
