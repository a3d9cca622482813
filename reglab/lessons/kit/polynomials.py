"""What the three polynomial lessons share: one data set, and the picture of a fit over it."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from reglab.data.curves import CURVES, REACH, Sample, sample, unseen_points
from reglab.lessons.kit.common import seed_setting
from reglab.lessons.kit.recipe import array_source
from reglab.lessons.kit.settings import Choice, MovedPoints, Number, Setting, Values
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, dots, line, log_axis, span
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Handles, Label, Mark, Panel
from reglab.scenes.swept import Text

MAX_DEGREE = 20
# Closer together towards the ends, where a high-degree fit turns fastest.
ACROSS = REACH * np.sin(np.linspace(-np.pi / 2, np.pi / 2, 201))
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def data_settings(primary: Sequence[str] = ()) -> list[Setting]:
    fresh = ("moved",)
    settings = [
        Choice("curve", "True curve", "sine", {k: v[0] for k, v in CURVES.items()}, resets=fresh),
        Number("points", "Points", 15, 5, 200, resets=fresh),
        Number("noise", "Noise", 0.3, 0.0, 1.0, 0.05),
        seed_setting(42, resets=fresh),
        MovedPoints("moved", "Put the points back", (), 10.0),
    ]
    return [replace(it, carried=True, primary=it.id in primary) for it in settings]


def degree_setting() -> Number:
    return Number("degree", "Polynomial degree", 12, 1, MAX_DEGREE, primary=True)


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
    """Set by the curve and the noise alone, so that neither a wild fit nor a drag rescales it."""
    low, high = span(CURVES[values.curve][1](ACROSS), pad=0.3)
    return axis("y", low - 2 * values.noise, high + 2 * values.noise)


def error_axis(values: Values) -> Axis:
    return log_axis("", max(values.noise**2 / 30, 1e-4), 150)


def in_view(curves: Array) -> Array:
    """A wild fit leaves the frame, but stays near enough to draw quickly."""
    return np.clip(curves, -60, 60)


def fit_panel(
    title: str | Text,
    values: Values,
    data: Sample,
    fits: Sequence[Mark],
    labels: Sequence[Label] = (),
    keyed: bool = True,
) -> Panel:
    """Each of `fits` is in the part "fit", unless it is already in another."""
    size = 11 if len(data.x) <= 60 else 7
    test = dots(data.x_test, data.y_test, "test/0.55", 5, "diamond", name="test" * keyed)
    marks = [
        *part("test", test),
        *part("truth", line(ACROSS, data.truth(ACROSS), "truth", 1.6, "dash", "truth" * keyed)),
        *(mark if "parts" in mark else part("fit", mark)[0] for mark in fits),
        *part("train", dots(data.x, data.y, "train", size, name="training" * keyed)),
    ]
    return Panel(
        title,
        "The fitted polynomial over the training points, the test points and the true curve.",
        axis("x", -1.04 * REACH, 1.04 * REACH, showgrid=False, zeroline=False),
        {**height_axis(values), "zeroline": False},
        marks,
        labels,
        handles=Handles(
            "moved", "Training point", np.column_stack([data.x, data.y]).tolist(), True
        ),
        tall=True,
        id="fit",
    )
