"""A polynomial of rising degree: underfit, a good fit, then overfit."""

from dataclasses import replace
from typing import Any

import numpy as np

from reglab.data.curves import Sample, powers
from reglab.language import N_, tr
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.coefficient_table import STANDARDIZED, UNSCALED, coefficient_table
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.polynomials import (
    ACROSS,
    MAX_DEGREE,
    NEAR_BEST,
    fit_line,
    fit_panel,
    in_view,
    sample_for,
)
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Choice, Values
from reglab.lessons.overfitting.verdicts import GOOD, verdicts_by_degree
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.scenes.coefficients import stems
from reglab.scenes.errors import train_test_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, joined, line, signed_log_axis, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Mark, Panel, Scene
from reglab.scenes.swept import Part, Ragged, Swept, Text, counting_sweep, phrase
from reglab.solvers import fit

_DEGREE = ("degree",)
_DEGREES = np.arange(MAX_DEGREE + 1)
_VIEWS = {"one": N_("One fit"), "three": N_("Side by side")}
_SPARE = N_(
    "With more coefficients than points, many curves fit. This one has the smallest coefficients."
)
_MEAN = """\
theta = np.array([y.mean()])  # Degree 0 is the mean.
print("intercept", theta[0])
print("training error", np.mean((theta[0] - y) ** 2))
print("test error", np.mean((theta[0] - y_test) ** 2))"""


def _fit_each_degree(data: Sample) -> tuple[Array, Array]:
    """The coefficients of 1, x, x², … and the standardized ones, NaN beyond each degree."""
    raw = np.zeros((len(_DEGREES), MAX_DEGREE + 1))
    standardized = np.full((len(_DEGREES), MAX_DEGREE), np.nan)
    for degree in range(MAX_DEGREE + 1):
        model = fit(powers(data.x, degree), data.y, "none")
        raw[degree, : degree + 1] = [model.intercept, *model.coef[:degree]]
        standardized[degree, :degree] = model.standardized_coef[:degree]
    return raw, standardized


def draw(values: Values) -> Scene:
    data = sample_for(values)
    raw, coefs = _fit_each_degree(data)
    curves, on_train, on_test = (
        raw @ x ** _DEGREES[:, None] for x in (ACROSS, data.x, data.x_test)
    )
    train, test = (
        LOSSES["squared"].error(on_train, data.y),
        LOSSES["squared"].error(on_test, data.y_test),
    )
    train = np.where(train < 1e-16, 0, train)  # Only rounding is left of an exact fit's error.
    verdicts = verdicts_by_degree(data, on_test)
    good = verdicts == GOOD
    best = max(int(good.argmax() if good.any() else test.argmin()), 1)
    words = np.array([tr(it) for it in verdicts])
    title = _title(Swept(_DEGREES, _DEGREE), Swept(words, _DEGREE))
    live = fit_line(curves, "none", _DEGREE)
    errors = train_test_panel(
        tr("Mean squared error"),
        _DEGREES.astype(np.float64),
        train,
        test,
        axis(tr("degree"), -0.5, MAX_DEGREE + 0.5, zeroline=False),
        polynomials.error_axis(values),
        "degree",
    )
    if values.view == "three":
        fits = {
            id: (_title(str(d), str(words[d])), fit_line(curves[d], "none", ()))
            for id, d in (("low", min(1, best - 1)), ("good", best))
        } | {"fit": (title, live)}
        panels = [
            *(
                replace(fit_panel(heading, values, data, [curve], keyed=False), id=id)
                for id, (heading, curve) in fits.items()
            ),
            errors,
        ]
        grid = '"a b c" 3fr "d d d" 2fr / 1fr 1fr 1fr'
    else:
        fitted = fit_panel(title, values, data, [*_residuals(data, on_train), live])
        panels, grid = [fitted, errors, _sizes_panel(coefs)], MAIN_AND_TWO
    largest = np.nan_to_num(np.abs(coefs)).max(axis=1)
    training_error = phrase(tr("training error {error}"), error=Swept(train, _DEGREE))
    test_error = phrase(tr("test error {error}"), error=Swept(test, _DEGREE))
    spare = np.where(polynomials.spare_coefficients(data, _DEGREES), tr(_SPARE), "")
    return Scene(
        panels,
        grid,
        [counting_sweep("degree", MAX_DEGREE, 12, rate=2.5)],
        rf"h(x)=\theta_0+\theta_1x+\dots+\theta_dx^d\qquad {objective('none')}",
        [
            [Part("error", [Part("train", training_error)])],
            [Part("error", [Part("test", test_error)])],
            [Part("largest", phrase(tr("largest |θ| {size}"), size=Swept(largest, _DEGREE)))],
        ],
        note=[Part("fit", [Swept(spare, _DEGREE)])],
        tables=_tables(raw, coefs, on_train.mean(axis=1)),
        facts={"coef": coefs, "train": train, "test": test, "curves": curves, "largest": largest},
    )


