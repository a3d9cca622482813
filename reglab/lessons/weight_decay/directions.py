"""Two correlated features: their principal directions, and the share kept along each."""

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.settings import Values
from reglab.lessons.weight_decay.pictures import data_panel, plane_panel
from reglab.lessons.weight_decay.problem import BY_STEP, EARLY, RIDGE_SHARE, Problem, share_axis
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, dots, joined, line, swept_xy
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Label, Mark, Panel, Scene
from reglab.scenes.swept import Part, Swept, phrase

_NAMES = N_("direction 1"), N_("direction 2")
_COLORS = "series1", "series4"


def draw(values: Values) -> Scene:
    problem = Problem.of(values)
    first, second = (f"{spread:.3g}" for spread in problem.directions.spreads)
    spreads = tr("spread s²: {first} along direction 1, {second} along direction 2")
    return Scene(
        [_plane(problem), _data(problem), _shares(problem)],
        MAIN_AND_TWO,
        problem.sweeps(10, 8),
        tr("Ridge keeps the share ${share}$ along each direction.").format(share=RIDGE_SHARE),
        [[Part("spreads", phrase(spreads, first=first, second=second))]],
        tables=problem.tables({N_("Early stopping"): Swept(problem.descent, BY_STEP)}),
        facts={"shares": problem.ridge_shares},
    )


def _vectors(problem: Problem) -> Array:
    """Both point upwards, so that their names keep their places from sample to sample."""
    vectors = problem.directions.vectors
    return vectors * np.sign(vectors[:, 1:])


def _data(problem: Problem) -> Panel:
    # Two standard deviations to each side.
    tips = 2 * np.sqrt(problem.directions.spreads / len(problem.y))[:, None] * _vectors(problem)
    marks, labels = [], []
    for name, color, (x, y) in zip(_NAMES, _COLORS, tips, strict=True):
        marks.append(line([-x, x], [-y, y], color, 4, hover=tr(name)))
        labels.append(Label(tr(name), [x], [y], color, "ne" if x > 0 else "nw"))
    description = tr("The two marks of each student, with the principal directions through them.")
    return data_panel(problem, description, part("directions", *marks), part("directions", *labels))


def _plane(problem: Problem) -> Panel:
    lowest, marks, labels = problem.least_squares, [], []
    for name, color, vector in zip(_NAMES, _COLORS, _vectors(problem), strict=True):
        ends = lowest + np.outer([-9, 9], vector)
        marks += part("directions", line(ends[:, 0], ends[:, 1], color, 1.8, "dash", hover=None))
        # Leftwards, where the frame has room.
        x, y = lowest - 0.7 * np.sign(vector[0]) * vector
        labels += part(
            "directions", Label(tr(name), [x], [y], color, "se" if vector[0] > 0 else "ne")
        )
    trail, here = swept_xy(problem.descent, (), "step"), swept_xy(problem.descent, BY_STEP)
    marks += part(
        "descent",
        line(*trail, "ink", 1.5, hover=None),
        dots(*trail, "ink", 5, hover=tr("earlier step")),
        dots(*here, "ink", 11, "square", hover=tr(EARLY)),
    )
    labels += part("descent", Label(tr(EARLY), *here, side="e"))
    description = tr(
        "The loss contours with the principal directions, the ridge solution, and the steps of "
        "gradient descent from zero."
    )
    return plane_panel(problem, description, marks, labels)


def _shares(problem: Problem) -> Panel:
    names = [tr(name) for name in _NAMES]

    def bars(
        shares: Array, shift: float, color: str, symbol: str, name: str, over: str
    ) -> tuple[list[Mark], list[Label]]:
        places, heights = np.arange(2) + shift, Swept(shares, (over,))
        stalks = Swept(joined(np.stack([0 * shares, shares], axis=-1)), (over,))
        words = np.char.mod("%.2f", shares)
        return [
            line(joined(np.column_stack([places, places])), stalks, color, 4, hover=None),
            dots(places, heights, color, 12, symbol, name=name, hover=names),
        ], [
            Label(
                Swept(words[:, j], (over,)),
                places[[j]],
                Swept(shares[:, [j]], (over,)),
                color,
                "w" if shift < 0 else "e",
            )
            for j in (0, 1)
        ]

    ridge = bars(problem.ridge_shares, -0.08, "ridge", "circle", tr("ridge"), "lam")
    descent = bars(problem.descent_shares, 0.08, "ink", "square", tr(EARLY), "step")
    return Panel(
        tr("Share kept"),
        tr("The share of the least-squares solution that is kept along each principal direction."),
        axis(
            "",
            -0.5,
            1.5,
            tickvals=[0, 1],
            ticktext=names,
            means=None,
            showgrid=False,
            zeroline=False,
        ),
        share_axis(),
        [*part("ridge", *ridge[0]), *part("descent", *descent[0])],
        [*part("ridge", *ridge[1]), *part("descent", *descent[1])],
        id="shares",
    )
