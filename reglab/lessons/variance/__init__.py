"""A larger λ lowers the variance and raises the bias. Which penalty wins depends on the truth."""

from dataclasses import replace

from reglab.language import N_, tr
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.common import mix_setting, penalty_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Values
from reglab.lessons.variance import resampling, sparsity
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_NEAR_BEST = 1.1  # Tighter than for one sample, since the expected error has no luck in it.
_VIEWS = {"fits": N_("Many fits"), "sparsity": N_("Ridge or lasso")}
_LEDES = {
    "fits": N_("As λ grows, the fits agree more with each other and less with the true curve."),
    "sparsity": N_("The lasso usually wins when few features matter, and ridge when many do."),
}


def _fits(values: Values) -> bool:
    return bool(values.view == "fits")


def _challenge(values: Values, scene: Scene) -> Text:
    return polynomials.lam_verdict(scene.facts["total"], _NEAR_BEST) if _fits(values) else ()


LESSON = Lesson(
    slug="variance",
    title=N_("Bias and variance"),
    lede=lambda values: tr(_LEDES[values.view]),
    settings=[
        Choice("view", N_("View"), "fits", _VIEWS, True, primary=True, resets=("lam",)),
        penalty_setting("ridge", when=_fits),
        mix_setting(primary=True, when=lambda v: _fits(v) and v.penalty == "elastic_net"),
        replace(polynomials.degree_setting(), when=_fits),
        *(
            setting if setting.id in ("noise", "seed") else replace(setting, when=_fits)
            for setting in polynomials.data_settings(primary=("noise",))
        ),
    ],
    draw=lambda values: (resampling if _fits(values) else sparsity).draw(values),
    recipes=lambda values, at: (resampling if _fits(values) else sparsity).recipes(values, at),
    presets={
        N_("All variance"): "view=fits&lam=1e-7",
        N_("Balanced"): "view=fits&lam=0.02",
        N_("All bias"): "view=fits&lam=100",
        N_("More points, less variance"): "lam=1e-7&points=150",
        N_("Sparse truth: the lasso wins"): "view=sparsity&lam=3.55",
        N_("Dense truth: ridge wins"): "view=sparsity&lam=5.01",
    },
    challenge=_challenge,
)
