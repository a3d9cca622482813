"""Regularized logistic regression, in two dimensions and in thirty."""

from reglab.lessons.kit.common import mix_setting, penalty_setting, seed_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Number, Values
from reglab.lessons.logistic import boundary, cancer

_DATA = {
    "moons": "Moons",
    "rings": "Rings",
    "blobs": "Overlapping blobs",
    "separable": "Separable blobs",
    "cancer": "Breast cancer",
}


def _flat(values: Values) -> bool:
    return bool(values.data != "cancer")


LESSON = Lesson(
    slug="logistic",
    title="Logistic regression",
    lede=lambda values: (
        "The same penalty relaxes a contorted boundary, and its false confidence."
        if _flat(values)
        else (
            "With no penalty the weights never stop growing. L2 holds them; "
            "L1 also drops about half."
        )
    ),
    settings=[
        Choice("data", "Data", "moons", _DATA, primary=True),
        penalty_setting("ridge", when=_flat),
        mix_setting(when=lambda v: _flat(v) and v.penalty == "elastic_net"),
        Number("degree", "Polynomial degree", 6, 1, 8, primary=True, when=_flat),
        Number("points", "Points", 80, 20, 200, 10, when=_flat),
        seed_setting(when=_flat),
    ],
    draw=lambda values: (boundary if _flat(values) else cancer).draw(values),
    recipes=lambda values, at: (boundary if _flat(values) else cancer).recipes(values, at),
    presets={
        "Contorted": "lam=0.0001",
        "Smooth": "lam=1",
        "Rings with the lasso": "data=rings&penalty=lasso&lam=3.98",
        "Separable: only λ holds the weights": "data=separable&degree=1&lam=0.0001",
        "Breast cancer: none, L2 and L1": "data=cancer&lam=1",
    },
)
