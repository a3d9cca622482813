"""Thirty features: the share that each of three methods keeps of every principal direction."""

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.settings import Values
from reglab.lessons.weight_decay.problem import BY_STEP, EARLY, RIDGE_SHARE, Problem, share_axis
from reglab.scenes.marks import axis, dots, line, log_axis, ticks
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Mark, Panel, Scene
from reglab.scenes.swept import Swept

_COMPONENTS = N_("principal-component regression")


def draw(values: Values) -> Scene:
    problem = Problem.of(values)
    kept = problem.directions.component_shares(values.components)
    components = problem.directions.coefs(kept)

    others = {
        N_("Early stopping"): Swept(problem.descent, BY_STEP),
        N_("Principal-component regression"): Swept(components, ()),
    }
    descent, by_components = others.values()
    return Scene(
        [_shares(problem, values.components), _spreads(problem)],
        '"a b" 1fr / 3fr 2fr',
        problem.sweeps(25.1, 15),
        tr(r"Ridge keeps ${share}$, and $k$ steps keep $1-(1-\alpha s^2/m)^k$.").format(
            share=RIDGE_SHARE
        ),
        [
            problem.readout("ridge", tr("ridge"), Swept(problem.ridge)),
            problem.readout("descent", tr(EARLY), descent),
            problem.readout("components", tr(_COMPONENTS), by_components),
            problem.readout("lowest", tr("least squares"), Swept(problem.least_squares, ())),
        ],
        tables=problem.tables(others),
        facts={"shares": problem.ridge_shares},
    )


def _direction_axis(count: int) -> Axis:
    title = tr("principal direction, the largest spread first")
    marked = ticks([1, *range(5, count + 1, 5)])
    return axis(title, 0, count + 1, means=tr("direction"), zeroline=False, **marked)


def _shares(problem: Problem, components: int) -> Panel:
    count = problem.X.shape[1]
    places = np.arange(1.0, count + 1)

    def curve(shares: Swept, color: str, symbol: str, name: str) -> list[Mark]:
        return [
            line(places, shares, color, 2, hover=None),
            dots(places, shares, color, 8, symbol, name=name),
        ]

    kept = Swept(problem.directions.component_shares(components), ())
    return Panel(
        tr("Share kept"),
        tr("The share of the least-squares solution that is kept along each principal direction."),
        _direction_axis(count),
        share_axis(),
        [
            *part("ridge", *curve(Swept(problem.ridge_shares), "ridge", "circle", tr("ridge"))),
            *part(
                "descent",
                *curve(Swept(problem.descent_shares, BY_STEP), "ink", "square", tr(EARLY)),
            ),
            *part("components", *curve(kept, "series2", "triangle-up", tr(_COMPONENTS))),
        ],
        tall=True,
        id="shares",
    )


def _spreads(problem: Problem) -> Panel:
    spreads, lams = problem.directions.spreads, problem.lams
    count = len(spreads)
    level = line([0, count + 1], Swept(np.column_stack([lams, lams])), "ridge", 2, "dash", "λ")
    return Panel(
        tr("Spread s²"),
        tr("The spread along each principal direction. Ridge keeps half where it equals λ."),
        _direction_axis(count),
        log_axis("", 0.08, 1200, means="s²"),
        [
            *part("ridge", level),
            *part(
                "spreads", dots(np.arange(1.0, count + 1), spreads, "train", 7, hover=tr("spread"))
            ),
        ],
        id="spreads",
    )
