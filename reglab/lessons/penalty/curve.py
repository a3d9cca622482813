"""The fitted curve, its coefficients and its errors under one λ."""

import numpy as np

from reglab.data.curves import powers
from reglab.language import N_, tr
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.coefficient_table import (
    STANDARDIZED,
    UNSCALED,
    coefficient_table,
    path_columns,
)
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.polynomials import ACROSS, fit_line, fit_panel, in_view, sample_for
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Options, Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.scenes.coefficients import nonzero_count, paths_panel, stems
from reglab.scenes.errors import train_test_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import (
    PENALTY_NAMES,
    dots,
    lam_axis,
    line,
    signed_log_axis,
    theta,
)
from reglab.scenes.parts import part
from reglab.scenes.scene import Panel, Scene
from reglab.scenes.swept import Part, Swept, lam_grid, lam_sweep, phrase
from reglab.solvers import fit, path

LAM_ENDS = 1e-7, 1e4
_TITLES = {**PENALTY_NAMES, "ridge": N_("Ridge (L2)"), "lasso": N_("Lasso (L1)")}
_SPARE = N_("Without a penalty many curves fit. The grey one has the smallest coefficients.")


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

    without = tr("no penalty")
    drawn = [
        *part(
            "unpenalized", line(ACROSS, in_view(ghost.predict(grid)), "none/0.7", 1.5, name=without)
        ),
        fit_line(curves, color),
    ]
    sizes, names = signed_log_axis(np.vstack([coefs, ghost_coef])), list(terms(values).values())
    places = np.arange(1.0, values.degree + 1)
    unpenalized = [tr("{name} with no penalty").format(name=name) for name in names]
    sizes_panel = Panel(
        tr(STANDARDIZED if values.standardize else UNSCALED),
        tr("Each coefficient at this λ, and with no penalty. A ring marks an exact zero."),
        polynomials.power_axis(values.degree),
        sizes,
        [
            *part(
                "unpenalized",
                dots(places, ghost_coef, "none/0.8", 8, "x", name=without, hover=unpenalized),
            ),
            *part("fit", *stems(coefs, places, color, size=8, hover=names)),
        ],
        id="coefficients",
    )
    x = lam_axis(lams)
    paths = paths_panel(tr("Coefficient paths"), lams, coefs, names, x, sizes, named_count=12)
    errors = train_test_panel(tr("Error"), lams, train, test, x, polynomials.error_axis(values))
    title = [Part("name", [tr(_TITLES[penalty_in_effect(values)])])]
    cost = phrase(
        tr("loss {loss} + penalty {penalty} = cost J {cost}"),
        loss=Swept(train / 2),
        penalty=Swept(penalty),
        cost=Swept(train / 2 + penalty),
    )
    spare = polynomials.spare_coefficients(data, values.degree)
    return Scene(
        [fit_panel(title, values, data, drawn), paths, sizes_panel, errors],
        '"a b b" 1.1fr "a c d" 1fr / 2.1fr 1fr 1.2fr',
        [lam_sweep(lams, 0.001)],
        _formula(values),
        [
            [Part("cost", cost)],
            [Part("error", [Part("test", phrase(tr("test error {error}"), error=Swept(test)))])],
            [Part("count", nonzero_count(coefs))],
        ],
        note=[Part("unpenalized", [tr(_SPARE)])] if spare else [],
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
