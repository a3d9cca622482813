"""Why the lasso gives zeros: the shape of the penalty's region."""

from reglab.language import N_, tr
from reglab.lessons.geometry import constraint, kink, objective, surface
from reglab.lessons.geometry.challenge import first_zero
from reglab.lessons.geometry.setup import CENTRE_REACH, Setup, seeded_centre
from reglab.lessons.kit.common import (
    PENALTY_OPTIONS,
    mix_setting,
    penalty_setting,
    seed_setting,
    with_upload,
)
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.plane.fits import fit_setting
from reglab.lessons.kit.plane.problems import feature_settings
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Choice, Number, Options, Point, Values, translated

_VIEWS = {
    "constraint": (
        N_("Constraint"),
        constraint.draw,
        N_("The solution is where a loss contour touches the region. A corner means a zero."),
    ),
    "map": (
        N_("Sparsity map"),
        constraint.draw_map,
        N_("If the least-squares point lies in a shaded strip, a coefficient is exactly zero."),
    ),
    "objective": (
        N_("Two views"),
        objective.draw,
        N_("A budget and a penalty are two views of one problem, with one solution."),
    ),
    "surface": (
        N_("3-D surface"),
        surface.draw,
        N_("The cost is the loss plus the penalty. Drag a surface to turn it."),
    ),
    "kink": (
        N_("One coefficient"),
        kink.draw,
        N_("The lasso (L1) penalty has a corner at zero, so the minimum can stay there."),
    ),
}
_DATA = {
    "bowl": N_("Made-up loss"),
    "diabetes": N_("Diabetes"),
    "curve": "θ₁x + θ₂x²",
}


def _penalties(values: Values) -> Options:
    both = {} if values.view in ("objective", "surface") else {"both": N_("Ridge and lasso")}
    return translated(both | PENALTY_OPTIONS)


def _own_data(values: Values) -> bool:
    return bool(values.data == "bowl")


def _shapes_own_data(values: Values) -> bool:
    return _own_data(values) and values.view != "kink"


def _recipes(values: Values, at: Position) -> list[Recipe]:
    setup = kink.setup(values) if values.view == "kink" else Setup.of(values)
    return [r for it in setup.solved for r in it.plane.recipes(it.name, at["lam"], it.mix)]


LESSON = Lesson(
    slug="geometry",
    title=N_("Geometry"),
    lede=lambda values: tr(_VIEWS[values.view][2]),
    settings=[
        Choice(
            "view", N_("View"), "constraint", {k: v[0] for k, v in _VIEWS.items()}, primary=True
        ),
        penalty_setting(lambda v: "both" if "both" in _penalties(v) else "lasso", _penalties),
        mix_setting(primary=True),
        Choice(
            "data",
            N_("Data"),
            "bowl",
            lambda v: with_upload(_DATA, v, 2),
            primary=True,
            resets=("guess", "x", "y"),
        ),
        *feature_settings(),
        fit_setting(primary=True, when=lambda v: v.view not in ("surface", "kink")),
        seed_setting(when=lambda v: v.data in ("bowl", "curve"), resets=("centre",)),
        Number("correlation", N_("Correlation"), 0.4, -0.95, 0.95, 0.05, when=_shapes_own_data),
        Number(
            "elongation",
            N_("Elongation"),
            1.0,
            0.25,
            4.0,
            0.25,
            when=_shapes_own_data,
            help=N_("The ratio of the two features' standard deviations."),
        ),
        Point(
            "centre",
            N_("Reset the least-squares point"),
            seeded_centre,
            CENTRE_REACH,
            when=_own_data,
        ),
        Point("guess", N_("Remove your point"), None, 100, when=lambda v: bool(v.guess)),
    ],
    draw=lambda values: _VIEWS[values.view][1](Setup.of(values)),
    recipes=_recipes,
    presets={
        N_("The lasso at a corner"): "",
        N_("The lasso on an edge: no zero"): "centre=1.1_0.95",
        N_(
            "Ridge makes a coefficient grow"
        ): "penalty=ridge&centre=1.3_0.1&correlation=0.85&lam=126",
        N_("The elastic net keeps its corners"): (
            "penalty=elastic_net&centre=1.3_0.15&correlation=0.2&lam=501"
        ),
        N_("Where the zeros are"): "view=map",
        N_("A zero makes the curve straight"): "data=curve&penalty=lasso&fit=1",
        N_("Real data: s5 and s4"): "data=diabetes",
    },
    challenge=first_zero,
)
