"""Unpenalized descent from zero, beside the ridge path."""

from dataclasses import replace

import numpy as np

from reglab.lessons.descent.outcomes import outcomes
from reglab.lessons.descent.runs import Course, drawn_walk
from reglab.lessons.descent.walk import by_lam_panel, by_step_panel
from reglab.lessons.kit.settings import Values
from reglab.scenes.marks import dots, line, swept_xy
from reglab.scenes.scene import MAIN_AND_TWO, Label, Scene
from reglab.scenes.swept import Swept, lam_sweep

_STEP = ("step",)
_OPENING_STEP = 6


def draw(values: Values) -> Scene:
    ridge = Course.of(values, "ridge")
    free = replace(Course.of(values, "none"), start=np.zeros(2))
    runs, picture, solved = free.run("gradient"), ridge.picture, ridge.solved
    walk = free.points(runs)[0]
    distances = np.linalg.norm(walk[:, None] - solved.points, axis=-1)
    drawn, (across, up) = drawn_walk(walk, picture.frame), swept_xy(walk, _STEP)
    trail, here = swept_xy(drawn, (), "step"), swept_xy(drawn, _STEP)
    # Both paths run from the origin to the lowest point, so the frame closes in on that stretch.
    reach = picture.frame.target
    close = replace(
        picture,
        fixed_frame=replace(picture.frame, middle=reach / 2, half=0.56 * picture.frame.half),
    )
    plane = close.panel(
        "Two ways from zero",
        "The ridge solutions for every λ, and the path of unpenalized descent from zero.",
        [
            *picture.backdrop(),
            line(solved.points[:, 0], solved.points[:, 1], "ridge", 3, name="ridge, every λ"),
            line(*trail, "ink", 2, name="descent, no penalty"),
            dots(*trail, "ink", 5),
            *picture.solution(solved),
            dots(*here, "ink", 10),
        ],
        [Label("stopped here", *here, side="nw"), *picture.solution_label(solved, "ridge")],
    )
    nearest = Swept(solved.lams[distances.argmin(axis=1)], _STEP)
    return Scene(
        [plane, by_step_panel(free, runs), by_lam_panel(ridge)],
        MAIN_AND_TWO,
        [ridge.sweeps(_OPENING_STEP)[0], lam_sweep(solved.lams, nearest.values[_OPENING_STEP])],
        r"k\text{ steps at rate }\alpha\text{ act roughly like ridge with }"
        r"\lambda\sim\frac{m}{\alpha k}",
        [
            ["descent θ = (", across, ", ", up, ")"],
            ["ridge ", *solved.readout()],
            ["nearest ridge solution: λ = ", nearest],
        ],
        note=free.note(outcomes(free, runs, "gradient")[0].warning),
        tables=ridge.tables({"Descent, at this step": Swept(runs.thetas[0], _STEP)}, "Ridge"),
        facts={"coef": solved.points, "walk": walk, "distances": distances},
    )
