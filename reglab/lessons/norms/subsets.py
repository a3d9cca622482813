"""Best subset beside the lasso, with the same number of the diabetes features."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from reglab.data.builtin import DIABETES_NAMES, diabetes
from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.lessons.norms.best_subsets import best_subsets
from reglab.lessons.norms.look import SUBSET_COLOR
from reglab.lessons.norms.scripts import subset_recipes
from reglab.model.arrays import Array
from reglab.model.scaling import standardized
from reglab.scenes.coefficients import stems
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, span
from reglab.scenes.scene import Panel, Scene, Tag
from reglab.scenes.swept import Part, Sweep, Swept, Text, lam_grid, phrase
from reglab.solvers import path

SIZE_LIMITS = 0, len(DIABETES_NAMES)
_SIZES, _OVER = np.arange(len(DIABETES_NAMES) + 1.0), ("size",)
_KEPT = N_("Features")


@dataclass(frozen=True)
class _Fits:
    """A row of standardized coefficients for each number of features."""

    subset: Array
    lasso: Array
    lams: Array


@cache
def _fits() -> _Fits:
    """Of the lasso's models of each size, the one with the smallest λ, which fits best."""
    X, y = diabetes()
    lasso = path(X, y, "lasso", lam_grid(1, 1e5, about=200))
    counts = np.count_nonzero(lasso.coefs, axis=1)
    rows = (counts == _SIZES[:, None]).argmax(axis=1)
    return _Fits(best_subsets(standardized(X), y), lasso.standardized_coefs[rows], lasso.lams[rows])


def recipes(values: Values, at: Position) -> list[Recipe]:
    size = round(at["size"])
    return subset_recipes(size, float(_fits().lams[size]))


def draw(values: Values) -> Scene:
    fits, (X, y) = _fits(), diabetes()
    models = {tr("Best subset"): fits.subset, tr("Lasso"): fits.lasso}
    subset_errors, lasso_errors = (
        np.mean((y.mean() + coefs @ standardized(X).T - y) ** 2, axis=1)
        for coefs in models.values()
    )
    columns = {
        name: Swept(np.insert(coefs, 0, y.mean(), axis=1), _OVER) for name, coefs in models.items()
    }
    errors = phrase(
        tr("training error: best subset {subset}, lasso {lasso}"),
        subset=Swept(subset_errors, _OVER),
        lasso=Swept(lasso_errors, _OVER),
    )
    lasso_title = phrase(tr("Lasso at λ = {lam}"), lam=Swept(fits.lams, _OVER))
    return Scene(
        [
            _stems_panel([tr("Best subset")], fits.subset, SUBSET_COLOR, "subset"),
            _stems_panel(lasso_title, fits.lasso, "lasso", "lasso"),
            _errors_panel(subset_errors, lasso_errors),
        ],
        '"a b c" 1fr / 1fr 1fr 1fr',
        [Sweep("size", _KEPT, _SIZES, 5, SIZE_LIMITS, rate=1.2)],
        "",
        [[Part("train", errors)]],
        note=[Part("data", [tr("Diabetes data, all 442 patients. A ring is an exact zero.")])],
        tables=coefficient_table(DIABETES_NAMES, columns),
    )


def _stems_panel(title: Text, coefs: Array, color: str, id: str) -> Panel:
    rows = -_SIZES[:-1]
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return Panel(
        title,
        tr("The standardized coefficient of each feature. A ring is an exact zero."),
        axis(tr("θ, standardized"), *span(_fits().subset, _fits().lasso)),
        axis("", rows[-1] - 0.6, 0.6, side="right", rows=True, **bare),
        stems(coefs, rows, color, _OVER, sideways=True, size=12, hover=DIABETES_NAMES),
        tags=[Tag(name, float(row)) for name, row in zip(DIABETES_NAMES, rows, strict=True)],
        tall=True,
        id=id,
    )


def _errors_panel(subset: Array, lasso: Array) -> Panel:
    y = axis("", *span(subset, lasso), means=tr("Training error"))
    return Panel(
        tr("Training error"),
        tr("The mean squared error of both methods, against the number of features kept."),
        axis(tr(_KEPT), *span(_SIZES, pad=0.04)),
        y,
        [
            cursor(_SIZES, y, "size"),
            *followed(_SIZES, lasso, "lasso", "size", dash="dot", name=tr("Lasso")),
            *followed(_SIZES, subset, SUBSET_COLOR, "size", name=tr("Best subset")),
        ],
        scrub=Swept(_SIZES, _OVER),
        id="errors",
    )
