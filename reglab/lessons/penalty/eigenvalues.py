"""What λ does to the matrix of the normal equation."""

import numpy as np

from reglab.data.curves import powers
from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table, path_columns
from reglab.lessons.kit.polynomials import ACROSS, fit_line, fit_panel, term_names
from reglab.lessons.kit.settings import Values
from reglab.lessons.penalty.curve import LAM_ENDS
from reglab.lessons.penalty.normal_equation import NormalEquation, condition_numbers
from reglab.model.arrays import Array
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, dots, lam_axis, log_axis
from reglab.scenes.parts import part
from reglab.scenes.scene import MAIN_AND_TWO, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, lam_grid, lam_sweep, phrase
from reglab.solvers import path

_SINGULAR = N_(
    "Too few terms are penalized for these points, so the matrix has no inverse at any λ."
)


def draw(values: Values) -> Scene:
    equation, lams = NormalEquation(values), lam_grid(*LAM_ENDS, values.pins)
    data, weights = equation.data, equation.diagonal[1:]
    spectra, bare = (equation.eigenvalues(at) for at in (lams, np.zeros(1)))
    conditions, places = condition_numbers(spectra), np.arange(1.0, values.degree + 2)
    X = powers(data.x, values.degree)
    fits = path(X, data.y, "ridge", lams, standardize=values.standardize, penalty_weights=weights)
    curves = fits.scores(powers(ACROSS, values.degree))
    spectrum = Panel(
        tr("Eigenvalues"),
        tr("The eigenvalues of the normal equation's matrix, with and without λ, on a log scale."),
        axis(
            tr("largest to smallest"),
            0.3,
            places[-1] + 0.7,
            showticklabels=False,
            showgrid=False,
            means=None,
        ),
        log_axis(
            "", max(bare.min(), 1e-15) / 10, max(1e5, 10 * bare.max()), means=tr("eigenvalue")
        ),
        [
            *part("unpenalized", dots(places, bare[0], "none", 9, "x", name="XᵀX")),
            *part("fit", dots(places, Swept(spectra), "ridge", 12, name="XᵀX + λD")),
        ],
        tall=True,
        id="eigenvalues",
    )
    singular, title = np.isinf(conditions).all(), tr("Condition number")
    y = log_axis("", 1, 1e16 if singular else 3 * conditions.max(), means=title)
    followed_condition = [] if singular else followed(lams, conditions, "ridge", hover="XᵀX + λD")
    condition = Panel(
        title,
        tr("The largest eigenvalue divided by the smallest, against λ."),
        lam_axis(lams),
        y,
        [cursor(lams, y), *followed_condition],
        scrub=Swept(lams),
        id="condition",
    )
    fitted = fit_panel(tr("Fitted curve"), values, data, [fit_line(curves, "ridge")], keyed=False)
    diagonal = r"0,1,\dots,1" if weights.all() else ",".join(f"{d:g}" for d in equation.diagonal)
    return Scene(
        [spectrum, condition, fitted],
        MAIN_AND_TWO,
        [lam_sweep(lams, 0.01)],
        rf"\theta=(X^TX+\lambda D)^{{-1}}X^Ty,\quad D=\mathrm{{diag}}({diagonal})",
        [
            _readout(tr("condition number {number}"), conditions, ("lam",)),
            _readout(tr("without λ: {number}"), condition_numbers(bare)[0], ()),
        ],
        note=[tr(_SINGULAR)] if singular else [],
        tables=coefficient_table(term_names(values.degree), path_columns(fits, X)),
        facts={"spectra": spectra, "conditions": conditions},
    )


def _readout(template: str, conditions: Array, over: tuple[str, ...]) -> Text:
    number = Swept(conditions, over) if np.isfinite(conditions).all() else tr("infinite")
    return [Part("number", phrase(template, number=number))]
