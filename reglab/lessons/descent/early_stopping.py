"""Unpenalized descent from zero, beside the ridge path."""

from dataclasses import replace

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.descent.outcomes import outcomes
from reglab.lessons.descent.runs import Course, drawn_walk
from reglab.lessons.descent.walk import by_lam_panel, by_step_panel
from reglab.lessons.kit.plane.fits import beside
from reglab.lessons.kit.settings import Values
from reglab.scenes.marks import dots, line, swept_xy
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Label, Scene
from reglab.scenes.swept import Part, Swept, lam_sweep, phrase

_STEP = ("step",)
_OPENING_STEP = 6


def draw(values: Values) -> Scene:
    ridge = Course.of(values, "ridge", about=110)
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
    descent = tr("descent, no penalty")
    plane = close.panel(
        tr("Two paths from zero"),
        tr("The ridge solutions for every λ, and the path of unpenalized descent from zero."),
        [
            *picture.backdrop(),
            *part(
                "trail",
                line(
                    solved.points[:, 0], solved.points[:, 1], "ridge", 3, name=tr("ridge, every λ")
                ),
            ),
            *part(
                "path", line(*trail, "ink", 2, name=descent), dots(*trail, "ink", 5, hover=descent)
            ),
            *picture.solution(solved),
            *part("path", dots(*here, "ink", 10, hover=descent)),
        ],
        [
            *part("path", Label(tr("stopped here"), *here, side="nw")),
            *picture.solution_label(solved, tr("Ridge")),
        ],
    )
    nearest, (x, y) = Swept(solved.lams[distances.argmin(axis=1)], _STEP), swept_xy(solved.points)
    scene = Scene(
        [plane, by_step_panel(free, runs), by_lam_panel(ridge)],
        MAIN_AND_TWO,
        [ridge.sweeps(_OPENING_STEP)[0], lam_sweep(solved.lams, nearest.values[_OPENING_STEP])],
        tr("{steps} steps at rate {rate} act roughly like ridge with {lam}").format(
            steps="$k$", rate=r"$\alpha$", lam=r"$\lambda\sim\frac{m}{\alpha k}$"
        ),
        [
            [Part("coefficients", phrase(tr("descent θ = ({x}, {y})"), x=across, y=up))],
            [Part("exact", phrase(tr("ridge θ = ({x}, {y})"), x=x, y=y))],
            [Part("nearest", phrase(tr("nearest ridge solution: λ = {lam}"), lam=nearest))],
        ],
        note=free.note(outcomes(free, runs, "gradient")[0].warning),
        tables=ridge.tables(
            {N_("Descent, at this step"): Swept(runs.thetas[0], _STEP)}, N_("Ridge")
        ),
        facts={"coef": solved.points, "walk": walk, "distances": distances},
    )
    return beside(scene, ridge.fit_panels(runs.thetas[0], _STEP) if values.fit else [])
