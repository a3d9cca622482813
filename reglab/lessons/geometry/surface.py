"""Loss, penalty and their sum as surfaces that turn together."""

from dataclasses import dataclass

import numpy as np

from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane.picture import Frame, budget_readout
from reglab.model.arrays import Array
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, dots, joined, line, shape
from reglab.scenes.scene import Label, Mark, Panel, Scene
from reglab.scenes.swept import Swept

_MESH = 7  # grid lines on each side of zero
_FLOOR, _HEIGHT = -1.25, 2.3


@dataclass(frozen=True)
class _Box:
    """Scales θ and heights up to `top` into a cube round the origin, which the player turns."""

    frame: Frame
    top: float

    def place(self, mark: Mark, height: object) -> Mark:
        x, y = (
            (np.asarray(mark[key]) - self.frame.middle[j]) / self.frame.half
            for j, key in enumerate("xy")
        )
        z = np.minimum(_FLOOR + _HEIGHT * np.asarray(height) / self.top, 9)
        moving = {
            key: Swept(it) if it.ndim == 2 else it for key, it in zip("xyz", (x, y, z), strict=True)
        }
        return mark | moving


def draw(setup: Setup) -> Scene:
    picture, (solved,) = setup.picture, setup.solved
    quadratic = picture.plane.squared_loss
    mesh = np.stack(np.meshgrid(*(_through_zero(*picture.frame.ends(j)) for j in (0, 1))), axis=-1)
    loss = quadratic.value(mesh)
    penalty = setup.strengths[:, None, None] * solved.penalty.value(mesh)
    lowest = quadratic.value(solved.points) + setup.strengths * solved.budgets
    box = _Box(picture.frame, float(loss.max()))
    panels = [
        _panel("Loss", "none", box, mesh, loss, np.append(quadratic.centre, quadratic.minimum)),
        _panel("+ penalty", solved.name, box, mesh, penalty, np.zeros(3)),
        _panel(
            "= cost J",
            solved.name,
            box,
            mesh,
            loss + penalty,
            np.column_stack([solved.points, lowest]),
        ),
    ]
    return Scene(
        panels,
        '"a b c" 1fr / 1fr 1fr 1fr',
        setup.sweeps,
        objective(solved.name),
        [["minimum at ", *solved.readout()], budget_readout(solved)],
        tables=setup.tables,
        facts=setup.facts,
    )


def _panel(title: str, color: str, box: _Box, mesh: Array, heights: Array, lowest: Array) -> Panel:
    across, up = mesh[..., 0], mesh[..., 1]
    (left, right), (near, far) = box.frame.ends(0), box.frame.ends(1)
    x, y, z = (lowest[..., [k]] for k in range(3))
    floor = shape([left, right, right, left, left], [near, near, far, far, near], "faint", 0.1, 1)
    axes = line([left, right, np.nan, 0, 0], [0, 0, np.nan, near, far], "muted", 1.5)
    marks = [
        box.place(floor, np.zeros(5)),
        box.place(axes, np.zeros(5)),
        box.place(shape(_strips(across), _strips(up), color, 0.2), _strips(heights)),
        box.place(line(_wires(across), _wires(up), f"{color}/0.8", 1), _wires(heights)),
        box.place(line(x * [1, 1], y * [1, 1], "ink", 2, "dot"), z * [0, 1]),
        box.place(dots(x, y, "ink", 8, hollow=True), 0 * z),
        box.place(dots(x, y, "ink", 12), z),
    ]
    names = [("θ₁", [right], [0], "e"), ("θ₂", [0], [far], "ne")]
    labels = [
        Label(name, side=side, **box.place({"x": a, "y": b}, [0])) for name, a, b, side in names
    ]
    hidden = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return Panel(
        title,
        f"{title.lstrip('+= ')} as a surface over the two coefficients, with a dot at its lowest.",
        axis("", -1.5, 1.5, **hidden),
        axis("", -1.85, 1.85, **hidden),
        marks,
        labels,
        tall=True,
        equal="extend",
    )


def _through_zero(low: float, high: float) -> Array:
    """A grid with a line at zero, where the lasso has its crease."""
    return np.concatenate([np.linspace(low, 0, _MESH + 1)[:-1], np.linspace(0, high, _MESH + 1)])


def _wires(grid: Array) -> Array:
    return joined(np.concatenate([grid, np.swapaxes(grid, -1, -2)], axis=-2))


def _strips(grid: Array) -> Array:
    """The outline of the band between each two neighbouring rows."""
    return joined(np.concatenate([grid[..., :-1, :], grid[..., 1:, ::-1]], axis=-1))
