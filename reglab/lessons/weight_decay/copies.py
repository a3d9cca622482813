"""Input noise and dropout: each step adds a changed copy of the data to an unpenalized fit."""

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.settings import Values
from reglab.lessons.weight_decay.perturbation import fits_to_copies, with_dropout, with_noise
from reglab.lessons.weight_decay.pictures import data_panel, plane_panel
from reglab.lessons.weight_decay.problem import BY_STEP, STEP_NUMBERS, STEPS, Problem, step_axis
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, cursor, dots, line, swept_xy
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Label, Panel, Scene
from reglab.scenes.swept import Part, Swept, phrase

PERTURBATIONS = {"noise": with_noise, "dropout": with_dropout}
_BOTH = ("lam", "step")
_FIT = N_("fit to the copies")


def draw(values: Values) -> Scene:
    problem = Problem.of(values)
    lams, m = problem.lams, len(problem.y)
    copies = PERTURBATIONS[values.view](problem.X, lams[:, None, None, None], STEPS, values.seed)
    # At step 0 there is no copy yet, and the fit is to the data itself.
    fits = np.insert(fits_to_copies(copies, problem.y), 0, problem.least_squares, axis=1)
    if values.view == "noise":
        formula = tr(r"Input noise of variance $v$ acts like ridge with $\lambda=mv$.")
        strength = phrase(tr("noise variance v = {variance}"), variance=Swept(lams / m))
    else:
        formula = tr(r"Dropout that keeps a share $p$ acts like ridge with $\lambda=m(1-p)/p$.")
        strength = phrase(tr("share of inputs kept p = {share}"), share=Swept(m / (m + lams)))
    count = phrase(tr("copies of the data: {count}"), count=Swept(np.arange(STEPS + 1), BY_STEP))
    return Scene(
        [_plane(problem, fits), _data(problem, copies[:, 0]), _distances(problem, fits)],
        MAIN_AND_TWO,
        problem.sweeps(10, STEPS),
        formula,
        [[Part("strength", strength)], [Part("fit", count)]],
        tables=problem.tables({N_("Fit to the copies"): Swept(fits, _BOTH)}),
        facts={"shares": problem.ridge_shares},
    )


def _plane(problem: Problem, fits: Array) -> Panel:
    trail, here = swept_xy(fits, trail="step"), swept_xy(fits, _BOTH)
    marks = (
        line(*trail, "ink/0.6", 1.5, hover=None),
        dots(*here, "ink", 9, "square", hover=tr(_FIT)),
    )
    description = tr(
        "The loss contours, the ridge solution, and the least-squares fit to more and more "
        "changed copies of the data."
    )
    labels = part("fit", Label(tr(_FIT), *here, side="e"))
    return plane_panel(problem, description, part("fit", *marks), labels)


def _data(problem: Problem, first: Array) -> Panel:
    copy = dots(*swept_xy(first), "muted", 7, "square", hollow=True, name=tr("the first copy"))
    description = tr("The two marks of each student, and one randomly changed copy of them.")
    return data_panel(problem, description, part("copy", copy))


def _distances(problem: Problem, fits: Array) -> Panel:
    distances = np.linalg.norm(fits - problem.ridge[:, None], axis=-1)
    y = axis("", 0, 0.3, means=tr("distance"))
    return Panel(
        tr("Distance from the ridge solution"),
        tr("The distance from the fit to the ridge solution, against the number of copies."),
        step_axis(),
        y,
        [
            cursor(STEP_NUMBERS, y, "step"),
            *part(
                "fit",
                line(STEP_NUMBERS, Swept(distances), "ink", 2, hover=tr(_FIT)),
                dots(Swept(STEP_NUMBERS, BY_STEP), Swept(distances, _BOTH), "ink", hover=tr(_FIT)),
            ),
        ],
        scrub=Swept(STEP_NUMBERS, BY_STEP),
        id="distance",
    )
