"""The region Σ|θ|^q ≤ t on the θ plane, with the global solution at each λ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reglab.data.generators import correlated_pair
from reglab.language import N_, tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.plane.picture import Frame, PlanePicture, Solved, budget_readout
from reglab.lessons.kit.plane.problems import Plane, generated_plane
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.lessons.norms.look import color_of, cost_formula, name_of
from reglab.lessons.norms.minima import global_minima, penalty, region_edges
from reglab.lessons.norms.scripts import norm_recipe
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, cursor, dots, lam_axis, line, span, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Handles, Panel, Scene, Tag
from reglab.scenes.swept import Part, Swept, Text, lam_grid, lam_sweep, phrase

LAM_ENDS = 3, 3000
_FRAME = Frame(np.array([0.25, 0.1]), 1.4)
_KEPT = 0.9  # of the larger coefficient, in the challenge


def seeded_centre(values: Values) -> tuple[float, float]:
    """A least-squares point with one large and one small coefficient."""
    if not values.seed:
        return 1.2, 0.5
    large, share = np.random.default_rng(values.seed).uniform([0.9, 0.22], [1.45, 0.4]).tolist()
    return round(large, 2), round(large * share, 2)


def _plane(values: Values) -> Plane:
    return generated_plane(correlated_pair, values.centre, values.correlation, 1.0)


def recipes(values: Values, at: Position) -> list[Recipe]:
    plane = _plane(values)
    return [norm_recipe(plane.source, plane.y, plane.names, at["lam"], values.q)]


@dataclass(frozen=True)
class _GloballySolved(Solved):
    """The solutions under Σ|θ|^q. The name is that of their colour."""

    q: float

    @cached_property
    def thetas(self) -> Array:
        strengths = self.lams / (2 * len(self.plane.y))
        return np.pad(global_minima(self.plane.squared_loss, strengths, self.q), ((0, 0), (1, 0)))

    @property
    def budgets(self) -> Array:
        return penalty(self.points, self.q)

    def region(self, far: float) -> Array:
        return region_edges(self.budgets, self.q)


def draw(values: Values) -> Scene:
    plane, lams, q = _plane(values), lam_grid(*LAM_ENDS, values.pins), values.q
    solved = _GloballySolved(plane, color_of(q), 0.0, lams, q)
    x, y = (Swept(it, ()) for it in values.centre)
    lowest = phrase(tr("least squares: θ₁ = {x}, θ₂ = {y}"), x=x, y=y)
    columns = {name_of(q): Swept(solved.thetas), N_("Least squares"): np.append(0, values.centre)}
    return Scene(
        [_plane_panel(solved, values), _penalty_panel(q), _paths_panel(lams, solved.points, q)],
        MAIN_AND_TWO,
        [lam_sweep(lams, 224)],
        cost_formula(),
        [[Part("lowest", lowest)], [Part("budget", budget_readout(solved))]],
        tables=coefficient_table(plane.names, columns),
        facts={"coef": solved.points},
    )


def _plane_panel(solved: _GloballySolved, values: Values) -> Panel:
    picture = PlanePicture(solved.plane, _FRAME.holding(np.vstack([values.centre, solved.points])))
    return picture.panel(
        [name_of(solved.q), Part("solution", [": ", *solved.readout()])],
        tr(
            "The region that the budget allows, the lowest loss contour that reaches it, and the "
            "solution where the two touch."
        ),
        [*picture.backdrop(), *picture.constraint(solved, named=False), *picture.solution(solved)],
        picture.solution_label(solved),
        Handles("centre", tr("Least-squares point"), [list(values.centre)]),
    )


def _penalty_panel(q: float) -> Panel:
    across = 1.4 * np.linspace(-1, 1, 121) ** 3
    kinds = {
        (False, True): tr("A corner at zero, and not convex"),
        (True, True): tr("A corner at zero, and convex"),
        (True, False): tr("No corner, and convex"),
    }
    return Panel(
        [Part("verdict", [kinds[q >= 1, q <= 1]])],
        tr("The penalty on one coefficient, with a straight line between two of its points."),
        axis("θ", -1.4, 1.4),
        axis(tr("Penalty"), -0.08, 1.6),
        [
            line(across, np.abs(across) ** q, color_of(q), 3.5, hover=name_of(q)),
            *part(
                "chord",
                line([0, 1], [0, 1], "ink", 1.8, "dash", hover=tr("straight line")),
                dots([0, 1], [0, 1], "ink", 8, hover=None),
            ),
        ],
        id="penalty",
    )


def _paths_panel(lams: Array, points: Array, q: float) -> Panel:
    # Below q = 1 the solution jumps whenever a sign changes, and no line may bridge a jump.
    jumps = np.flatnonzero(np.diff(np.sign(points), axis=0).any(axis=1) & (q < 1)) + 1
    across, heights = np.insert(lams, jumps, lams[jumps]), np.insert(points, jumps, np.nan, axis=0)
    y, color = axis("", *span(points, [0, 1.3]), means="θ", side="right"), color_of(q)
    names = [theta(1), theta(2)]
    return Panel(
        tr("The solution at each λ"),
        tr("The two coefficients against λ. A gap in a line is a jump."),
        lam_axis(lams),
        y,
        [
            cursor(lams, y),
            line(across, heights[:, 0], color, hover=names[0]),
            line(across, heights[:, 1], color, dash="dot", hover=names[1]),
            dots(Swept(np.column_stack([lams, lams])), Swept(points), color, 10, hover=names),
        ],
        tags=[Tag(name, float(at), color) for name, at in zip(names, points[0], strict=True)],
        scrub=Swept(lams),
        id="paths",
    )


def challenge(values: Values, scene: Scene) -> Text:
    sizes, points = np.abs(values.centre), np.abs(scene.facts["coef"])
    small, large = np.argsort(sizes)
    removed = points[:, small] == 0
    passed = removed & (points[:, large] >= _KEPT * sizes[large])
    hints = [
        (values.q > 1, tr("This penalty has no corner, so no λ gives an exact zero. Change q.")),
        (
            not passed.any(),
            tr("At this q, every λ that gives a zero shrinks the large coefficient too much."),
        ),
        (~removed, tr("The small coefficient is not zero yet. The penalty is too weak.")),
        (True, tr("The large coefficient has shrunk too much. The penalty is too strong.")),
    ]
    right = tr("The small coefficient is exactly zero, and the large one has hardly shrunk.")
    return verdict(passed, right, hints)
