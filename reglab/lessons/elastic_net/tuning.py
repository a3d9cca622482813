"""Cross-validation over strength and mix, as a heat map."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reglab.data.builtin import DIABETES_NAMES, DIABETES_SOURCE, diabetes
from reglab.data.generators import correlated_groups
from reglab.data.splits import held_out, held_out_source
from reglab.evaluation.cross_validation import cross_validate
from reglab.lessons.elastic_net import groups
from reglab.lessons.kit.coefficient_table import (
    STANDARDIZED,
    coefficient_table,
    standardized_thetas,
)
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.scaling import standardization
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.errors import predicted_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, cursor, dots, joined, log_axis, shape, span
from reglab.scenes.scene import MAIN_AND_TWO, Label, Panel, Scene
from reglab.scenes.swept import Swept, Text, lam_grid, lam_sweep
from reglab.solvers import path

ALPHAS = [0.0001, 0.0005, 0.001, 0.01, 0.1, 1, 10]
L1_RATIOS = [0.01, 0.1, 0.5, 0.9, 0.99]
_MIXES = [0, 0.25, 0.5, 0.75, 0.9, 0.97, 1]
# How far above the lowest error each shade reaches, darkest first.
_SHADES = {0.001: 0.95, 0.005: 0.72, 0.03: 0.52, 0.1: 0.35, 0.3: 0.2, np.inf: 0.07}

_SKLEARN_SEARCH = f"""\
import warnings

from sklearn.linear_model import ElasticNetCV

search = ElasticNetCV(alphas={ALPHAS}, l1_ratio={L1_RATIOS}, max_iter=5000)
with warnings.catch_warnings(record=True) as complaints:
    warnings.simplefilter("always")
    search.fit(X, y)
if complaints:
    print("At some settings of the search, scikit-learn stopped short of the optimum.")
