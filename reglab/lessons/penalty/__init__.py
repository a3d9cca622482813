"""A penalty for large coefficients makes a high-degree polynomial smoother."""

from dataclasses import replace

from reglab.language import N_, tr
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.common import mix_setting, penalty_setting
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Choice, Flag, Subset, Values
from reglab.lessons.penalty import curve, eigenvalues, normal_equation
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_VIEWS = {"curve": N_("Fitted curve"), "equation": N_("Normal equation")}
_STANDARDIZE = N_("Rescales every feature to mean 0 and standard deviation 1 before the fit.")
_LEDES = {
    "curve": N_("A penalty for large coefficients makes the curve smoother. λ is its strength."),
    "equation": N_("Ridge adds λ to the diagonal of XᵀX, which raises its smallest eigenvalues."),
}


def _curve(values: Values) -> bool:
    return bool(values.view == "curve")


def _challenge(values: Values, scene: Scene) -> Text:
    return polynomials.lam_verdict(scene.facts["test"]) if _curve(values) else ()


LESSON = Lesson(
    slug="penalty",
    title=N_("The penalty"),
    lede=lambda values: tr(_LEDES[values.view]),
    settings=[
        Choice("view", N_("View"), "curve", _VIEWS),
        penalty_setting("ridge", when=_curve),
        mix_setting(primary=True, when=lambda v: _curve(v) and v.penalty == "elastic_net"),
        replace(polynomials.degree_setting(), resets=("terms",)),
        Flag("standardize", N_("Standardize"), True, help=_STANDARDIZE, primary=True),
        Subset("terms", N_("Penalized terms"), lambda v: tuple(curve.terms(v)), curve.terms),
        *polynomials.data_settings(),
    ],
    draw=lambda values: (curve if _curve(values) else eigenvalues).draw(values),
    recipes=curve.recipes,
    details=normal_equation.details,
    challenge=_challenge,
    presets={
        N_("Too little λ"): "lam=1e-7",
        N_("About right"): "lam=0.1",
        N_("Too much λ"): "lam=1000",
        N_("The lasso drops terms"): "penalty=lasso&lam=0.2",
        N_("Classic: λ = 1000 on θ₃ and θ₄ only"): (
            "curve=quadratic&points=5&seed=10&degree=4&terms=3,4&standardize=0&lam=1000"
        ),
        N_("Without standardizing"): "standardize=0&lam=0.001",
        N_("λ repairs the normal equation"): "view=equation&lam=0.01",
    },
)