def _title(degree: str | Swept, said: str | Swept) -> Text:
    judged = Part("verdict", phrase(tr(": {verdict}"), verdict=said))
    return [Part("degree", phrase(tr("Degree {degree}{verdict}"), degree=degree, verdict=judged))]


def _residuals(data: Sample, predicted: Array) -> list[Mark]:
    """A line from each training point to the curve."""
    ends = np.stack(np.broadcast_arrays(data.y, in_view(predicted)), axis=-1)
    across = joined(np.column_stack([data.x, data.x]))
    return part(
        "residuals", line(across, Swept(joined(ends), _DEGREE), "train/0.6", 1.5, hover=None)
    )


def _tables(raw: Array, coefs: Array, intercepts: Array) -> dict[str, dict[str, Any]]:
    """A row for each term of the degree on screen."""
    columns = {STANDARDIZED: np.column_stack([intercepts, coefs]), UNSCALED: raw}
    ((title, table),) = coefficient_table(polynomials.term_names(MAX_DEGREE), columns).items()
    terms = next(iter(table))
    table[terms] = [table[terms]] * len(_DEGREES)
    return {
        title: {
            name: Ragged([rows[degree][: degree + 1] for degree in _DEGREES], _DEGREE)
            for name, rows in table.items()
        }
    }


def _sizes_panel(coefs: Array) -> Panel:
    places, names = _DEGREES[1:].astype(np.float64), [theta(j) for j in _DEGREES[1:].tolist()]
    return Panel(
        tr("Coefficients (standardized)"),
        tr("The size of each coefficient, on a scale that is logarithmic away from zero."),
        polynomials.power_axis(MAX_DEGREE),
        signed_log_axis(np.nan_to_num(coefs)),
        part("fit", *stems(coefs, places, "none", _DEGREE, size=8, hover=names)),
        id="coefficients",
    )


def _challenge(values: Values, scene: Scene) -> Text:
    test = scene.facts["test"]
    lower = test.argmin() > _DEGREES
    right = tr("Well chosen. The test error is within {share:.0%} of the lowest of any degree.")
    return verdict(
        test <= NEAR_BEST * test.min(),
        right.format(share=NEAR_BEST - 1),
        [
            (lower, tr("The curve misses part of the true shape. Try a higher degree.")),
            (~lower, tr("The curve follows the noise. Try a lower degree.")),
        ],
        _DEGREE,
    )


def _recipes(values: Values, at: Position) -> list[Recipe]:
    degree = round(at["degree"])
    data, names = polynomials.data_source(values, degree), polynomials.term_names(degree)
    return [Recipe(data, sample_for(values).y, names, "none", 0.0, source="" if degree else _MEAN)]


LESSON = Lesson(
    slug="overfitting",
    title=N_("Overfitting"),
    lede=lambda values: tr(
        "A curve that fits the training points too closely predicts new points badly. Drag a "
        "point, or click to add one."
    ),
    settings=[
        Choice("view", N_("View"), "one", _VIEWS, True, primary=True),
        *polynomials.data_settings(primary=("curve", "points", "noise")),
    ],
    draw=draw,
    recipes=_recipes,
    presets={
        N_("Underfit"): "degree=1",
        N_("Good fit"): "degree=5",
        N_("Overfit"): "degree=12",
        N_("More points, less overfitting"): "degree=12&points=150",
        N_("More coefficients than points"): "degree=18&points=10",
    },
    sweeps={"degree": (0, MAX_DEGREE)},
    challenge=_challenge,
)
