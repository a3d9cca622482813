"""The front page's words and picture: a curve that overfits, and the slider that mends it."""

from dataclasses import replace

from reglab.language import N_, tr
from reglab.lessons import penalty
from reglab.lessons.kit.settings import Values
from reglab.scenes.parts import Shown, only
from reglab.scenes.scene import Scene

HEADLINE = N_("Learn regularization by moving it")
_OPENING_LAM = 1e-7


def introduction() -> list[str]:
    return [
        tr(
            "The solid curve passes close to every dot, but it swings far from the dashed curve "
            "that the dots came from. It would predict new data badly. This is **overfitting**."
        ),
        tr(
            "**Regularization** prevents it, with a penalty for large coefficients. "
            "Drag the slider λ to the right to make the penalty stronger."
        ),
        tr("The lessons need nothing more than fitting a straight line."),
    ]


def _draw(values: Values) -> Scene:
    whole = penalty.LESSON.draw(penalty.LESSON.read({}, values)[0])
    scene = only(whole, Shown(panels=("fit",), marks=("train", "truth", "fit")))
    sweeps = [replace(it, start=_OPENING_LAM) for it in scene.sweeps]
    return replace(scene, sweeps=sweeps, readouts=(), formula="")


LESSON = replace(penalty.LESSON, slug="home", title="reglab", settings=[], draw=_draw, presets={})
