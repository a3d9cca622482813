"""One λ tames a high-degree polynomial."""

from dataclasses import replace

from reglab.lessons.kit import polynomials
from reglab.lessons.kit.common import mix_setting, penalty_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Flag, Subset, Values
from reglab.lessons.penalty import curve, eigenvalues, normal_equation

_LEDES = {
    "curve": "Charge for large coefficients, and the same wild polynomial calms down.",
    "equation": "Ridge adds λ to the diagonal of XᵀX, which lifts its smallest eigenvalues.",
}


def _curve(values: Values) -> bool:
    return bool(values.view == "curve")


LESSON = Lesson(
    slug="penalty",
    title="The penalty",
    lede=lambda values: _LEDES[values.view],
    settings=[
        Choice("view", "View", "curve", {"curve": "Fitted curve", "equation": "Normal equation"}),
        penalty_setting("ridge", when=_curve),
        mix_setting(primary=True, when=lambda v: _curve(v) and v.penalty == "elastic_net"),
        replace(polynomials.degree_setting(), resets=("terms",)),
        Flag("standardize", "Standardize", True, primary=True),
        Subset("terms", "Penalized terms", lambda v: tuple(curve.terms(v)), curve.terms),
        *polynomials.data_settings(),
    ],
    draw=lambda values: (curve if _curve(values) else eigenvalues).draw(values),
    recipes=curve.recipes,
    details=normal_equation.details,
    presets={
        "Too little λ": "lam=1e-7",
        "About right": "lam=0.1",
        "Too much λ": "lam=1000",
        "The lasso drops terms": "penalty=lasso&lam=0.2",
        "Classic: λ = 1000 on θ₃ and θ₄ only": (
            "curve=quadratic&points=5&seed=10&degree=4&terms=3,4&standardize=0&lam=1000"
        ),
        "Without standardizing": "standardize=0&lam=0.001",
        "λ repairs the normal equation": "view=equation&lam=0.01",
    },
)
