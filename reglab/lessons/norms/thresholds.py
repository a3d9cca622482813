"""What each penalty does to a single coefficient."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.lessons.norms.look import color_of, cost_formula, name_of
from reglab.lessons.norms.minima import prox, shrunk, threshold
from reglab.lessons.norms.region import LAM_ENDS
from reglab.lessons.norms.scripts import norm_recipe
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, dots, line
from reglab.scenes.parts import part
from reglab.scenes.scene import PAIR, Panel, Scene
from reglab.scenes.swept import Part, Swept, lam_grid, lam_sweep

_ROWS, _LEAST_SQUARES, _REACH = 400, 1.2, 2.5
_DATA = f"X = np.resize([1.0, -1.0], ({_ROWS}, 1))\ny = {_LEAST_SQUARES} * X[:, 0]"
_RULES = {
    0.0: ("hard", N_("Best subset: hard threshold")),
    1.0: ("soft", N_("Lasso: soft threshold")),
    2.0: ("proportional", N_("Ridge: a proportion")),
}


@dataclass(frozen=True)
class _Solved:
    lams: Array
    q: float

    @property
    def strengths(self) -> Array:
        return self.lams[:, None] / (2 * _ROWS)

    @property
    def thetas(self) -> Array:
        return prox(np.full_like(self.strengths, _LEAST_SQUARES), self.strengths, self.q)

    def cost(self, thetas: Array) -> Array:
        return _loss(thetas) + self.strengths * np.abs(thetas) ** self.q


def _loss(thetas: Array) -> Array:
    return (thetas - _LEAST_SQUARES) ** 2 / 2


def recipes(values: Values, at: Position) -> list[Recipe]:
    y = np.resize([_LEAST_SQUARES, -_LEAST_SQUARES], _ROWS)
    powers = list(_RULES) if values.view == "thresholds" else [values.q]
    return [norm_recipe(_DATA, y, ["x"], at["lam"], q) for q in powers]


def draw_one(values: Values) -> Scene:
    solved = _Solved(lam_grid(*LAM_ENDS, values.pins), values.q)
    panels = [_cost_panel(solved), _rule_panel(solved, "rule", tr("What the penalty keeps"))]
    return _scene([solved], panels, PAIR)


def draw_three(values: Values) -> Scene:
    solved = [_Solved(lam_grid(*LAM_ENDS, values.pins), q) for q in _RULES]
    panels = [_rule_panel(it, _RULES[it.q][0], tr(_RULES[it.q][1])) for it in solved]
    return _scene(solved, panels, '"a b c" 1fr / 1fr 1fr 1fr')


def _scene(solved: Sequence[_Solved], panels: Sequence[Panel], grid: str) -> Scene:
    columns = {name_of(it.q): Swept(np.pad(it.thetas, ((0, 0), (1, 0)))) for it in solved}
    return Scene(
        panels,
        grid,
        [lam_sweep(solved[0].lams, 398)],
        cost_formula(),
        [[Part("solution", [f"{name_of(it.q)}: θ = ", Swept(it.thetas)])] for it in solved],
        tables=coefficient_table(
            ["x"], {**columns, N_("Least squares"): np.array([0, _LEAST_SQUARES])}
        ),
    )


def _cost_panel(solved: _Solved) -> Panel:
    # The points crowd at zero, where the cost can have a sharp tip.
    across, color = 2 * (np.arange(-44, 71) / 70) ** 3, color_of(solved.q)
    lowest = Swept(solved.thetas), Swept(solved.cost(solved.thetas))
    return Panel(
        tr("The cost along one coefficient"),
        tr("The loss, and the cost J with its lowest point."),
        axis("θ", -0.45, 2),
        axis("", -0.04, 1.5, means=""),
        [
            *part("loss", line(across, _loss(across), "none", 2, "dot", tr("loss"))),
            line(across, Swept(np.minimum(solved.cost(across), 99)), color, 3.5, name=tr("cost J")),
            *part("solution", dots(*lowest, color, 13, hover=tr("solution"))),
        ],
        tall=True,
        id="cost",
    )


def _rule_panel(solved: _Solved, id: str, title: str) -> Panel:
    q, color, ends = solved.q, color_of(solved.q), [-_REACH, _REACH]
    edge = np.minimum(threshold(solved.strengths, q), 2 * _REACH)
    given = edge + _REACH * np.linspace(0, 1, 2 if q in _RULES else 40) ** 2
    kept, gap = shrunk(given, solved.strengths, q), np.full_like(edge, np.nan)
    x = np.hstack([-given[:, ::-1], gap, -edge, edge, gap, given])
    y = np.hstack([-kept[:, ::-1], gap, 0 * edge, 0 * edge, gap, kept])
    here = dots([_LEAST_SQUARES], Swept(solved.thetas), color, 13, hover=tr("solution"))
    return Panel(
        title,
        tr("The coefficient with the penalty, against the coefficient without it."),
        axis(tr("θ without a penalty"), *ends),
        axis(tr("θ with the penalty"), *ends),
        [
            line(ends, ends, "none", 1.5, "dot", hover=tr("No penalty")),
            line(Swept(x), Swept(y), color, 3.5, hover=name_of(q)),
            *part("solution", here),
        ],
        tall=True,
        id=id,
    )
