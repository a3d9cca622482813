"""The hard constraint, and the map of where it gives zeros."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from reglab.geometry.sparsity import zero_region
from reglab.language import tr
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane.picture import Frame, Solved, budget_readout
from reglab.model.arrays import Array
from reglab.scenes.marks import PENALTY_NAMES, dots, line, shape, swept_xy, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import ONE, PAIR, Label, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, phrase


def draw(setup: Setup) -> Scene:
    return _side_by_side(setup, constraint_panel)


def draw_map(setup: Setup) -> Scene:
    return _side_by_side(setup, _map_panel)


def _side_by_side(setup: Setup, panel: Callable[[Setup, Solved], Panel]) -> Scene:
    panels, budgets = [panel(setup, it) for it in setup.solved], [""]
    if len(panels) > 1:
        panels = [
            replace(panel, id=it.name) for panel, it in zip(panels, setup.solved, strict=True)
        ]
        budgets = [tr("ridge budget t = {budget}"), tr("lasso budget t = {budget}")]
    scene = Scene(
        panels,
        PAIR if len(panels) > 1 else ONE,
        setup.sweeps,
        setup.constraint_formula,
        [
            [Part("budget", text)]
            for text in map(budget_readout, setup.solved, budgets, strict=True)
        ],
        note=setup.note,
        tables=setup.tables,
        facts=setup.facts,
    )
    return setup.with_fit(scene)


def _title(name: str, solved: Solved) -> Text:
    return [name, Part("coefficients", [": ", *solved.readout()])]


def constraint_panel(setup: Setup, solved: Solved, title: str = "") -> Panel:
    picture, name = setup.picture, tr(PENALTY_NAMES[solved.name])
    trail = line(*swept_xy(solved.points, (), trail="lam"), solved.name, 2.2, "dot")
    panel = picture.panel(
        _title(title or name, solved),
        tr(
            "{penalty}: the region that the budget allows, the loss contour that touches it at the "
            "solution, and the solutions for smaller λ."
        ).format(penalty=name),
        [
            *picture.backdrop(),
            *picture.constraint(solved, named=False),
            *part("trail", trail),
            *picture.solution(solved),
        ],
        picture.solution_label(solved),
        setup.handles,
    )
    return _with_guess(panel, setup) if setup.values.guess else panel


def _with_guess(panel: Panel, setup: Setup) -> Panel:
    """The reader's own point, with its loss and the contour through it."""
    point = np.array([setup.values.guess])
    x, y, loss = (Swept(it, ()) for it in (*point.T, setup.picture.plane.loss_at(point)))
    title = phrase(tr("θ₁ = {first}, θ₂ = {second}, loss = {loss}"), first=x, second=y, loss=loss)
    (ring,) = setup.picture.contours_through(point)
    contour = line(ring[:, 0], ring[:, 1], "ink", 2, hover=tr("same loss"))
    marks = [*part("contours", contour), dots(x, y, "ink", 11, hover=tr("Your point"))]
    return replace(
        panel,
        title=[Part("guess", title)],
        marks=[*panel.marks, *part("guess", *marks)],
        labels=[*panel.labels, *part("guess", Label(tr("Your point"), x, y))],
    )


def _name_places(outlines: Array, frame: Frame) -> Array:
    """For each λ, a place in view on the centre line of a strip."""
    outer, inner = np.moveaxis(outlines[:, [0, 1]] + outlines[:, [7, 6]], 1, 0) / 2
    along = (outer - inner) / np.linalg.norm(outer - inner, axis=1, keepdims=True)
    gap = 0.55 * frame.half - np.linalg.norm(inner, axis=1, keepdims=True)
    arm = inner + np.maximum(gap, 0.22 * frame.half) * along
    # First the arm away from the usual data, then the other, then the stretch that joins them.
    shares = np.append(np.geomspace(1, 1e-3, 40), 0)
    places = np.stack([arm, -arm, *(share * inner for share in shares)], axis=1)
    return np.asarray(places[np.arange(len(places)), frame.holds(places, 0.12).argmax(axis=1)])


def _map_panel(setup: Setup, solved: Solved) -> Panel:
    picture, name = setup.picture, tr(PENALTY_NAMES[solved.name])
    hessian = picture.plane.squared_loss.hessian
    marks, labels = [], []
    for zero in (0, 1):
        outline = zero_region(hessian, setup.strengths, solved.penalty, zero, 3 * picture.frame.far)
        marks.append(shape(*swept_xy(outline), solved.name, 0.16, 1.5))
        labels.append(
            Label(
                f"{theta(zero + 1)} = 0",
                *swept_xy(_name_places(outline, picture.frame)),
                solved.name,
                "on" if solved.penalty.kink else "ne",
            )
        )
    link = np.stack([np.broadcast_to(picture.lowest, solved.points.shape), solved.points], axis=1)
    zeros = np.count_nonzero(solved.points == 0, axis=1)
    verdict = Swept(np.array([tr("no zero"), tr("one zero"), tr("both zero")])[zeros])
    return picture.panel(
        [*_title(name, solved), Part("verdict", [" (", verdict, ")"])],
        tr(
            "{penalty}: shaded are the positions of the least-squares point that make a "
            "coefficient exactly zero at this λ. For ridge they are only two lines."
        ).format(penalty=name),
        [
            *part("strips", *marks),
            *part("solution", line(*swept_xy(link), "muted", 1.5, "dot", hover=None)),
            *picture.solution(solved),
        ],
        [*picture.solution_label(solved), *part("strips", *labels)],
        setup.handles,
    )
