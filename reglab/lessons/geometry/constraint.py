"""The hard constraint, and the map of where it gives zeros."""

from collections.abc import Callable

import numpy as np

from reglab.geometry.sparsity import zero_region
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane.picture import Frame, Solved, budget_readout
from reglab.model.arrays import Array
from reglab.scenes.marks import PENALTY_NAMES, line, shape, swept_xy, theta
from reglab.scenes.scene import ONE, PAIR, Label, Panel, Scene
from reglab.scenes.swept import Swept


def draw(setup: Setup) -> Scene:
    return _side_by_side(setup, constraint_panel)


def draw_map(setup: Setup) -> Scene:
    return _side_by_side(setup, _map_panel)


def _side_by_side(setup: Setup, panel: Callable[[Setup, Solved], Panel]) -> Scene:
    several = len(setup.solved) > 1
    caption = setup.picture.plane.caption
    return Scene(
        [panel(setup, solved) for solved in setup.solved],
        PAIR if several else ONE,
        setup.sweeps,
        setup.constraint_formula,
        [budget_readout(it) for it in setup.solved],
        note=[f"Squared loss, {caption}."] if caption else [],
        tables=setup.tables,
        facts=setup.facts,
    )


def constraint_panel(setup: Setup, solved: Solved, title: str = "") -> Panel:
    picture, name = setup.picture, PENALTY_NAMES[solved.name]
    trail = line(*swept_xy(solved.points, (), trail="lam"), solved.name, 2.2, "dot")
    return picture.panel(
        [f"{title or name}: ", *solved.readout()],
        f"{name}: the region that the budget allows, the loss contour that touches it at the "
        "solution, and the trail that the solution has left since the least-squares point.",
        [
            *picture.backdrop(),
            *picture.constraint(solved, named=False),
            trail,
            *picture.solution(solved),
        ],
        picture.solution_label(solved),
        setup.handles,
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
    picture, name = setup.picture, PENALTY_NAMES[solved.name]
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
    verdict = Swept(np.array(["no zero", "one zero", "both zero"])[zeros])
    return picture.panel(
        [f"{name}: ", *solved.readout(), " (", verdict, ")"],
        f"{name}: shaded are the positions of the least-squares point that make a coefficient "
        "exactly zero at this λ. For ridge they are only two lines.",
        [*marks, line(*swept_xy(link), "muted", 1.5, "dot"), *picture.solution(solved)],
        [*picture.solution_label(solved), *labels],
        setup.handles,
    )
