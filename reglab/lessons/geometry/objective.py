"""The penalized objective's own contours, beside the hard constraint."""

import numpy as np

from reglab.lessons.geometry.constraint import constraint_panel
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane.picture import budget_readout
from reglab.scenes.formulas import objective
from reglab.scenes.marks import joined, line
from reglab.scenes.scene import PAIR, Scene
from reglab.scenes.swept import Swept


def draw(setup: Setup) -> Scene:
    picture, (solved,) = setup.picture, setup.solved
    loss = picture.plane.squared_loss
    rises = np.trace(loss.hessian) / 4 * (picture.frame.half * np.linspace(0.2, 1.4, 5)) ** 2
    rings = loss.objective_contours(setup.strengths, solved.penalty, solved.points, rises)
    contours = line(Swept(joined(rings[..., 0])), Swept(joined(rings[..., 1])), solved.name, 1.6)
    penalized = picture.panel(
        "With a penalty: contours of the cost J",
        "The contours of the loss plus the penalty, whose minimum is the same solution.",
        [contours, *picture.solution(solved)],
        picture.solution_label(solved, "minimum of J"),
        setup.handles,
    )
    return Scene(
        [constraint_panel(setup, solved, "With a budget"), penalized],
        PAIR,
        setup.sweeps,
        objective(solved.name),
        [budget_readout(solved)],
        tables=setup.tables,
        facts=setup.facts,
    )
