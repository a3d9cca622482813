"""Ridge's normal equation with actual numbers, and what λ does to its matrix."""

from dataclasses import dataclass

import numpy as np

from reglab.data.curves import Sample, powers
from reglab.descent import Descent, descend
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.polynomials import ACROSS, data_source, fit_panel, in_view, sample_for
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.lessons.penalty.curve import LAM_ENDS
from reglab.model.arrays import Array
from reglab.model.scaling import standardized
from reglab.scenes.errors import followed
from reglab.scenes.marks import axis, cursor, dots, lam_axis, line, log_axis
from reglab.scenes.scene import MAIN_AND_TWO, Panel, Scene
from reglab.scenes.swept import Swept, lam_grid, lam_sweep
from reglab.solvers import path

DEGREE = 3  # small enough to print


@dataclass(frozen=True)
class NormalEquation:
    gram: Array  # XᵀX
    corner: Array  # D
    moments: Array  # Xᵀy
    theta: Array
    descent: Descent


def normal_equation(data: Sample, lam: float) -> NormalEquation:
    X = np.column_stack([np.ones(len(data.x)), standardized(powers(data.x, DEGREE))])
    corner = np.diag([0.0, *[1.0] * DEGREE])
    gram, moments = X.T @ X, X.T @ data.y
    theta = np.asarray(np.linalg.solve(gram + lam * corner, moments), dtype=np.float64)
    # Proximal steps keep their pace at any λ, where the textbook rate shrinks as λ grows.
    method = "gradient" if lam <= 10 * len(X) else "proximal"
    walked = descend(X[:, 1:], data.y, "ridge", lam, method, steps=3000)
    return NormalEquation(gram, corner, moments, theta, walked)


def eigenvalues(data: Sample, degree: int, lams: Array) -> Array:
    """Of XᵀX + λD, largest first. They come from X itself: forming XᵀX would lose the small ones.

    The centred features are orthogonal to the ones, so λ adds to theirs and leaves m alone.
    """
    features = standardized(powers(data.x, degree))
    rank = min(degree, len(np.unique(data.x)) - 1)
    spectrum = np.pad(np.linalg.svd(features, compute_uv=False)[:rank] ** 2, (0, degree - rank))
    lifted = np.column_stack([np.full(len(lams), len(data.x)), spectrum + lams[:, None]])
    return np.sort(lifted, axis=1)[:, ::-1]


def condition_numbers(spectra: Array) -> Array:
    with np.errstate(divide="ignore"):
        return spectra[:, 0] / spectra[:, -1]


def draw(values: Values) -> Scene:
    data, lams = sample_for(values), lam_grid(*LAM_ENDS, values.pins)
    spectra, bare = (eigenvalues(data, values.degree, at) for at in (lams, np.zeros(1)))
    conditions, places = condition_numbers(spectra), np.arange(1.0, values.degree + 2)
    fits = path(powers(data.x, values.degree), data.y, "ridge", lams)
    curves = fits.scores(powers(ACROSS, values.degree))
    spectrum = Panel(
        "Eigenvalues",
        "The eigenvalues of the normal equation's matrix, with and without λ, on a log scale.",
        axis("largest to smallest", 0.3, places[-1] + 0.7, showticklabels=False, showgrid=False),
        log_axis("", max(bare.min(), 1e-15) / 10, 1e5),
        [
            dots(places, bare[0], "none", 9, "x", name="XᵀX"),
            dots(places, Swept(spectra), "ridge", 12, name="XᵀX + λD"),
        ],
        tall=True,
    )
    y = log_axis("", 1, 3 * conditions.max())
    condition = Panel(
        "Condition number",
        "The largest eigenvalue over the smallest, against λ.",
        lam_axis(lams),
        y,
        [cursor(lams, y), *followed(lams, conditions, "ridge")],
        scrub=Swept(lams),
    )
    fitted = fit_panel(
        "The fit", values, data, [line(ACROSS, Swept(in_view(curves)), "ridge", 3.5)], keyed=False
    )
    without = condition_numbers(bare)[0]
    return Scene(
        [spectrum, condition, fitted],
        MAIN_AND_TWO,
        [lam_sweep(lams, 0.01)],
        r"\theta=(X^TX+\lambda D)^{-1}X^Ty,\quad D=\mathrm{diag}(0,1,\dots,1)",
        [
            ["condition number ", Swept(conditions)],
            ["without λ: ", Swept(without, ()) if np.isfinite(without) else "infinite"],
        ],
        facts={"spectra": spectra, "conditions": conditions, "coef": fits.standardized_coefs},
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    data = sample_for(values)
    return [Recipe(data_source(data, values.degree), data.y, "ridge", at["lam"])]
