"""A decision boundary in two dimensions, with polynomial features."""

import inspect

import numpy as np

from reglab.data.generators import two_classes
from reglab.geometry.level_sets import regions_between
from reglab.lessons.kit.coefficient_table import coefficient_table, path_columns
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.polynomials import power
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.scenes.classes import class_dots
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.errors import train_test_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, lam_axis, shape, signed_log_axis, ticks
from reglab.scenes.scene import Mark, Panel, Scene
from reglab.scenes.swept import Ragged, Swept, lam_grid, lam_sweep
from reglab.solvers import path

_ROWS = 800  # The first are for training and the last 600 for testing.
_TEST = slice(200, None)
_HALF_WIDTH, _HALF_HEIGHT = 2.4, 2.0
# A little wider than the frame, so that a region's outline shows only where it is a boundary.
_ACROSS, _UP = (1.04 * half * np.linspace(-1, 1, 71) for half in (_HALF_WIDTH, _HALF_HEIGHT))


def monomials(X: np.ndarray, degree: int) -> np.ndarray:
    exponents = [(d - k, k) for d in range(1, degree + 1) for k in range(d + 1)]
    first, second = (np.vander(x, degree + 1, increasing=True) for x in X.T)
    return np.column_stack([first[:, a] * second[:, b] for a, b in exponents])


def _names(degree: int) -> list[str]:
    """Of the columns of `monomials`."""
    return [power("x₁", d - k) + power("x₂", k) for d in range(1, degree + 1) for k in range(d + 1)]


def draw(values: Values) -> Scene:
    points, labels = two_classes(values.data, _ROWS, values.seed)
    X, train = monomials(points, values.degree), slice(values.points)
    lams = lam_grid(1e-4, 300, values.pins, about=65)
    fits = path(
        X[train],
        labels[train],
        values.penalty,
        lams,
        values.mix,
        loss="logistic",
        progress=values.progress,
    )
    scores, coefs = fits.scores(X), fits.standardized_coefs
    losses = [LOSSES["logistic"].error(scores[:, rows], labels[rows]) for rows in (train, _TEST)]
    accuracies = [((scores[:, rows] > 0) == labels[rows]).mean(axis=1) for rows in (train, _TEST)]
    mesh = np.stack(np.meshgrid(_ACROSS, _UP), axis=-1).reshape(-1, 2)
    odds = fits.scores(monomials(mesh, values.degree)).reshape(len(lams), len(_UP), len(_ACROSS))
    plain = {"showgrid": False, "zeroline": False}
    picture = Panel(
        "Boundary, stronger where over 90% sure",
        "Training points of two classes, the decision boundary, and bands of probability.",
        axis("x₁", -_HALF_WIDTH, _HALF_WIDTH, **plain),
        axis("x₂", -_HALF_HEIGHT, _HALF_HEIGHT, **plain),
        [*_bands(odds), *class_dots(points[train], labels[train], 9)],
        tall=True,
        equal="crop",
    )
    x, places = lam_axis(lams), np.arange(1.0, X.shape[1] + 1)
    sizes = Panel(
        ["Standardized θ: ", *nonzero_count(coefs)],
        "Each coefficient at this λ, from the lowest degree to the highest.",
        axis("terms, by rising degree", 0, len(places) + 1, showticklabels=False, **plain),
        signed_log_axis(coefs),
        stems(coefs, places, values.penalty, size=7),
    )
    accuracy_axis = axis("", 0.6, 1.02, **ticks((1, 0.6, 0.8, 0.7, 0.9), ".0%"))
    return Scene(
        [
            picture,
            train_test_panel(
                "Log-loss",
                lams,
                losses[0],
                losses[1],
                x,
                axis("", -0.02, 1.06 * min(losses[1].max(), 2.5)),
            ),
            train_test_panel(
                "Accuracy", lams, accuracies[0], accuracies[1], x, accuracy_axis, keyed=False
            ),
            sizes,
        ],
        '"a b c" 1.2fr "a d d" 1fr / 2fr 1fr 1fr',
        [lam_sweep(lams, 1e-3)],
        objective(values.penalty, "logistic"),
        [
            ["log-loss: training ", Swept(losses[0]), ", test ", Swept(losses[1])],
            [
                "accuracy: training ",
                Swept(100 * accuracies[0]),
                "%, test ",
                Swept(100 * accuracies[1]),
                "%",
            ],
        ],
        tables=coefficient_table(_names(values.degree), path_columns(fits, X[train])),
        facts={
            "coef": coefs,
            "train": losses[0],
            "test": losses[1],
            "train_accuracy": accuracies[0],
            "test_accuracy": accuracies[1],
        },
    )


def _bands(odds: Array) -> list[Mark]:
    sure = float(np.log(9))
    bands = [(-np.inf, 0), (-np.inf, -sure), (sure, np.inf), (0, np.inf)]
    styles = [("negative", 0.1), ("negative", 0.17), ("positive", 0.17), ("positive", 0.1)]
    regions = regions_between(_ACROSS, _UP, odds, bands)
    marks = [
        shape(Ragged([it[:, 0] for it in outlines]), Ragged([it[:, 1] for it in outlines]), *style)
        for style, outlines in zip(styles, regions, strict=True)
    ]
    marks[-1]["line"] |= {"color": "ink", "width": 2.5}  # This band's edge is the boundary.
    return marks


def recipes(values: Values, at: Position) -> list[Recipe]:
    rows, labels = values.points, two_classes(values.data, _ROWS, values.seed)[1]
    source = f"\n\n{inspect.getsource(monomials)}"
    source += call_source(two_classes, values.data, _ROWS, values.seed)
    source += f"\nX = monomials(X, {values.degree})"
    source += (
        f"\nX, y, X_test, y_test = X[:{rows}], y[:{rows}], X[{_TEST.start}:], y[{_TEST.start}:]"
    )
    data = source, labels[:rows], _names(values.degree)
    return [Recipe(*data, values.penalty, at["lam"], values.mix, loss="logistic")]
