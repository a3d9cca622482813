"""What λ does to the matrix of the normal equation."""

import numpy as np

from reglab.data.curves import powers
from reglab.lessons.kit.coefficient_table import coefficient_table, path_columns
from reglab.lessons.kit.polynomials import ACROSS, fit_panel, in_view, term_names
from reglab.lessons.kit.settings import Values
from reglab.lessons.penalty.curve import LAM_ENDS
from reglab.lessons.penalty.normal_equation import NormalEquation, condition_numbers
from reglab.model.arrays import Array
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, dots, lam_axis, line, log_axis
from reglab.scenes.scene import MAIN_AND_TWO, Panel, Scene
from reglab.scenes.swept import Swept, lam_grid, lam_sweep
from reglab.solvers import path

_SINGULAR = "Too few terms are penalized for these points, so the matrix has no inverse at any λ."


def draw(values: Values) -> Scene:
    equation, lams = NormalEquation(values), lam_grid(*LAM_ENDS, values.pins)
    data, weights = equation.data, equation.diagonal[1:]
    spectra, bare = (equation.eigenvalues(at) for at in (lams, np.zeros(1)))
    conditions, places = condition_numbers(spectra), np.arange(1.0, values.degree + 2)
    X = powers(data.x, values.degree)
    fits = path(X, data.y, "ridge", lams, standardize=values.standardize, penalty_weights=weights)
    curves = fits.scores(powers(ACROSS, values.degree))
    spectrum = Panel(
        "Eigenvalues",
        "The eigenvalues of the normal equation's matrix, with and without λ, on a log scale.",
        axis("largest to smallest", 0.3, places[-1] + 0.7, showticklabels=False, showgrid=False),
        log_axis("", max(bare.min(), 1e-15) / 10, max(1e5, 10 * bare.max())),
        [
            dots(places, bare[0], "none", 9, "x", name="XᵀX"),
            dots(places, Swept(spectra), "ridge", 12, name="XᵀX + λD"),
        ],
        tall=True,
    )
    singular = np.isinf(conditions).all()
    y = log_axis("", 1, 1e16 if singular else 3 * conditions.max())
    condition = Panel(
        "Condition number",
        "The largest eigenvalue over the smallest, against λ.",
        lam_axis(lams),
        y,
        [cursor(lams, y), *([] if singular else followed(lams, conditions, "ridge"))],
        scrub=Swept(lams),
    )
    fitted = fit_panel(
        "The fit", values, data, [line(ACROSS, Swept(in_view(curves)), "ridge", 3.5)], keyed=False
    )
    diagonal = r"0,1,\dots,1" if weights.all() else ",".join(f"{d:g}" for d in equation.diagonal)
    return Scene(
        [spectrum, condition, fitted],
        MAIN_AND_TWO,
        [lam_sweep(lams, 0.01)],
        rf"\theta=(X^TX+\lambda D)^{{-1}}X^Ty,\quad D=\mathrm{{diag}}({diagonal})",
        [
            ["condition number ", _shown(conditions, ("lam",))],
            ["without λ: ", _shown(condition_numbers(bare)[0], ())],
        ],
        note=[_SINGULAR] if singular else [],
        tables=coefficient_table(term_names(values.degree), path_columns(fits, X)),
        facts={"spectra": spectra, "conditions": conditions},
    )


def _shown(conditions: Array, over: tuple[str, ...]) -> str | Swept:
    return Swept(conditions, over) if np.isfinite(conditions).all() else "infinite"
