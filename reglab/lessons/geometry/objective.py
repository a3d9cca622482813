"""The penalized objective's own contours, beside the hard constraint."""

import numpy as np

from reglab.language import tr
from reglab.lessons.geometry.constraint import constraint_panel
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane.picture import budget_readout
from reglab.scenes.formulas import objective
from reglab.scenes.marks import joined, line
from reglab.scenes.parts import part
from reglab.scenes.scene import PAIR, Scene
from reglab.scenes.swept import Part, Swept


def draw(setup: Setup) -> Scene:
    picture, (solved,) = setup.picture, setup.solved
    loss = picture.plane.squared_loss
    rises = np.trace(loss.hessian) / 4 * (picture.frame.half * np.linspace(0.2, 1.4, 5)) ** 2
    rings = loss.objective_contours(setup.strengths, solved.penalty, solved.points, rises)
    x, y = (Swept(joined(rings[..., j])) for j in (0, 1))
    contours = line(x, y, solved.name, 1.6, hover=tr("same cost J"))
    penalized = picture.panel(
        tr("With a penalty: contours of the cost J"),
        tr("The contours of the loss plus the penalty, whose minimum is the same solution."),
        [*part("contours", contours), *picture.solution(solved)],
        picture.solution_label(solved, tr("minimum of J")),
        setup.handles,
        id="cost",
    )
    scene = Scene(
        [constraint_panel(setup, solved, tr("With a budget")), penalized],
        PAIR,
        setup.sweeps,
        objective(solved.name),
        [[Part("budget", budget_readout(solved))]],
        note=setup.note,
        tables=setup.tables,
        facts=setup.facts,
    )
    return setup.with_fit(scene)
