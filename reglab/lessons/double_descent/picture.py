"""The fitted curve, its errors and the size of θ, against the number of features."""

from dataclasses import replace
from typing import Any

import numpy as np

from reglab.data.curves import REACH, Sample, sample
from reglab.language import N_, tr
from reglab.lessons.double_descent.random_features import (
    COUNTS,
    Fits,
    cosine_features,
    fit_each_count,
)
from reglab.lessons.kit.coefficient_table import UNSCALED, coefficient_table
from reglab.lessons.kit.polynomials import fit_panel, in_view
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, cursor, dots, line, log_axis, theta, ticks
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Label, Mark, Panel, Scene, Tag
from reglab.scenes.swept import LAM_LIMITS, Part, Ragged, Sweep, Swept, Text, phrase

LIMITS = {"features": (1.0, float(COUNTS[-1])), "lam": (0.0, LAM_LIMITS[1])}
BOTH = ("features", "lam")
_FEATURES = ("features",)
# Few, because every λ has a curve for every number of features.
_LAMS = (0, 1e-10, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
_ACROSS = np.linspace(-REACH, REACH, 141)
_WAVES_SHOWN = 5


def sample_for(values: Values) -> Sample:
    return sample(values.curve, values.points, values.noise, values.seed)


def feature_names(count: int) -> list[str]:
    return [theta(j).replace("θ", "φ") for j in range(1, count + 1)]


def draw(values: Values) -> Scene:
    data, lams = sample_for(values), np.unique([*_LAMS, *values.pins])
    across = np.union1d(_ACROSS, data.x)  # A steep curve is then seen to meet its points.
    fits = fit_each_count(data, values.seed, lams, across)
    panels = [
        _fit_panel(values, data, across, fits.curves),
        _errors_panel(values, fits),
        _norm_panel(values, fits),
    ]
    grid = '"a b" 4fr "a c" 3fr / 1fr 1fr'
    if values.view == "features":
        panels, grid = [panels[0], _waves_panel(values)], '"a b" 1fr / 3fr 2fr'
    readouts: dict[str, Text] = {
        "train_error": phrase(tr("training error {error}"), error=Swept(fits.train, BOTH)),
        "test_error": phrase(tr("test error {error}"), error=Swept(fits.test, BOTH)),
        "norm": ["‖θ‖ = ", Swept(fits.norms, BOTH)],
    }
    many = fits.interpolates & (values.points < COUNTS[:, None])
    return Scene(
        panels,
        grid,
        [
            Sweep("features", N_("Features"), 1.0 * COUNTS, 20, LIMITS["features"], rate=5),
            Sweep("lam", "λ", lams, 0, LIMITS["lam"], rate=4, exact=True),
        ],
        r"h(x)=\sum_{j=1}^{n}\theta_j\varphi_j(x),\quad\varphi_j(x)=\cos(w_jx+b_j)/\sqrt{n}",
        [[Part(name, text)] for name, text in readouts.items()],
        note=[
            Part("least_norm", [Swept(np.where(many, tr("This is the least-norm fit."), ""), BOTH)])
        ],
        tables=_table(fits),
        facts={
            "train": fits.train,
            "test": fits.test,
            "norms": fits.norms,
            "interpolates": fits.interpolates,
        },
    )


def _fit_panel(values: Values, data: Sample, across: Array, curves: Array) -> Panel:
    title = phrase(
        tr("Features: {features}, training points: {points}"),
        features=Swept(COUNTS, _FEATURES),
        points=str(values.points),
    )
    curve = line(across, Swept(in_view(curves), BOTH), "ridge", 3.5, hover=tr("fitted curve"))
    description = tr("A sum of waves, fitted to the training points.")
    return replace(fit_panel(title, values, data, [curve]), description=description, handles=None)


def _errors_panel(values: Values, fits: Fits) -> Panel:
    # An error of zero has no place on a log axis: it leaves through the floor.
    train, test = np.maximum(fits.train, 1e-30), np.maximum(fits.test, 1e-30)
    marks = [
        *part("train", *_followed(train, values.points, "train", tr("training"), "dot")),
        *part("test", _without_penalty(test, tr("test, λ = 0"))),
        *part("test", *_followed(test, values.points, "test", tr("test"))),
    ]
    description = tr("Training and test error against the number of features.")
    y = log_axis("", 8e-3, 1.5e3, means=tr("error"))
    return _against_features("errors", tr("Error"), description, values, y, marks)


def _norm_panel(values: Values, fits: Fits) -> Panel:
    marks = [
        _without_penalty(fits.norms, "λ = 0"),
        *_followed(fits.norms, values.points, "ridge", ""),
    ]
    title = tr("Size of the coefficients, ‖θ‖")
    description = tr("The norm of the coefficients against the number of features.")
    y = log_axis("", 0.03, 1e11, means="‖θ‖")
    return _against_features("norm", title, description, values, y, marks)


def _followed(
    heights: Array, points: int, color: str, name: str, dash: str = "solid"
) -> list[Mark]:
    """A curve that moves with λ, and a dot on it that follows the number of features."""
    here, hover = (Swept(COUNTS, _FEATURES), Swept(heights, BOTH)), name or "‖θ‖"
    up_to, past = (
        (COUNTS[it], Swept(heights[it].T)) for it in (points >= COUNTS, points <= COUNTS)
    )
    return [
        line(*up_to, color, 2.5, dash, name=name, hover=hover),
        *part("beyond", line(*past, color, 2.5, dash, hover=hover)),
        dots(*here, color, 10, hover=hover),
    ]


def _without_penalty(heights: Array, name: str) -> Mark:
    return part("unpenalized", line(COUNTS, heights[:, 0], "faint", 1.5, name=name))[0]


def _against_features(
    id: str, title: str, description: str, values: Values, y: Axis, marks: list[Mark]
) -> Panel:
    counts = ticks([1, 300, 20, 5, 100, 2, 10, 50])
    x = log_axis(tr("features n (log scale)"), 0.93, 330, means="n", **counts)
    heights, m = 10 ** np.array(y["range"]), values.points
    threshold = line([m, m], heights, "muted", 1.2, "dash", hover=None)
    return Panel(
        title,
        description,
        x,
        y,
        [*part("threshold", threshold), cursor(COUNTS, y, "features"), *marks],
        part("threshold", Label("n = m", m, heights[1], "muted", "sw")),
        scrub=Swept(COUNTS, _FEATURES),
        tall=id == "errors",
        id=id,
    )


def _waves_panel(values: Values) -> Panel:
    waves = cosine_features(_ACROSS, _WAVES_SHOWN, values.points, values.seed)
    rows, names = -np.arange(_WAVES_SHOWN, dtype=float), feature_names(_WAVES_SHOWN)
    heights = rows + 0.36 * waves * np.sqrt(_WAVES_SHOWN)
    bare: dict[str, Any] = {"showgrid": False, "zeroline": False}
    return Panel(
        tr("The first five features"),
        tr("Five cosine waves of different frequencies, one above another."),
        axis("x", -REACH, REACH, **bare),
        axis("", rows[-1] - 0.6, 0.6, showticklabels=False, **bare),
        [
            line(_ACROSS, wave, "none", 2, hover=it)
            for wave, it in zip(heights.T, names, strict=True)
        ],
        tags=[Tag(name, row) for name, row in zip(names, rows, strict=True)],
        id="waves",
    )


def _table(fits: Fits) -> dict[str, dict[str, Any]]:
    """It has a row for each feature in use, so its length follows the slider."""
    thetas = np.empty(fits.test.shape, dtype=object)
    for row, coefs in zip(thetas, fits.thetas, strict=True):
        row[:] = list(np.column_stack([np.zeros(len(coefs)), coefs]))
    tables = coefficient_table(feature_names(COUNTS[-1]), {UNSCALED: Swept(thetas, BOTH)})
    (table,) = tables.values()
    heading, terms = next(iter(table.items()))
    table[heading] = Ragged([terms[: count + 1] for count in COUNTS], _FEATURES)
    return tables
