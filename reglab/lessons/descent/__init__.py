"""Descent over the loss contours, towards the solution on the edge of the penalty's region."""

import numpy as np

from reglab.descent import METHODS, stability_limit
from reglab.language import N_, tr
from reglab.lessons.descent import arrows, early_stopping, race, walk
from reglab.lessons.descent.challenge import arrival
from reglab.lessons.descent.runs import MODELS, STEPS, method_name, picture_for
from reglab.lessons.kit.common import (
    PENALTY_OPTIONS,
    UPLOAD,
    mix_setting,
    penalty_setting,
    seed_setting,
    with_upload,
)
from reglab.lessons.kit.lesson import LAM, Lesson, LessonError
from reglab.lessons.kit.plane.fits import fit_setting
from reglab.lessons.kit.plane.problems import feature_settings
from reglab.lessons.kit.settings import (
    Choice,
    Flag,
    Options,
    Point,
    Rate,
    Subset,
    Values,
    translated,
)
from reglab.model.arrays import Array
from reglab.model.penalties import mix_of

_VIEWS = {
    "path": (
        N_("Path"),
        walk.draw,
        N_("The steps lower the cost, and end where a loss contour touches the region."),
    ),
    "arrows": (
        N_("One step"),
        arrows.draw,
        N_("Each step is the sum of two parts: one from the data and one from the penalty."),
    ),
    "race": (
        N_("Race"),
        race.draw,
        N_("Proximal steps can reach an exact zero. Gradient steps keep jumping across it."),
    ),
    "early": (
        N_("Early stopping"),
        early_stopping.draw,
        N_("Stopping early shrinks the coefficients much as ridge does."),
    ),
}
_METHOD_NAMES = {method: method_name(method) for method in METHODS}


def _usual_rate(values: Values) -> float:
    classes = values.data == UPLOAD and values.upload and values.upload.loss == "logistic"
    if classes or values.data in ("blobs", "separable"):
        return 2.0  # The logistic loss is far flatter.
    by_view = {"path": 0.25, "arrows": 0.3}.get(values.view, 0.15)
    return {"curve": 0.5, "line": 0.3}.get(values.data, by_view)


def _methods(values: Values) -> Options:
    shown = arrows.SHOWN_METHODS if values.view == "arrows" else METHODS
    return translated({method: _METHOD_NAMES[method] for method in shown})


def _running(values: Values) -> tuple[str, ...]:
    return tuple({"race": values.methods, "early": ["gradient"]}.get(values.view, [values.method]))


def _limit(values: Values, lam: Array) -> Array | float:
    try:
        plane = picture_for(values).plane
    except LessonError:
        return float("inf")
    penalty = "none" if values.view == "early" else values.penalty
    limits = [
        stability_limit(plane.X, penalty, lam, values.mix, method, **plane.options)
        for method in _running(values)
    ]
    return np.asarray(np.min(limits, axis=0, initial=np.inf))


def _lede(values: Values) -> str:
    if values.penalty == "none" and _penalized(values):
        return tr("With no penalty, steps follow the loss alone.")
    if values.view == "race" and mix_of(values.penalty, values.mix) == 0:
        return tr(
            "The methods aim for the same solution, by different paths and at different speeds."
        )
    return tr(_VIEWS[values.view][2])


def _penalized(values: Values) -> bool:
    return bool(values.view != "early")


LESSON = Lesson(
    slug="descent",
    title=N_("Gradient descent"),
    lede=_lede,
    settings=[
        Choice("view", N_("View"), "path", {k: v[0] for k, v in _VIEWS.items()}, primary=True),
        Choice(
            "data",
            N_("Model"),
            "diabetes",
            lambda v: with_upload(MODELS, v, 2),
            primary=True,
            resets=("start", "rate", "fit", "x", "y"),
        ),
        penalty_setting(
            lambda v: "ridge" if v.view == "arrows" else "lasso",
            {"none": N_("None"), **PENALTY_OPTIONS},
            when=_penalized,
        ),
        mix_setting(),
        Choice(
            "method",
            N_("Method"),
            lambda v: "gradient" if v.view == "arrows" else "proximal",
            _methods,
            primary=True,
            when=lambda v: v.view in ("path", "arrows"),
            help=N_(
                "Proximal steps follow the loss and then shrink θ. Accelerated steps add momentum. "
                "Projected steps return to the region. Coordinate steps solve for one θ at a time. "
                "Stochastic steps use 16 random rows, with a slowly falling rate."
            ),
        ),
        Subset(
            "methods",
            N_("Methods in the race"),
            ("gradient", "proximal", "accelerated"),
            _METHOD_NAMES,
            when=lambda v: v.view == "race",
        ),
        Rate(
            "rate",
            N_("Learning rate α"),
            _usual_rate,
            1e-4,
            10.0,
            0.1,
            _limit,
            primary=True,
            when=lambda v: _running(v) != ("coordinate",),
        ),
        *feature_settings(),
        Flag(
            "scaled",
            N_("Standardize the features"),
            True,
            when=lambda v: v.data in ("diabetes", "upload"),
            resets=("start",),
        ),
        Flag(
            "penalize_intercept",
            N_("Penalize θ₀ too"),
            False,
            primary=True,
            when=lambda v: v.data == "line",
        ),
        fit_setting(
            lambda v: v.view == "path" and v.data in ("curve", "line", "blobs", "separable"),
            when=lambda v: v.view != "race",
        ),
        seed_setting(when=lambda v: "stochastic" in _running(v) or v.data == "random"),
        Point("start", N_("Reset the start point"), None, 1e9, when=_penalized),
    ],
    draw=lambda values: _VIEWS[values.view][1](values),
    recipes=lambda v, at: picture_for(v).plane.recipes(
        v.penalty if _penalized(v) else "ridge", at.get("lam", 0.0), v.mix
    ),
    presets={
        N_("Rate too small"): "penalty=ridge&method=gradient&rate=0.005",
        N_("Rate just right"): "penalty=ridge&method=gradient&rate=0.5",
        N_("Zig-zag"): "penalty=ridge&method=gradient&rate=0.9",
        N_("Diverging"): "penalty=ridge&method=gradient&rate=1&start=0.1_0.3",
        N_("Unscaled features"): (
            "penalty=ridge&method=gradient&x=s5&y=bmi&scaled=0&rate=0.08&lam=10&start=-0.2_0.3"
        ),
        N_("Chatter round zero"): "view=race&methods=gradient,proximal&x=bmi&y=sex",
        N_("All six methods"): f"view=race&methods={','.join(METHODS)}",
        N_("Fit a curve"): "data=curve&penalty=ridge&method=gradient",
        N_("Fit a line: the intercept is free"): "data=line&penalty=ridge&method=gradient",
        N_("Fit a line: θ₀ penalized too"): (
            "data=line&penalty=ridge&method=gradient&penalize_intercept=1"
        ),
        N_("Logistic loss"): "data=blobs&penalty=ridge&method=gradient",
        N_("Runaway weights"): "data=separable&penalty=none&method=gradient&rate=6&start=0_0",
    },
    sweeps={"step": (0, STEPS), **LAM},
    challenge=arrival,
)
