"""Why the lasso gives zeros: the shape of the penalty's region."""

from reglab.lessons.geometry import constraint, kink, objective, surface
from reglab.lessons.geometry.setup import CENTRE_REACH, Setup
from reglab.lessons.kit.common import PENALTY_OPTIONS, mix_setting, penalty_setting, with_upload
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.plane.problems import feature_settings
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Choice, Number, Options, Point, Values

_VIEWS = {
    "constraint": (
        "Constraint",
        constraint.draw,
        "The solution is where a contour first touches the region, and a corner means a zero.",
    ),
    "map": (
        "Sparsity map",
        constraint.draw_map,
        "If the least-squares point lies in a shaded strip, a coefficient is exactly zero.",
    ),
    "objective": (
        "Two views",
        objective.draw,
        "A budget and a penalty are two views of one problem, with one solution.",
    ),
    "surface": (
        "3-D surface",
        surface.draw,
        "The cost is the loss plus the penalty. Drag a surface to turn it.",
    ),
    "kink": (
        "One coefficient",
        kink.draw,
        "A kink at zero can hold the minimum there; a smooth penalty cannot.",
    ),
}
_DATA = {"bowl": "Your own bowl", "diabetes": "Diabetes"}


def _penalties(values: Values) -> Options:
    one_at_a_time = values.view in ("objective", "surface")
    return PENALTY_OPTIONS if one_at_a_time else {"both": "Ridge and lasso", **PENALTY_OPTIONS}


def _own_data(values: Values) -> bool:
    return bool(values.data == "bowl")


def _shapes_own_data(values: Values) -> bool:
    return _own_data(values) and values.view != "kink"


def _recipes(values: Values, at: Position) -> list[Recipe]:
    setup = kink.setup(values) if values.view == "kink" else Setup.of(values)
    return [r for it in setup.solved for r in it.plane.recipes(it.name, at["lam"], it.mix)]


LESSON = Lesson(
    slug="geometry",
    title="Geometry",
    lede=lambda values: _VIEWS[values.view][2],
    settings=[
        Choice("view", "View", "constraint", {k: v[0] for k, v in _VIEWS.items()}, primary=True),
        penalty_setting(lambda v: "both" if "both" in _penalties(v) else "lasso", _penalties),
        mix_setting(primary=True),
        Choice("data", "Data", "bowl", lambda v: with_upload(_DATA, v, 2), primary=True),
        *feature_settings(),
        Number("correlation", "Correlation", 0.4, -0.95, 0.95, 0.05, when=_shapes_own_data),
        Number(
            "elongation",
            "Elongation",
            1.0,
            0.25,
            4.0,
            0.25,
            when=_shapes_own_data,
            help="The ratio of the two features' standard deviations.",
        ),
        Point("centre", "Reset the least-squares point", (1.2, 0.25), CENTRE_REACH, when=_own_data),
    ],
    draw=lambda values: _VIEWS[values.view][1](Setup.of(values)),
    recipes=_recipes,
    presets={
        "The lasso at a corner": "",
        "The lasso on an edge: no zero": "centre=1.1_0.95",
        "Ridge makes a coefficient grow": "penalty=ridge&centre=1.3_0.1&correlation=0.85&lam=126",
        "The elastic net keeps its corners": (
            "penalty=elastic_net&centre=1.3_0.15&correlation=0.2&lam=501"
        ),
        "Where the zeros are": "view=map",
        "Real data: s5 and s4": "data=diabetes",
    },
)