print("winning alpha", search.alpha_)
print("winning l1_ratio", search.l1_ratio_)"""
_MOST_DOTS = 100


@dataclass(frozen=True)
class Search:
    """Cross-validated errors with a row for each mix and a column for each strength."""

    values: Values

    @cached_property
    def split(self) -> tuple[Array, Array, Array, Array]:
        values = self.values
        data = (
            diabetes()
            if values.data == "diabetes"
            else correlated_groups(values.correlation, values.seed)
        )
        X, y, X_test, y_test = held_out(data[0], data[1], self._training_rows, values.seed)
        if values.sklearn:  # ElasticNetCV does not scale, so its users do, once, beforehand.
            X, means, sds = standardization(X)
            X_test = (X_test - means) / sds
        return X, y, X_test, y_test

    @property
    def _training_rows(self) -> int:
        return 353 if self.values.data == "diabetes" else groups.ROWS

    @property
    def names(self) -> tuple[str, ...]:
        return DIABETES_NAMES if self.values.data == "diabetes" else groups.NAMES

    @property
    def source(self) -> str:
        generated = call_source(correlated_groups, self.values.correlation, self.values.seed)
        data = DIABETES_SOURCE if self.values.data == "diabetes" else generated
        return held_out_source(data, self._training_rows, self.values.seed)

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """The mixes, and the λ of every cell."""
        if self.values.sklearn:
            ratios = np.array(L1_RATIOS)
            return 2 * ratios / (1 + ratios), self._training_rows * np.outer(1 + ratios, ALPHAS)
        low, high = (1, 1e5) if self.values.data == "diabetes" else (0.1, 1e3)
        return np.array(_MIXES), np.tile(lam_grid(low, high, about=22), (len(_MIXES), 1))

    @cached_property
    def errors(self) -> Array:
        (X, y, *_), (mixes, lams) = self.split, self.grid
        rows = np.arange(len(y))
        unshuffled = [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, 5)]
        folds, scale = (unshuffled, False) if self.values.sklearn else (10, True)
        errors: list[Array] = []
        for mix, row in zip(mixes, lams, strict=True):
            self.values.progress(len(errors) / len(mixes))
            errors.append(
                cross_validate(
                    X, y, "elastic_net", folds=folds, lams=row, mix=mix, standardize=scale
                ).mean
            )
        return np.array(errors)

    @property
    def winner(self) -> tuple[int, int]:
        row, column = np.unravel_index(self.errors.argmin(), self.errors.shape)
        return int(row), int(column)


def draw(values: Values) -> Scene:
    search = Search(values)
    (X, y, X_test, y_test), (mixes, cells), (row, column) = search.split, search.grid, search.winner
    mix, best = float(mixes[row]), float(f"{cells[row, column]:.12g}")
    lams = lam_grid(cells.min(), cells.max(), (*values.pins, best), about=90)
    fits = path(X, y, "elastic_net", lams, mix)
    predicted, coefs = fits.scores(X_test), fits.standardized_coefs
    error = LOSSES["squared"].error(predicted, y_test)
    found = f"Winner: λ = {best:.4g}, ρ = {mix:.3g}"
    if values.sklearn:
        found += f", which is alpha = {ALPHAS[column]}, l1_ratio = {L1_RATIOS[row]}"
    title: Text = ["Held-out error ", Swept(error)]
    if len(y_test) > _MOST_DOTS:
        title = [*title, f" ({_MOST_DOTS} of {len(y_test)} rows drawn)"]
    predictions = predicted_panel(title, y_test[:_MOST_DOTS], predicted[:, :_MOST_DOTS])
    return Scene(
        [
            _heat_map(search, lams),
            _coefficients(values, coefs, coefs[lams >= best / 10], mix),
            predictions,
        ],
        MAIN_AND_TWO,
        [lam_sweep(lams, best, {"winner": best})],
        objective("elastic_net"),
        [nonzero_count(coefs)],
        note=[f"{found}."],
        tables=coefficient_table(search.names, {STANDARDIZED: Swept(standardized_thetas(fits, X))}),
        facts={
            "coef": coefs,
            "errors": search.errors,
            "predictions": predicted,
            "winner": np.array([row, column]),
        },
    )


def _heat_map(search: Search, lams: Array) -> Panel:
    (mixes, cells), (row, column) = search.grid, search.winner
    logs = np.log10(cells)
    outer = np.column_stack([2 * logs[:, 0] - logs[:, 1], logs, 2 * logs[:, -1] - logs[:, -2]])
    edges = 10 ** ((outer[:, :-1] + outer[:, 1:]) / 2)
    excess = search.errors / search.errors.min() - 1
    shades = np.searchsorted(list(_SHADES), excess)
    marks = []
    for shade, (reach, opacity) in enumerate(_SHADES.items()):
        rows, columns = np.nonzero(shades == shade)
        if len(rows):
            across = edges[rows[:, None], columns[:, None] + [0, 1, 1, 0]] * [
                1.02,
                0.98,
                0.98,
                1.02,
            ]
            up = rows[:, None] + 0.47 * np.array([-1, -1, 1, 1])
            name = f"{reach * 100:g}%" if np.isfinite(reach) else ""
            marks.append(shape(joined(across), joined(up), "elastic_net", opacity, name=name))
    ticks = {
        "tickvals": list(range(len(mixes))),
        "ticktext": [f"{round(mix, 3):g}" for mix in mixes],
    }
    y = axis(
        "mix ρ (0 is ridge, 1 is lasso)",
        -0.5,
        len(mixes) - 0.5,
        showgrid=False,
        zeroline=False,
        **ticks,
    )
    star = [cells[row, column]], [row]
    return Panel(
        "CV error, above the lowest by up to",
        "A heat map of cross-validated error over λ and mix, strongest where it is lowest.",
        log_axis("λ", edges.min(), edges.max(), showgrid=False),
        y,
        [*marks, cursor(lams, y), dots(*star, "ink", 20, "star")],
        [Label("winner", *star, side="w")],
        scrub=Swept(lams),
        tall=True,
    )


def _coefficients(values: Values, coefs: Array, framed: Array, mix: float) -> Panel:
    sizes, places, x = axis("", *span(0, framed)), groups.PLACES, groups.feature_axis()
    shading = [groups.group_shading(sizes)]
    if values.data == "diabetes":
        places, shading = np.arange(10.0), []
        x = axis(
            "",
            -0.6,
            9.6,
            tickvals=places.tolist(),
            ticktext=DIABETES_NAMES,
            showgrid=False,
            zeroline=False,
        )
    description = "The standardized coefficients at the cursor, for the winning mix."
    return Panel(
        f"Standardized θ at ρ = {mix:.3g}",
        description,
        x,
        sizes,
        [*shading, *stems(coefs, places, "elastic_net")],
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    search = Search(values)
    mix = float(search.grid[0][search.winner[0]])
    data, more = (search.source, search.split[1], search.names), _SKLEARN_SEARCH * values.sklearn
    return [Recipe(*data, "elastic_net", at["lam"], mix, more=more)]
