"""The penalized objective itself: its contours, and its surface."""

import numpy as np

from reglab.lessons.geometry.constraint import constraint_panel
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.plane_picture import budget_readout
from reglab.model.arrays import Array
from reglab.model.penalties import penalty_value
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, dots, joined, line, swept_xy
from reglab.scenes.scene import PAIR, Panel, Scene
from reglab.scenes.swept import Swept

_MESH = 12  # grid lines on each side of zero
_RINGS = {"show": True, "start": 0, "color": "paper", "highlight": False}


def draw(setup: Setup) -> Scene:
    picture, (solved,) = setup.picture, setup.solved
    bowl = picture.plane.bowl
    rises = np.trace(bowl.hessian) / 4 * (picture.frame.half * np.linspace(0.2, 1.4, 5)) ** 2
    rings = bowl.objective_contours(setup.strengths, solved.rho, solved.points, rises)
    contours = line(Swept(joined(rings[..., 0])), Swept(joined(rings[..., 1])), solved.penalty, 1.6)
    penalized = picture.panel(
        "With a penalty: contours of the cost J",
        "The contours of the loss plus the penalty, whose minimum is the same solution.",
        [contours, *picture.solution(solved)],
        picture.solution_label(solved, "minimum of J"),
        setup.handles,
    )
    return _scene(setup, [constraint_panel(setup, solved, "With a budget"), penalized], PAIR)


def draw_surface(setup: Setup) -> Scene:
    picture, (solved,) = setup.picture, setup.solved
    across, up = (_through_zero(*picture.frame.ends(which)) for which in (0, 1))
    mesh = np.stack(np.meshgrid(across, up), axis=-1)
    loss = picture.plane.bowl.value(mesh)
    penalty = setup.strengths[:, None, None] * penalty_value(mesh, solved.rho)
    lowest = picture.plane.bowl.value(solved.points) + setup.strengths * solved.budgets
    top = 1.2 * float(loss.max())

    def panel(title: str, heights: object, color: str, x: object, y: object, z: object) -> Panel:
        surface = {
            "type": "surface",
            "x": across,
            "y": up,
            "z": heights,
            "colorscale": [[0, color], [1, "grid"]],
            "cmin": 0,
            "cmax": top,
            "contours": {"z": {**_RINGS, "end": top, "size": top / 12}},
            "showscale": False,
            "hoverinfo": "skip",
        }
        minimum = {**dots(x, y, "ink", 6), "type": "scatter3d", "z": z, "hoverinfo": "skip"}
        return Panel(
            title,
            f"{title}, as a surface over the two coefficients, with a dot at its lowest point.",
            axis("θ₁", across[0], across[-1]),
            axis("θ₂", up[0], up[-1]),
            [surface, minimum],
            z=axis(" ", 0, top),
            tall=True,
        )

    bowl = picture.plane.bowl
    panels = [
        panel("Loss", loss, "none", bowl.centre[:1], bowl.centre[1:], [bowl.floor]),
        panel("+ penalty", Swept(penalty), solved.penalty, [0], [0], [0]),
        panel(
            "= cost J",
            Swept(loss + penalty),
            solved.penalty,
            *swept_xy(solved.points),
            Swept(lowest),
        ),
    ]
    return _scene(setup, panels, '"a b c" 1fr / 1fr 1fr 1fr')


def _scene(setup: Setup, panels: list[Panel], grid: str) -> Scene:
    (solved,) = setup.solved
    formula = objective(solved.penalty)
    return Scene(
        panels,
        grid,
        setup.sweeps,
        formula,
        [solved.readout(), budget_readout(solved)],
        facts=setup.facts,
    )


def _through_zero(low: float, high: float) -> Array:
    """A grid with a line at zero, where the lasso has its crease."""
    return np.concatenate([np.linspace(low, 0, _MESH + 1)[:-1], np.linspace(0, high, _MESH + 1)])
