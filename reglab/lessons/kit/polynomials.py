"""What the three polynomial lessons share: one data set, and the picture of a fit over it."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from reglab.data.curves import CURVES, REACH, Sample, sample, unseen_points
from reglab.language import N_, tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.recipe import array_source
from reglab.lessons.kit.settings import Choice, MovedPoints, Number, Setting, Values
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, dots, line, log_axis, span, ticks
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Handles, Label, Mark, Panel
from reglab.scenes.swept import Swept, Text

MAX_DEGREE = 20
NEAR_BEST = 1.3  # times the lowest test error
# Closer together towards the ends, where a high-degree fit turns fastest.
ACROSS = REACH * np.sin(np.linspace(-np.pi / 2, np.pi / 2, 201))
X_AXIS = axis("x", -1.04 * REACH, 1.04 * REACH, showgrid=False, zeroline=False)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CURVE_NAMES = {
    "sine": N_("Sine"),
    "quadratic": N_("Quadratic"),
    "cubic": N_("Cubic"),
    "bump": N_("Bump"),
    "step": N_("Step function"),
}


def data_settings(primary: Sequence[str] = ()) -> list[Setting]:
    fresh = ("moved",)
    settings = [
        Choice("curve", N_("True curve"), "sine", _CURVE_NAMES, resets=fresh),
        Number("points", N_("Points"), 15, 5, 200, resets=fresh),
        Number("noise", N_("Noise"), 0.3, 0.0, 1.0, 0.05),
        seed_setting(42, resets=fresh),
        MovedPoints("moved", N_("Put the points back"), (), 10.0),
    ]
    return [replace(it, carried=True, primary=it.id in primary) for it in settings]


def degree_setting() -> Number:
    return Number("degree", N_("Polynomial degree"), 12, 1, MAX_DEGREE, primary=True)


def sample_for(values: Values) -> Sample:
    return sample(values.curve, values.points, values.noise, values.seed, values.moved)


def power(name: str, exponent: int) -> str:
    """Such as x², and nothing for the exponent 0."""
    return {0: "", 1: name}.get(exponent, name + str(exponent).translate(_SUPERSCRIPTS))


def term_names(degree: int) -> list[str]:
    return [power("x", exponent) for exponent in range(1, degree + 1)]


def spare_coefficients(data: Sample, degree: Any) -> Any:
    """Whether many polynomials of this degree fit the training points equally well."""
    return degree >= len(np.unique(data.x))


def training_source(data: Sample, degree: int) -> str:
    """Code that defines the true curve, and sets x, y and X."""
    return f"""
{array_source("x", data.x)}
{array_source("y", data.y)}


{inspect.getsource(data.truth)}

X = x[:, None] ** np.arange(1, {degree + 1})"""


def data_source(values: Values, degree: int) -> str:
    """The same, with the test points."""
    data = sample_for(values)
    return f"""\
{training_source(data, degree)}


{inspect.getsource(unseen_points)}

x_test, noise = unseen_points({REACH}, {values.noise}, {values.seed})
X_test = x_test[:, None] ** np.arange(1, {degree + 1})
y_test = {data.truth.__name__}(x_test) + noise"""


def height_axis(values: Values) -> Axis:
    """Neither a wild fit nor a drag rescales it. Only much noise widens it."""
    low, high = span(CURVES[values.curve](ACROSS), pad=0.3)
    margin = max(0.6, 4 * values.noise - 1.6)
    return axis("y", low - margin, high + margin, zeroline=False, **ticks(range(-4, 5)))


def error_axis(values: Values) -> Axis:
    return log_axis("", 1e-3 if values.noise >= 0.1 else 1e-4, 150, means=tr("error"))


def power_axis(degree: int) -> Axis:
    return axis(tr("power of x"), 0.3, degree + 0.7, **ticks(range(0, degree + 1, 1 + degree // 7)))


def in_view(curves: Array) -> Array:
    """A wild fit leaves the frame, but stays near enough to draw quickly."""
    return np.clip(curves, -60, 60)


def truth_line(data: Sample, keyed: bool = True) -> list[Mark]:
    name = tr("true curve")
    return part("truth", line(ACROSS, data.truth(ACROSS), "truth", 1.6, "dash", name * keyed, name))


def training_dots(x: Array, y: Array, keyed: bool = True) -> list[Mark]:
    size, name = 11 if len(x) <= 60 else 7, tr("training") * keyed
    return part("train", dots(x, y, "train", size, name=name, hover=tr("Training point")))


def fit_line(curves: Array, color: str, over: tuple[str, ...] = ("lam",)) -> Mark:
    """`curves` are heights at ACROSS, for each position of the sweeps in `over`."""
    heights = Swept(in_view(curves), over) if over else in_view(curves)
    return line(ACROSS, heights, color, 3.5, hover=tr("fitted curve"))


def lam_verdict(test: Array, within: float = NEAR_BEST) -> Text:
    """The challenge of choosing a λ whose test error is near the lowest."""
    smaller = np.arange(len(test)) < test.argmin()
    right = tr("Well chosen. The test error is within {share:.0%} of the lowest that any λ gives.")
    return verdict(
        test <= within * test.min(),
        right.format(share=within - 1),
        [
            (smaller, tr("The fit still follows the noise. Try a larger λ.")),
            (~smaller, tr("The penalty holds the fit away from the true curve. Try a smaller λ.")),
        ],
    )


def fit_panel(
    title: str | Text,
    values: Values,
    data: Sample,
    fits: Sequence[Mark],
    labels: Sequence[Label] = (),
    keyed: bool = True,
) -> Panel:
    """Each of `fits` is in the part "fit", unless it is already in another."""
    name, hover = tr("test") * keyed, tr("Test point")
    test = dots(data.x_test, data.y_test, "test/0.55", 5, "diamond", name=name, hover=hover)
    marks = [
        *part("test", test),
        *truth_line(data, keyed),
        *(mark if "parts" in mark else part("fit", mark)[0] for mark in fits),
        *training_dots(data.x, data.y, keyed),
    ]
    places = np.column_stack([data.x, data.y]).tolist()
    return Panel(
        title,
        tr("The fitted curve over the training points, the test points and the true curve."),
        X_AXIS,
        height_axis(values),
        marks,
        labels,
        handles=Handles("moved", tr("Training point"), places, True),
        tall=True,
        id="fit",
    )
