"""The fitted curve, its coefficients and its errors under one λ."""

import numpy as np

from reglab.data.curves import powers
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.coefficient_table import (
    STANDARDIZED,
    UNSCALED,
    coefficient_table,
    path_columns,
)
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.polynomials import ACROSS, fit_panel, in_view, sample_for
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Options, Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.scenes.coefficients import nonzero_count, paths_panel, stems
from reglab.scenes.errors import train_test_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import (
    PENALTY_NAMES,
    axis,
    dots,
    lam_axis,
    line,
    signed_log_axis,
    theta,
    ticks,
)
from reglab.scenes.parts import part
from reglab.scenes.scene import Panel, Scene
from reglab.scenes.swept import Swept, lam_grid, lam_sweep
from reglab.solvers import fit, path

LAM_ENDS = 1e-7, 1e4


def terms(values: Values) -> Options:
    return {str(j): theta(j) for j in range(1, values.degree + 1)}


def penalty_weights(values: Values) -> Array:
    return np.array([float(term in values.terms) for term in terms(values)])


def penalty_in_effect(values: Values) -> str:
    """The normal equation's view is always of ridge."""
    return ("ridge" if values.view == "equation" else values.penalty) if values.terms else "none"


def _formula(values: Values) -> str:
    whole = objective(penalty_in_effect(values))
    some = 0 < len(values.terms) < values.degree
    return whole.replace(r"\sum_j", rf"\sum_{{j={','.join(values.terms)}}}") if some else whole


def draw(values: Values) -> Scene:
    data, weights, color = sample_for(values), penalty_weights(values), values.penalty
    X, grid, X_test = (powers(x, values.degree) for x in (data.x, ACROSS, data.x_test))
    lams = lam_grid(*LAM_ENDS, values.pins)
    fits = path(X, data.y, values.penalty, lams, values.mix, values.standardize, weights)
    ghost = fit(X, data.y, "none", standardize=values.standardize)
    train = LOSSES["squared"].error(fits.scores(X), data.y)
    test = LOSSES["squared"].error(fits.scores(X_test), data.y_test)
    coefs = fits.standardized_coefs if values.standardize else fits.coefs
    ghost_coef = ghost.standardized_coef if values.standardize else ghost.coef
    penalty = lams / (2 * len(data.y)) * fits.penalty.value(coefs, weights)
    curves = fits.scores(grid)

    drawn = [
        *part(
            "unpenalized",
            line(ACROSS, in_view(ghost.predict(grid)), "faint", 1.5, name="no penalty"),
        ),
        line(ACROSS, Swept(in_view(curves)), color, 4),
    ]
    sizes, names = signed_log_axis(np.vstack([coefs, ghost_coef])), list(terms(values).values())
    places = np.arange(1.0, values.degree + 1)
    sizes_panel = Panel(
        STANDARDIZED if values.standardize else UNSCALED,
        "Each coefficient at this λ, with its unpenalized value. A ring marks an exact zero.",
        axis("power of x", 0.3, values.degree + 0.7, **ticks(range(0, 21, 1 + values.degree // 6))),
        sizes,
        [
            dots(places, ghost_coef, "faint", 6, "x", name="λ = 0"),
            *stems(coefs, places, color, size=8),
        ],
    )
    paths = paths_panel("Paths", lams, coefs, names, lam_axis(lams), sizes, named_count=12)
    errors = train_test_panel(
        "Error", lams, train, test, lam_axis(lams), polynomials.error_axis(values)
    )
    return Scene(
        [
            fit_panel(PENALTY_NAMES[penalty_in_effect(values)], values, data, drawn),
            paths,
            sizes_panel,
            errors,
        ],
        '"a b b" 1.1fr "a c d" 1fr / 2.1fr 1fr 1.2fr',
        [lam_sweep(lams, 0.001)],
        _formula(values),
        [
            [
                "J = loss + penalty = ",
                Swept(train / 2),
                " + ",
                Swept(penalty),
                " = ",
                Swept(train / 2 + penalty),
            ],
            ["test error ", Swept(test)],
            nonzero_count(coefs),
        ],
        note=["The unpenalized fit is the minimum-norm one."]
        if polynomials.spare_coefficients(data, values.degree)
        else [],
        tables=coefficient_table(polynomials.term_names(values.degree), path_columns(fits, X)),
        facts={
            "coef": coefs,
            "train": train,
            "test": test,
            "curves": curves,
            "ghost": ghost_coef,
            "penalty": penalty,
        },
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    free = np.flatnonzero(penalty_weights(values) == 0).tolist() if values.terms else []
    recipe = Recipe(
        polynomials.data_source(values, values.degree),
        sample_for(values).y,
        polynomials.term_names(values.degree),
        penalty_in_effect(values),
        at["lam"],
        values.mix,
        standardize=values.standardize,
        free=free,
    )
    return [recipe]
