"""Cross-validation over strength and mix, as a heat map."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from reglab.data.builtin import DIABETES_NAMES, DIABETES_SOURCE, diabetes
from reglab.data.generators import correlated_groups
from reglab.data.splits import held_out, held_out_source
from reglab.evaluation.cross_validation import cross_validate
from reglab.language import tr
from reglab.lessons.elastic_net import groups
from reglab.lessons.kit.coefficient_table import (
    STANDARDIZED,
    coefficient_table,
    standardized_thetas,
)
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.off_axis import off_axis_labels
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.scaling import standardization
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.errors import predicted_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, cursor, dots, heat_map, log_axis, span
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Label, Panel, Scene
from reglab.scenes.swept import Part, Swept, lam_grid, lam_sweep, phrase
from reglab.solvers import path

ALPHAS = [0.0001, 0.0005, 0.001, 0.01, 0.1, 1, 10]
L1_RATIOS = [0.01, 0.1, 0.5, 0.9, 0.99]
_MIXES = [0, 0.25, 0.5, 0.75, 0.9, 0.97, 1]
# Shades follow the logarithm of how far an error is above the lowest, to tell the best cells apart.
_BAR_TICKS, _FINEST = np.array([0, 0.01, 0.1, 1]), 0.003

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

    data: str
    correlation: float
    seed: int
    sklearn: bool

    @cached_property
    def split(self) -> tuple[Array, Array, Array, Array]:
        data = (
            diabetes()
            if self.data == "diabetes"
            else correlated_groups(self.correlation, self.seed)
        )
        X, y, X_test, y_test = held_out(data[0], data[1], self._training_rows, self.seed)
        if self.sklearn:  # ElasticNetCV does not scale, so its users do, once, beforehand.
            X, means, sds = standardization(X)
            X_test = (X_test - means) / sds
        return X, y, X_test, y_test

    @property
    def _training_rows(self) -> int:
        return 353 if self.data == "diabetes" else groups.ROWS

    @property
    def source(self) -> str:
        generated = call_source(correlated_groups, self.correlation, self.seed)
        data = DIABETES_SOURCE if self.data == "diabetes" else generated
        return held_out_source(data, self._training_rows, self.seed)

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """The mixes, and the λ of every cell."""
        if self.sklearn:
            ratios = np.array(L1_RATIOS)
            return 2 * ratios / (1 + ratios), self._training_rows * np.outer(1 + ratios, ALPHAS)
        low, high = (1, 1e5) if self.data == "diabetes" else (0.1, 1e3)
        return np.array(_MIXES), np.tile(lam_grid(low, high, about=22), (len(_MIXES), 1))

    @cached_property
    def errors(self) -> Array:
        (X, y, *_), (mixes, lams) = self.split, self.grid
        rows = np.arange(len(y))
        unshuffled = [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, 5)]
        folds, scale = (unshuffled, False) if self.sklearn else (10, True)
        searches = (
            cross_validate(X, y, "elastic_net", folds=folds, lams=row, mix=mix, standardize=scale)
            for mix, row in zip(mixes, lams, strict=True)
        )
        return np.array([it.mean for it in searches])

    @property
    def winner(self) -> tuple[int, int]:
        row, column = np.unravel_index(self.errors.argmin(), self.errors.shape)
        return int(row), int(column)


_remembered = lru_cache(maxsize=4)(Search)  # A typed λ and the script need no second search.


def search_for(values: Values) -> Search:
    return _remembered(values.data, values.correlation, values.seed, values.sklearn)


def draw(values: Values) -> Scene:
    search = search_for(values)
    names = DIABETES_NAMES if values.data == "diabetes" else groups.shown_names()
    (X, y, X_test, y_test), (mixes, cells), (row, column) = search.split, search.grid, search.winner
    mix, best = float(mixes[row]), float(f"{cells[row, column]:.12g}")
    lams = lam_grid(cells.min(), cells.max(), (*values.pins, best), about=90)
    fits = path(X, y, "elastic_net", lams, mix)
    predicted, coefs = fits.scores(X_test), fits.standardized_coefs
    error = LOSSES["squared"].error(predicted, y_test)
    found = tr("Lowest error: λ = {lam:.4g}, ρ = {mix:.3g}.")
    if values.sklearn:
        found = tr(
            "Lowest error: λ = {lam:.4g}, ρ = {mix:.3g}, "
            "which is alpha = {alpha}, l1_ratio = {ratio}."
        )
    alpha, ratio = (ALPHAS[column], L1_RATIOS[row]) if values.sklearn else (None, None)
    heading = tr("Test error {error}")
    if len(y_test) > _MOST_DOTS:
        heading = tr("Test error {error} ({drawn} of {total} rows drawn)")
    title = phrase(heading, error=Swept(error), drawn=str(_MOST_DOTS), total=str(len(y_test)))
    predictions = predicted_panel(title, y_test[:_MOST_DOTS], predicted[:, :_MOST_DOTS])
    return Scene(
        [
            _heat_map(search, lams),
            _coefficients(search, names, coefs, coefs[lams >= best / 10], mix),
            predictions,
        ],
        MAIN_AND_TWO,
        [lam_sweep(lams, best, {tr("best"): best})],
        objective("elastic_net"),
        [[Part("count", nonzero_count(coefs))]],
        note=[Part("best", [found.format(lam=best, mix=mix, alpha=alpha, ratio=ratio)])],
        tables=coefficient_table(names, {STANDARDIZED: Swept(standardized_thetas(fits, X))}),
        facts={
            "coef": coefs,
            "errors": search.errors,
            "predictions": predicted,
            "winner": np.array([row, column]),
        },
    )


def _heat_map(search: Search, lams: Array) -> Panel:
    (mixes, cells), (row, column) = search.grid, search.winner
    across, up, centres, rows = "λ", tr("mix ρ (0 is ridge, 1 is lasso)"), cells[row], list(mixes)
    if search.sklearn:  # Its rows share their alphas and not their λ, so the map is in its terms.
        across, up = tr("scikit-learn's alpha"), tr("scikit-learn's l1_ratio")
        centres, rows = np.array(ALPHAS), L1_RATIOS
    places = lams * (centres[0] / cells[row, 0])
    logs = np.pad(np.log10(centres), 1, "reflect", reflect_type="odd")
    edges = 10 ** ((logs[:-1] + logs[1:]) / 2)
    shades = np.log10(search.errors / search.errors.min() - 1 + _FINEST)
    marked, words = np.log10(_BAR_TICKS + _FINEST).tolist(), [f"+{it:.0%}" for it in _BAR_TICKS]
    words[-1] = f"≥ {words[-1]}"
    name = tr("cross-validation error")
    field = heat_map(
        edges, centres, search.errors, shades, "elastic_net", name, tickvals=marked, ticktext=words
    )
    y = axis(up, -0.5, len(rows) - 0.5, showgrid=False, zeroline=False, means=None)
    y |= {"tickvals": list(range(len(rows))), "ticktext": [f"{it:g}" for it in rows]}
    star = [centres[column]], [row]
    return Panel(
        tr("Cross-validation error, above the lowest"),
        tr(
            "A heat map of the cross-validation error. Its colour is strongest at the lowest error."
        ),
        log_axis(across, edges[0], edges[-1], showgrid=False),
        y,
        [
            field | {"zmin": marked[0], "zmax": marked[-1]},
            cursor(places, y),
            *part("best", dots(*star, "ink", 20, "star", hover=None)),
        ],
        part("best", Label(tr("best"), *star, side="w")),
        gutter=["00 ≥ +100%"],
        scrub=Swept(places),
        tall=True,
        id="errors",
    )


def _coefficients(
    search: Search, names: Sequence[str], coefs: Array, framed: Array, mix: float
) -> Panel:
    sizes, places, x = axis("", *span(0, framed), means="θ"), groups.PLACES, groups.feature_axis()
    shading = [groups.group_shading(sizes)]
    if search.data == "diabetes":
        places, shading = np.arange(10.0), []
        x |= {"range": [-0.6, 9.6], "tickvals": places.tolist(), "ticktext": names}
    return Panel(
        tr("Standardized θ at ρ = {mix:.3g}").format(mix=mix),
        tr("The standardized coefficients at this λ, for the best mix."),
        x,
        sizes,
        [*shading, *stems(coefs, places, "elastic_net", hover=names)],
        off_axis_labels(coefs, places, sizes, "elastic_net"),
        id="coefficients",
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    search = search_for(values)
    mix = float(search.grid[0][search.winner[0]])
    names = DIABETES_NAMES if values.data == "diabetes" else groups.names()
    data, more = (search.source, search.split[1], names), _SKLEARN_SEARCH * values.sklearn
    return [Recipe(*data, "elastic_net", at["lam"], mix, more=more)]
