"""A polynomial of rising degree: too stiff, about right, then chasing the noise."""

from typing import Any

import numpy as np

from reglab.data.curves import Sample, powers
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.coefficient_table import STANDARDIZED, UNSCALED, coefficient_table
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.polynomials import ACROSS, MAX_DEGREE, fit_panel, in_view, sample_for
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Choice, Values
from reglab.lessons.overfitting.verdicts import GOOD, verdicts_by_degree
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.scenes.coefficients import stems
from reglab.scenes.errors import train_test_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, line, signed_log_axis
from reglab.scenes.scene import MAIN_AND_TWO, Panel, Scene
from reglab.scenes.swept import Ragged, Swept, Text, counting_sweep
from reglab.solvers import fit

_DEGREE = ("degree",)
_DEGREES = np.arange(MAX_DEGREE + 1)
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
    verdicts = verdicts_by_degree(data, on_test)
    good = verdicts == GOOD
    best = max(int(good.argmax() if good.any() else test.argmin()), 1)
    title: Text = ["Degree ", Swept(_DEGREES, _DEGREE), ": ", Swept(verdicts, _DEGREE)]
    live = line(ACROSS, Swept(in_view(curves), _DEGREE), "none", 3.5)
    degree_axis = axis("degree", -0.5, MAX_DEGREE + 0.5, zeroline=False)
    errors = train_test_panel(
        "Squared error",
        _DEGREES.astype(np.float64),
        train,
        test,
        degree_axis,
        polynomials.error_axis(values),
        "degree",
    )
    if values.view == "three":
        fixed = [
            fit_panel(
                f"Degree {d}: {verdicts[d]}",
                values,
                data,
                [line(ACROSS, in_view(curves[d]), "none", 3.5)],
                keyed=False,
            )
            for d in (min(1, best - 1), best)
        ]
        panels = [*fixed, fit_panel(title, values, data, [live], keyed=False), errors]
        grid = '"a b c" 3fr "d d d" 2fr / 1fr 1fr 1fr'
    else:
        panels, grid = (
            [fit_panel(title, values, data, [live]), errors, _sizes_panel(coefs)],
            MAIN_AND_TWO,
        )
    spare = polynomials.spare_coefficients(data, _DEGREES)
    largest = np.nan_to_num(np.abs(coefs)).max(axis=1)
    return Scene(
        panels,
        grid,
        [counting_sweep("degree", MAX_DEGREE, 12, rate=2.5)],
        rf"h(x)=\theta_0+\theta_1x+\dots+\theta_dx^d\qquad {objective('none')}",
        [
            ["training error ", Swept(train, _DEGREE)],
            ["test error ", Swept(test, _DEGREE)],
            ["largest |θ| ", Swept(largest, _DEGREE)],
        ],
        note=[
            Swept(
                np.where(spare, "More coefficients than points: this is the minimum-norm fit.", ""),
                _DEGREE,
            )
        ],
        tables=_tables(raw, coefs, on_train.mean(axis=1)),
        facts={"coef": coefs, "train": train, "test": test, "curves": curves, "largest": largest},
    )


def _tables(raw: Array, coefs: Array, intercepts: Array) -> dict[str, dict[str, Any]]:
    """A row for each term of the degree on screen."""
    columns = {STANDARDIZED: np.column_stack([intercepts, coefs]), UNSCALED: raw}
    ((title, table),) = coefficient_table(polynomials.term_names(MAX_DEGREE), columns).items()
    table["Term"] = [table["Term"]] * len(_DEGREES)
    return {
        title: {
            name: Ragged([rows[degree][: degree + 1] for degree in _DEGREES], _DEGREE)
            for name, rows in table.items()
        }
    }


def _sizes_panel(coefs: Array) -> Panel:
    return Panel(
        "Coefficients (standardized)",
        "The size of each coefficient, on a scale that is logarithmic away from zero.",
        axis("power of x", 0.3, MAX_DEGREE + 0.7),
        signed_log_axis(np.nan_to_num(coefs)),
        stems(coefs, _DEGREES[1:].astype(np.float64), "none", _DEGREE, size=8),
    )


def _recipes(values: Values, at: Position) -> list[Recipe]:
    degree = round(at["degree"])
    data, names = polynomials.data_source(values, degree), polynomials.term_names(degree)
    return [Recipe(data, sample_for(values).y, names, "none", 0.0, source="" if degree else _MEAN)]


LESSON = Lesson(
    slug="overfitting",
    title="Overfitting",
    lede=lambda values: (
        "Past a point, a closer fit to the training points predicts new ones worse. Drag "
        "a point, or click to add one."
    ),
    settings=[
        Choice(
            "view", "View", "one", {"one": "One fit", "three": "Side by side"}, True, primary=True
        ),
        *polynomials.data_settings(primary=("curve", "points", "noise")),
    ],
    draw=draw,
    recipes=_recipes,
    presets={
        "Underfit": "degree=1",
        "Good fit": "degree=5",
        "Overfit": "degree=12",
        "More points cure it": "degree=12&points=150",
        "More coefficients than points": "degree=18&points=10",
    },
    sweeps={"degree": (0, MAX_DEGREE)},
)
