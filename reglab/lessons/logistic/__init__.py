"""Regularized logistic regression, in two dimensions and in thirty."""

from reglab.language import N_, tr
from reglab.lessons.kit.common import mix_setting, penalty_setting, seed_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Number, Values
from reglab.lessons.logistic import boundary, cancer

_DATA = {
    "moons": N_("Moons"),
    "rings": N_("Rings"),
    "blobs": N_("Overlapping blobs"),
    "separable": N_("Separable blobs"),
    "cancer": N_("Breast cancer"),
}
_FLAT_LEDE = N_(
    "With a penalty the decision boundary is smoother, and the probabilities are less extreme."
)
_CANCER_LEDE = N_(
    "With no penalty the coefficients grow without limit. Ridge and the lasso keep them finite."
)


def _flat(values: Values) -> bool:
    return bool(values.data != "cancer")


LESSON = Lesson(
    slug="logistic",
    title=N_("Logistic regression"),
    lede=lambda values: tr(_FLAT_LEDE if _flat(values) else _CANCER_LEDE),
    settings=[
        Choice("data", N_("Data"), "moons", _DATA, primary=True),
        penalty_setting("ridge", when=_flat),
        mix_setting(when=lambda v: _flat(v) and v.penalty == "elastic_net"),
        Number("degree", N_("Polynomial degree"), 6, 1, 8, primary=True, when=_flat),
        Number("points", N_("Points"), 80, 20, 200, 10, when=_flat),
        seed_setting(when=_flat),
    ],
    draw=lambda values: (boundary if _flat(values) else cancer).draw(values),
    recipes=lambda values, at: (boundary if _flat(values) else cancer).recipes(values, at),
    challenge=lambda values, scene: boundary.challenge(scene) if _flat(values) else (),
    presets={
        N_("Overfitted"): "lam=0.0001",
        N_("Smooth"): "lam=1",
        N_("Rings with the lasso"): "data=rings&penalty=lasso&lam=3.98",
        N_("Separable: only λ limits the coefficients"): "data=separable&degree=1&lam=0.0001",
        N_("Breast cancer: none, L2 and L1"): "data=cancer&lam=1",
    },
)
