"""Thirty features: the errors against the step of descent, beside those against ridge's λ."""

from dataclasses import replace

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.settings import Values
from reglab.lessons.weight_decay.problem import BY_STEP, EARLY, STEP_NUMBERS, Problem, step_axis
from reglab.model.arrays import Array
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, dots, lam_axis
from reglab.scenes.parts import part
from reglab.scenes.scene import PAIR, Axis, Label, Panel, Scene
from reglab.scenes.swept import Swept


def draw(values: Values) -> Scene:
    problem = Problem.of(values)
    lams, steps = problem.sweeps(25.1, 100)
    by_step, by_lam = map(problem.validation_error, (problem.descent, problem.ridge))
    y = axis(tr("mean squared error"), 0, np.ceil(2.2 * max(by_step.max(), by_lam.max())) / 2)

    def panel(id: str, title: str, over: str, places: Array, coefs: Array, x: Axis) -> Panel:
        training, validation = problem.training_error(coefs), problem.validation_error(coefs)
        best = [validation.argmin()]
        lowest = places[best], validation[best]
        return Panel(
            title,
            tr("The error on the training and the validation rows, against {across}.").format(
                across=x["title"]
            ),
            x,
            y,
            [
                cursor(places, y, over),
                *part(
                    "train",
                    *followed(places, training, "train", over, dash="dot", name=tr("training")),
                ),
                *part(
                    "validation",
                    *followed(places, validation, "validation", over, name=tr("validation")),
                ),
                *part("best", dots(*lowest, "validation", 16, "star", hover=tr("best"))),
            ],
            part("best", Label(tr("best"), *lowest, "validation", "s")),
            scrub=Swept(places, (over,)),
            id=id,
        )

    return Scene(
        [
            panel(
                "steps",
                tr("Gradient descent with no penalty"),
                "step",
                STEP_NUMBERS,
                problem.descent,
                step_axis(),
            ),
            panel("errors", tr("Ridge"), "lam", lams.values, problem.ridge, lam_axis(lams.values)),
        ],
        PAIR,
        [
            replace(it, jumps={tr("best"): float(it.values[errors.argmin()])})
            for it, errors in ((steps, by_step), (lams, by_lam))
        ],
        tr(r"More steps act like a smaller $\lambda$."),
        [
            problem.readout("descent", tr(EARLY), Swept(problem.descent, BY_STEP)),
            problem.readout("ridge", tr("ridge"), Swept(problem.ridge)),
        ],
        tables=problem.tables({N_("Early stopping"): Swept(problem.descent, BY_STEP)}),
        facts={"shares": problem.ridge_shares},
    )
