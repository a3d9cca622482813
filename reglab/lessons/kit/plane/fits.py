"""The data, with the model that a point of the θ plane stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.plane.picture import PlanePicture, Solved
from reglab.lessons.kit.plane.problems import Plane
from reglab.lessons.kit.settings import Flag
from reglab.model.arrays import Array
from reglab.scenes.classes import class_dots
from reglab.scenes.marks import PENALTY_NAMES, axis, dots, line, span, swept_xy, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import Mark, Panel, Scene
from reglab.scenes.swept import Swept

_MOST_DOTS = 450


@dataclass(frozen=True)
class Fit:
    """A model to draw. `thetas` has the intercept first, and runs along the sweeps in `over`."""

    thetas: Array
    over: tuple[str, ...]
    color: str
    name: str
    part: str
    dash: str = "solid"

    @classmethod
    def of(cls, solved: Solved, dash: str = "solid") -> Fit:
        name = tr(PENALTY_NAMES[solved.name])
        return cls(solved.thetas, ("lam",), solved.name, name, "solution", dash)

    def line(self, across: Array, terms: Array) -> Mark:
        # A diverging run is scaled back, which leaves it far out of view and keeps its roots.
        size = np.maximum(np.abs(self.thetas).max(axis=-1, keepdims=True) / 1e6, 1)
        heights = Swept(self.thetas / size @ terms, self.over)
        return part(self.part, line(across, heights, self.color, 2.5, self.dash, self.name))[0]


def fit_setting(default: Any = False, **more: Any) -> Flag:
    return Flag("fit", N_("Show the fit"), default, **more)


def fit_panels(picture: PlanePicture, fits: Sequence[Fit]) -> list[Panel]:
    """One panel, or one for each of two features. Of logistic fits, only the last is drawn."""
    plane = picture.plane
    if plane.loss == "logistic":
        return [_boundary_panel(plane, fits[-1])]
    lowest = plane.optima([0.0], "none", 0.0)[0]
    fits = [Fit(lowest, (), "none", tr("least squares"), "lowest", "dot"), *fits]
    if plane.polynomial:
        return [_curve_panel(plane, fits)]
    return [_feature_panel(plane, fits, j, lowest) for j in (1, 2)]


def beside(scene: Scene, panels: Sequence[Panel]) -> Scene:
    """The Scene with these panels stacked in a new column, after its tall and its other panels."""
    if not panels:
        return scene
    tall = sum(panel.tall for panel in scene.panels)
    letters = iter("abcdefghi")
    counts = [*[1] * tall, len(scene.panels) - tall, len(panels)]
    columns = [[next(letters) for _ in range(count)] for count in counts if count]
    rows = (" ".join(column[row] for column in columns) for row in (0, -1))
    widths = ["3fr"] * tall + ["2fr"] * (len(columns) - tall)
    grid = " ".join([*(f'"{row}" 1fr' for row in rows), "/", *widths])
    return replace(scene, panels=[*scene.panels, *panels], grid=grid)


def _data_dots(x: Array, y: Array) -> list[Mark]:
    rows = slice(None, None, -(-len(y) // _MOST_DOTS))
    color, size = ("train", 7) if len(y) < 100 else ("train/0.45", 4)
    return part("train", dots(x[rows], y[rows], color, size))


def _curve_panel(plane: Plane, fits: Sequence[Fit]) -> Panel:
    x, degree = plane.X[:, 0], plane.X.shape[1]

    def curve(fit: Fit) -> Mark:
        # A curve for every λ and every step makes most of a Scene's size.
        count = 2 if degree == 1 else 15 if fit.thetas.size > 1000 else 41
        across = np.linspace(x.min(), x.max(), count)
        return fit.line(across, across ** np.arange(degree + 1)[:, None])

    return Panel(
        tr("Fit"),
        tr("The data, with the curve that each marked point of the plane stands for."),
        axis("x", *span(x, pad=0.03)),
        axis("y", *span(plane.y, 0, pad=0.15)),
        [*_data_dots(x, plane.y), *map(curve, fits)],
        id="fit",
    )


def _feature_panel(plane: Plane, fits: Sequence[Fit], j: int, lowest: Array) -> Panel:
    """A partial residual plot: the least-squares line fits these dots, and its slope is θⱼ."""
    x, name, other = plane.X[:, j - 1], plane.names[j - 1], plane.names[2 - j]
    y = plane.y - lowest[3 - j] * plane.X[:, 2 - j]
    across = np.array([x.min(), x.max()])
    lines = [fit.line(across, np.eye(3)[:, [j]] * across) for fit in fits]
    # The two panels share the first one's legend.
    lines = [it if j == 1 else it | {"name": "", "hover": it["name"]} for it in lines]
    return Panel(
        tr("The slope is {theta}").format(theta=theta(j)),
        tr(
            "The target against {feature}, after the least-squares effect of {other} is taken "
            "away. Each line's slope is a coefficient."
        ).format(feature=name, other=other),
        axis(name, *span(x, pad=0.03)),
        axis(tr("y, adjusted for {feature}").format(feature=other), *span(y, 0)),
        [*_data_dots(x, y), *lines],
        id="fit" if j == 1 else "fit2",
    )


def _boundary_panel(plane: Plane, fit: Fit) -> Panel:
    """The lines where the probability is 10%, 50% and 90%."""
    far = 4 * np.abs(plane.X).max()
    sizes = np.maximum(np.linalg.norm(fit.thetas[..., 1:], axis=-1), 1e-300)[..., None, None]
    normal = fit.thetas[..., None, 1:] / sizes
    along = normal[..., ::-1] * [1, -1] * np.array([[-far], [far]])

    def where(score: float) -> Array:
        offset = np.clip((score - fit.thetas[..., None, :1]) / sizes, -far, far)
        return np.asarray(along + normal * offset)

    # The stretch that joins the two outer lines is out of view.
    outer = np.concatenate([where(-np.log(9)), where(np.log(9))[..., ::-1, :]], axis=-2)
    lines = [
        line(*swept_xy(outer, fit.over), "muted", 1.5, "dash", tr("10% and 90%")),
        line(*swept_xy(where(0), fit.over), fit.color, name="50%"),
    ]
    return Panel(
        tr("Logistic fit"),
        tr("The two classes, with the lines where the predicted probability is 10%, 50% and 90%."),
        axis(plane.names[0], *span(plane.X[:, 0])),
        axis(plane.names[1], *span(plane.X[:, 1])),
        [*part("train", *class_dots(plane.X, plane.y)), *part(fit.part, *lines)],
        id="fit",
    )
