"""The penalties Σ|θ|^q, and why the lasso's q = 1 is special among them."""

from reglab.language import N_, tr
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.lesson import LAM, Lesson
from reglab.lessons.kit.settings import Choice, Number, Point, Values
from reglab.lessons.norms import region, subsets, thresholds

_VIEWS = {
    "region": N_("Constraint region"),
    "one": N_("One coefficient"),
    "thresholds": N_("Three thresholds"),
    "subsets": N_("Best subset"),
}
_LEDES = {
    "region": N_("Exact zeros need q ≤ 1, and a convex penalty needs q ≥ 1. The lasso has both."),
    "one": N_(
        "Below q = 1 the cost can have two local minima, and the solution jumps between them."
    ),
    "thresholds": N_("Best subset keeps or removes, the lasso subtracts, and ridge multiplies."),
    "subsets": N_("Best subset tries every set of features. The lasso often keeps the same ones."),
}
_DRAW = {
    "region": region.draw,
    "one": thresholds.draw_one,
    "thresholds": thresholds.draw_three,
    "subsets": subsets.draw,
}
_RECIPES = {"region": region.recipes, "subsets": subsets.recipes}


def _on_the_plane(values: Values) -> bool:
    return bool(values.view == "region")


LESSON = Lesson(
    slug="norms",
    title=N_("Norms"),
    lede=lambda values: tr(_LEDES[values.view]),
    settings=[
        Choice("view", N_("View"), "region", _VIEWS, primary=True),
        Number(
            "q",
            "q",
            0.5,
            0.3,
            4.0,
            0.1,
            help=N_("The power in the penalty: 1 is the lasso, and 2 is ridge."),
            when=lambda values: values.view in ("region", "one"),
            primary=True,
        ),
        Number("correlation", N_("Correlation"), 0.4, -0.95, 0.95, 0.05, when=_on_the_plane),
        seed_setting(when=_on_the_plane, resets=("centre",)),
        Point(
            "centre",
            N_("Reset the least-squares point"),
            region.seeded_centre,
            3.0,
            when=_on_the_plane,
        ),
    ],
    draw=lambda values: _DRAW[values.view](values),
    recipes=lambda values, at: _RECIPES.get(values.view, thresholds.recipes)(values, at),
    presets={
        N_("A star: the solution jumps"): "",
        N_("A diamond: the lasso"): "q=1&lam=631",
        N_("Just above 1: no exact zero"): "q=1.2&lam=631",
        N_("A circle: ridge"): "q=2&lam=631",
        N_("Nearly a square: the coefficients even out"): "q=4&lam=631",
        N_("Two local minima"): "view=one&lam=501",
        N_("Hard, soft and proportional"): "view=thresholds",
        N_("The best five do not include the best four"): "view=subsets",
    },
    sweeps={**LAM, "size": subsets.SIZE_LIMITS},
    challenge=lambda values, scene: (
        region.challenge(values, scene) if _on_the_plane(values) else ()
    ),
)
