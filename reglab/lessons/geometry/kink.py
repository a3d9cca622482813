"""The one-dimensional reason: loss plus penalty along a single coefficient."""

from dataclasses import replace

import numpy as np

from reglab.data.generators import correlated_pair
from reglab.language import tr
from reglab.lessons.geometry.setup import Setup
from reglab.lessons.kit.plane.picture import Solved
from reglab.lessons.kit.plane.problems import generated_plane
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.formulas import either
from reglab.scenes.marks import PENALTY_NAMES, axis, dots, line
from reglab.scenes.parts import part
from reglab.scenes.scene import Label, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, phrase


def setup(values: Values) -> Setup:
    """The same least-squares point with uncorrelated features, so that θ₂ stands alone."""
    centre = tuple(round(float(c), 4) for c in Setup.of(values).picture.lowest)
    return Setup.of(values, generated_plane(correlated_pair, centre, 0.0, 1.0))


def draw(original: Setup) -> Scene:
    alone = setup(original.values)
    best = float(alone.picture.lowest[1])
    reach = max(2.2 * abs(best), 0.05)
    lowest = phrase(tr("least squares θ₂ = {value}"), value=Swept(best, ()))
    curves = [_cost_panel(alone, solved, best, reach) for solved in alone.solved]
    grid = '"a b c" 1fr / 1fr 1fr 1fr' if len(curves) == 2 else '"a b" 1fr / 1fr 1fr'
    return Scene(
        [*curves, _rule_panel(alone, best, reach)],
        grid,
        [replace(sweep, start=_opening(alone, best)) for sweep in alone.sweeps],
        either([it.name for it in alone.solved]),
        [[Part("lowest", lowest)], *_threshold(alone)],
        note=[Part("data", [tr("This is θ₂ alone, as it is when the features are uncorrelated.")])],
        tables=alone.tables,
        facts=alone.facts,
    )


def _threshold(alone: Setup) -> list[Text]:
    kink = alone.solved[-1].penalty.kink
    name = "λ/2m" if kink == 1 else "λρ/2m"
    text = phrase(
        tr("zero up to {formula} = {value}"), formula=name, value=Swept(alone.strengths * kink)
    )
    return [[Part("threshold", text)]] if kink else []


def _opening(alone: Setup, best: float) -> float:
    """The first λ at which the lasso is well into zero."""
    return float(alone.lams[np.abs(alone.strengths - 1.25 * abs(best)).argmin()])


def _cost_panel(alone: Setup, solved: Solved, best: float, reach: float) -> Panel:
    thetas = reach * np.arange(-40, 41) / 40

    def parts(at: Array) -> tuple[Array, Array]:
        return (at - best) ** 2 / 2, alone.strengths[:, None] * solved.penalty.terms(at)

    loss, penalty = parts(thetas)
    minimum, color, name = solved.points[:, 1:], solved.name, tr(PENALTY_NAMES[solved.name])
    top = 0.75 * reach**2
    lowest = Swept(minimum), Swept(np.add(*parts(minimum)))
    marks = [
        *part("loss", line(thetas, loss, "none", 2, "dot", tr("loss"))),
        *part(
            "penalty",
            line(thetas, Swept(np.minimum(penalty, 99 * top)), color, 2, "dash", tr("penalty")),
        ),
        *part(
            "total",
            line(
                thetas, Swept(np.minimum(loss + penalty, 99 * top)), color, 3.5, name=tr("cost J")
            ),
        ),
        *part("solution", dots(*lowest, color, 13, hover=tr("solution"))),
    ]
    return Panel(
        [name, Part("coefficients", [": θ₂ = ", Swept(minimum)])],
        tr("{penalty}: the loss, the penalty and their sum along one coefficient.").format(
            penalty=name
        ),
        axis("θ₂", -reach, reach),
        axis("", -0.04 * top, top, means=tr("value")),
        marks,
        tall=True,
        id=solved.name,
    )


def _rule_panel(alone: Setup, best: float, reach: float) -> Panel:
    marks, labels = [line([-reach, reach], [-reach, reach], "none", 1.5, "dot")], []
    names = {"ridge": tr("proportional"), "lasso": tr("soft threshold")}
    for solved in alone.solved:
        threshold = alone.strengths[:, None] * solved.penalty.kink
        given = np.clip(threshold * [0, -1, 1, 0] + [-reach, 0, 0, reach], -reach, reach)
        shrunk = solved.penalty.prox(given, alone.strengths[:, None])
        marks += [
            line(Swept(given), Swept(shrunk), solved.name, 3.5),
            *part("solution", dots([best], Swept(solved.points[:, 1]), solved.name, 13)),
        ]
        name = names.get(solved.name, tr("both at once"))
        end, side = (3, "nw") if solved.name == "ridge" else (1, "ne")
        labels.append(Label(name, Swept(given[:, end]), Swept(shrunk[:, end]), solved.name, side))
    return Panel(
        tr("θ₂ after the penalty"),
        tr(
            "The penalized coefficient against the least-squares one: a line through zero for "
            "ridge, and for the lasso a flat stretch at zero."
        ),
        axis(tr("least-squares θ₂"), -reach, reach),
        axis("", -reach, reach, means="θ₂"),
        marks,
        labels,
        tall=True,
        id="rule",
    )
