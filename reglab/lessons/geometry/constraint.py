"""The hard constraint, and the map of where it gives zeros."""

from collections.abc import Callable

import numpy as np

from reglab.geometry.sparsity import zero_region
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane_picture import Solved, budget_readout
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
        [budget_readout(it, f"{PENALTY_NAMES[it.penalty].lower()} budget") for it in setup.solved],
        note=[f"Squared loss, {caption}."] if caption else [],
        facts=setup.facts,
    )


def constraint_panel(setup: Setup, solved: Solved, title: str = "") -> Panel:
    picture, name = setup.picture, PENALTY_NAMES[solved.penalty]
    trail = line(*swept_xy(solved.points, (), trail="lam"), solved.penalty, 2.2, "dot")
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


def _map_panel(setup: Setup, solved: Solved) -> Panel:
    picture, name = setup.picture, PENALTY_NAMES[solved.penalty]
    hessian, half = picture.plane.bowl.hessian, picture.frame.half
    marks, labels = [], []
    for zero in (0, 1):
        outline = zero_region(hessian, setup.strengths, solved.rho, zero, 3 * picture.frame.far)
        marks.append(shape(*swept_xy(outline), solved.penalty, 0.16, 1.5))
        # The name stands on the strip's centre line, on the side away from the usual data.
        ends = (outline[:, [0, 1]] + outline[:, [7, 6]]) / 2
        along = ends[:, 0] - ends[:, 1]
        along /= np.linalg.norm(along, axis=1, keepdims=True)
        inner = np.linalg.norm(ends[:, 1], axis=1, keepdims=True)
        place = ends[:, 1] + np.maximum(0.55 * half - inner, 0.22 * half) * along
        labels.append(
            Label(
                f"{theta(zero + 1)} = 0",
                *swept_xy(place),
                solved.penalty,
                "on" if solved.rho else "ne",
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
