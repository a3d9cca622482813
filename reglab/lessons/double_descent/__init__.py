"""Test error peaks where the features equal the points, and falls again beyond."""

import inspect
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from reglab.data.curves import REACH, unseen_points
from reglab.language import N_, tr
from reglab.lessons.double_descent import picture
from reglab.lessons.double_descent.random_features import COUNTS, MOST_POINTS, cosine_features
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.recipe import Recipe, array_source
from reglab.lessons.kit.settings import Choice, Number, Setting, Values
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_VIEWS = {"errors": N_("Error and size"), "features": N_("The features")}
_LEDES = {
    "errors": N_("The test error peaks near as many features as points, and then falls again."),
    "features": N_("Each feature is a wave. The fitted curve is a weighted sum of the waves."),
}
_DATA = """
{x}
{y}


{functions}

x_test, noise = unseen_points({reach}, {noise}, {seed})
y_test = {truth}(x_test) + noise
X, X_test = (cosine_features(at, {count}, len(x), {seed}) for at in (x, x_test))"""


def _settings() -> list[Setting]:
    shared = {it.id: replace(it, carried=False, resets=()) for it in polynomials.data_settings()}
    return [
        Choice("view", N_("View"), "errors", _VIEWS, primary=True),
        shared["curve"],
        Number("points", N_("Points"), MOST_POINTS, 14, MOST_POINTS, primary=True),
        replace(shared["noise"], primary=True),
        seed_setting(18),
    ]


def _recipes(values: Values, at: Position) -> list[Recipe]:
    data, count = picture.sample_for(values), int(at["features"])
    quoted: list[Callable[..., object]] = [data.truth, unseen_points, cosine_features]
    source = _DATA.format(
        x=array_source("x", data.x),
        y=array_source("y", data.y),
        functions="\n\n".join(map(inspect.getsource, quoted)),
        truth=data.truth.__name__,
        reach=REACH,
        count=count,
        **values.items,
    )
    recipe = Recipe(
        source,
        data.y,
        picture.feature_names(count),
        "ridge" if at["lam"] else "none",
        at["lam"],
        standardize=False,
        intercept=False,
        more='print("norm of theta", np.linalg.norm(theta))',
    )
    return [recipe]


def _challenge(values: Values, scene: Scene) -> Text:
    test, interpolates = scene.facts["test"], scene.facts["interpolates"] > 0
    norms, best = scene.facts["norms"], test[interpolates].argmin()
    too_few = values.points > COUNTS[:, None]
    return verdict(
        interpolates & (test <= 1.5 * test[interpolates][best]),
        tr("This curve passes through every training point, with nearly the lowest test error."),
        [
            (too_few, tr("The curve misses some points. It has too few coefficients to fit all.")),
            (~interpolates, tr("With a penalty, the curve does not pass through every point.")),
            (
                norms > norms[interpolates][best],
                tr(
                    "The curve passes through every point, but it strays between them. "
                    "Look for a fit with a smaller ‖θ‖."
                ),
            ),
            (np.True_, tr("Close. On this sample, another number of features predicts better.")),
        ],
        picture.BOTH,
    )


LESSON = Lesson(
    slug="double_descent",
    title=N_("Double descent"),
    lede=lambda values: tr(_LEDES[values.view]),
    settings=_settings(),
    draw=picture.draw,
    recipes=_recipes,
    sweeps=picture.LIMITS,
    challenge=_challenge,
    presets={
        N_("Few features"): "features=10&lam=0",
        N_("As many features as points"): "features=20&lam=0",
        N_("Far more features than points"): "features=300&lam=0",
        N_("Ridge flattens the peak"): "features=20&lam=0.03",
        N_("Fewer points move the peak"): "points=14&features=14",
    },
)
