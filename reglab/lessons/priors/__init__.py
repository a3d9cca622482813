"""A penalty as a prior: ridge and the lasso are the modes of two posteriors."""

from dataclasses import replace

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Choice, Number, Options, Values, translated
from reglab.lessons.priors import views
from reglab.lessons.priors.model import NOISE, beliefs_for
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_VIEWS = {
    "product": N_("Prior × likelihood"),
    "curves": N_("Curves"),
    "mean": N_("Mode and mean"),
}
_LEDES = {
    "product": N_("Ridge and the lasso each give the most probable θ under a different prior."),
    "curves": N_("More points make the posterior narrower, and the prior matters less."),
    "mean": N_("With a Laplace prior the mode can be exactly zero, while the mean is not."),
}
_DRAW = {"product": views.draw_product, "curves": views.draw_curves, "mean": views.draw_mean}
_PRIORS = {"gaussian": N_("Gaussian"), "laplace": N_("Laplace")}
_USUAL_PRIOR = {"product": "both", "curves": "gaussian", "mean": "laplace"}
_POWERS = {"ridge": 2, "lasso": 1}
_MEAN = """\
# That θ is the posterior's mode. Its mean is a sum over a grid, which is finest near zero.
grid = 2e-4 * np.sinh(np.linspace(-12, 12, 601))
thetas = np.stack(np.meshgrid(grid, grid), axis=-1).reshape(-1, 2)
areas = np.outer(np.gradient(grid), np.gradient(grid)).ravel()
squared_errors = np.sum(thetas @ (X.T @ X) * thetas, axis=1) - 2 * thetas @ (X.T @ y) + y @ y
penalties = {lam:.12g} * np.sum(np.abs(thetas) ** {power}, axis=1)
log_density = -(squared_errors + penalties) / (2 * {noise}**2)
weights = areas * np.exp(log_density - log_density.max())
for name, value in zip(names[1:], np.average(thetas, axis=0, weights=weights)):
    print("posterior mean of", name, f"{{value:.4g}}")"""


def _priors(values: Values) -> Options:
    return translated({"both": N_("Both"), **_PRIORS} if values.view == "product" else _PRIORS)


def _recipes(values: Values, at: Position) -> list[Recipe]:
    return [
        replace(recipe, more=_MEAN.format(lam=at["lam"], power=_POWERS[it.name], noise=NOISE))
        for it in beliefs_for(values)
        for recipe in it.plane.recipes(it.name, at["lam"], it.mix)
    ]


def _challenge(values: Values, scene: Scene) -> Text:
    """The mode is to lie about half as far from the origin as the least-squares point."""
    share = np.linalg.norm(scene.facts["coef"], axis=1) / np.linalg.norm(scene.facts["lowest"])
    hints = [
        (share > 0.5, tr("The mode is too near the least-squares point. The prior is too wide.")),
        (True, tr("The mode is too near zero. The prior is too narrow.")),
    ]
    right = tr("The mode is about halfway: the prior and the data count equally.")
    return verdict(np.abs(share - 0.5) <= 0.1, right, hints)


LESSON = Lesson(
    slug="priors",
    title=N_("Priors"),
    lede=lambda values: tr(_LEDES[values.view]),
    settings=[
        Choice("view", N_("View"), "product", _VIEWS, primary=True, resets=("prior",)),
        Choice(
            "prior",
            N_("Prior"),
            lambda v: _USUAL_PRIOR[v.view],
            _priors,
            buttons=True,
            primary=True,
        ),
        Number("points", N_("Points"), 10, 3, 100, primary=True),
        seed_setting(9),
    ],
    draw=lambda values: _DRAW[values.view](values),
    recipes=_recipes,
    presets={
        N_("Two priors, two modes"): "",
        N_("A wide prior: nearly least squares"): "lam=0.1",
        N_("A narrow prior: nearly zero"): "lam=31.6",
        N_("Many points outweigh the prior"): "points=100",
        N_("Few points: a wide band"): "view=curves&points=3&lam=0.501",
        N_("Many points: a narrow band"): "view=curves&points=100&lam=0.501",
        N_("The mode is zero, and the mean is not"): "view=mean",
    },
    challenge=_challenge,
)
