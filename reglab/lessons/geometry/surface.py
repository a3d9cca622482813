"""Loss, penalty and their sum as surfaces that turn together.

Each is translucent wedges that run from its lowest point to its rim, over filled contours that
cover the places where a wedge folds behind itself. So nothing needs sorting by depth.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reglab.geometry.regions import directions
from reglab.language import tr
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane.picture import budget_readout
from reglab.model.arrays import Array
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, dots, line, shape
from reglab.scenes.parts import part
from reglab.scenes.scene import Label, Mark, Panel, Scene
from reglab.scenes.swept import Part, Swept

_SIZES = np.arange(1, 7) / 6  # of the contours, against the top one
_RAYS = 32
_FLOOR, _HEIGHT = -0.8, 1.7


@dataclass(frozen=True)
class _Box:
    """Scales θ and heights up to `top` into a cube round the origin, which the player turns."""

    middle: Array
    half: float
    top: float

    def place(self, points: Array, heights: Array) -> dict[str, Array | Swept]:
        x, y = np.moveaxis((points - self.middle) / self.half, -1, 0)
        z = _FLOOR + _HEIGHT * heights / self.top
        return {
            key: Swept(it) if it.ndim == 2 else it for key, it in zip("xyz", (x, y, z), strict=True)
        }


@dataclass(frozen=True)
class _Surface:
    """Arrays have a first axis for λ if the surface moves."""

    height: Callable[[Array], Array]
    lowest: Array  # one point
    contours: Array  # levels × points, from the lowest up


def draw(setup: Setup) -> Scene:
    (solved,), quadratic = setup.solved, setup.picture.plane.squared_loss
    centre, strengths = quadratic.centre, setup.strengths[:, None]
    reach = 1.5 * max(float(np.hypot(*centre)), 0.2 * setup.picture.frame.half)
    # The top contour of the loss reaches this far, however narrow it is.
    rises = np.linalg.eigvalsh(quadratic.hessian)[0] * (reach * _SIZES) ** 2 / 2

    def loss(points: Array) -> Array:
        return quadratic.value(points) - quadratic.minimum

    def penalty(points: Array) -> Array:
        return strengths * solved.penalty.value(points)

    top = float(loss(np.zeros(2)) + rises[-1])
    budgets = np.minimum(solved.penalty.terms(np.array(0.8 * reach)), top / strengths)
    rays = directions(_RAYS)
    rim = solved.penalty.radius(rays, budgets[:, 0])[:, :1]
    radii = solved.penalty.radius(rays, solved.penalty.terms(rim * _SIZES).ravel())
    regions = radii.reshape(len(rim), len(_SIZES), -1, 1) * rays
    (ellipses,) = quadratic.objective_contours(
        np.zeros(1), solved.penalty, centre[None], rises, _RAYS
    )
    rings = quadratic.objective_contours(
        setup.strengths, solved.penalty, solved.points, rises, _RAYS
    )
    ends = np.concatenate([it.reshape(-1, 2) for it in (ellipses, regions, rings)])
    box = _Box((ends.min(axis=0) + ends.max(axis=0)) / 2, np.ptp(ends, axis=0).max() / 2, top)
    cost = _Surface(lambda at: loss(at) + penalty(at), solved.points[:, None], rings)
    origin = np.zeros((len(rim), 1, 2))
    panels = [
        _panel("loss", tr("Loss"), "none", box, _Surface(loss, centre[None], ellipses)),
        _panel("penalty", tr("+ penalty"), solved.name, box, _Surface(penalty, origin, regions)),
        _panel("cost", tr("= cost J"), solved.name, box, cost),
    ]
    return Scene(
        panels,
        '"a b c" 1fr / 1fr 1fr 1fr',
        setup.sweeps,
        objective(solved.name),
        [[Part("coefficients", solved.readout())], [Part("budget", budget_readout(solved))]],
        note=setup.note,
        tables=setup.tables,
        facts=setup.facts,
    )


def _wedges(surface: _Surface) -> list[Array]:
    """Opposite wedges share an outline, and so a trace.

    One is reversed: otherwise their fills would cancel where one is seen through the other.
    """
    rim, lowest = surface.contours[..., -1, :, :], surface.lowest
    half, shares = rim.shape[-2] // 2, np.linspace(0, 1, 7)[:-1, None]

    def wedge(first: int) -> Array:
        edge = rim[..., first : first + 3, :]
        up, down = (lowest + shares * (edge[..., [k], :] - lowest) for k in (0, -1))
        return np.concatenate([up, edge, down[..., ::-1, :]], axis=-2)

    pairs = ((wedge(k), wedge(k + half)[..., ::-1, :]) for k in range(0, half, 2))
    return [np.concatenate(pair, axis=-2) for pair in pairs]


def _panel(id: str, title: str, color: str, box: _Box, surface: _Surface) -> Panel:
    def on_floor(mark: Mark, points: Array) -> Mark:
        return mark | box.place(points, np.zeros(points.shape[-2]))

    def raised(mark: Mark, points: Array) -> Mark:
        return mark | box.place(points, surface.height(points))

    (left, near), (right, far) = box.middle - box.half, box.middle + box.half
    floor = np.array([[left, near], [right, near], [right, far], [left, far], [left, near]])
    axes = np.array([[left, 0], [right, 0], [np.nan, np.nan], [0, near], [0, far]])
    contours, stem = np.moveaxis(surface.contours, -3, 0), surface.lowest.repeat(2, axis=-2)
    level = shape([], [], color, 0.07) | {"line": {"color": f"{color}/0.45", "width": 0.8}}
    rim = level | {"line": {"color": color, "width": 1.8}}
    marks = [
        on_floor(shape([], [], "faint", 0.1, 1), floor),
        on_floor(line([], [], "muted", 1.2), axes),
        *part(
            "contours", *(on_floor(line([], [], f"{color}/0.7", 1.2), it) for it in contours[1::2])
        ),
        *(raised(shape([], [], color, 0.2), it) for it in _wedges(surface)),
        *(raised(level, it) for it in contours[:-1]),
        raised(rim, contours[-1]),
        *part(
            "solution",
            line([], [], "ink", 2, "dot") | box.place(stem, surface.height(stem) * [0, 1]),
            on_floor(dots([], [], "ink", 8, hollow=True), surface.lowest),
            raised(dots([], [], "ink", 10), surface.lowest),
        ),
    ]
    names = [("θ₁", [right, 0], "e"), ("θ₂", [0, far], "ne")]
    labels = [Label(name, side=side, **on_floor({}, np.array([at]))) for name, at, side in names]
    hidden = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return Panel(
        title,
        tr("A surface over the two coefficients, with its contours and its minimum."),
        axis("", -1.35, 1.35, **hidden),
        axis("", -1.5, 1.5, **hidden),
        marks,
        labels,
        tall=True,
        equal="extend",
        id=id,
    )
