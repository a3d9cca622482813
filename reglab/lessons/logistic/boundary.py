"""A decision boundary in two dimensions, with polynomial features."""

import inspect
from dataclasses import replace

import numpy as np

from reglab.data.generators import two_classes
from reglab.language import tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.coefficient_table import coefficient_table, path_columns
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.polynomials import power
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Values
from reglab.lessons.logistic import bands
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.scenes.classes import class_dots
from reglab.scenes.coefficients import nonzero_count, stems
from reglab.scenes.errors import train_test_panel
from reglab.scenes.formulas import objective
from reglab.scenes.marks import axis, lam_axis, signed_log_axis, ticks
from reglab.scenes.scene import Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, lam_grid, lam_sweep, phrase
from reglab.solvers import Path, path

_ROWS = 800  # The first are for training and the last 600 for testing.
_TEST = slice(200, None)
_PLAIN = {"showgrid": False, "zeroline": False}
_MOST_NAMED = 5  # terms whose names fit under their stems
_CLOSE = 1.15  # The challenge allows this multiple of the lowest test log-loss.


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
    x, names = lam_axis(lams), _names(values.degree)
    loss_axis = axis("", -0.03, 2, means=tr("Log-loss"))
    accuracy_axis = axis(
        "", 0.6, 1.02, means=tr("Accuracy"), **ticks((1, 0.6, 0.8, 0.7, 0.9), ".0%")
    )
    accuracy = train_test_panel(
        tr("Accuracy"), lams, accuracies[0], accuracies[1], x, accuracy_axis
    )
    readouts = (
        ("train", "loss", tr("training log-loss {value}"), losses[0]),
        ("test", "loss", tr("test log-loss {value}"), losses[1]),
        ("train", "percent", tr("training accuracy {value}%"), 100 * accuracies[0]),
        ("test", "percent", tr("test accuracy {value}%"), 100 * accuracies[1]),
    )
    return Scene(
        [
            _boundary_panel(fits, values.degree, points[train], labels[train]),
            train_test_panel(tr("Log-loss"), lams, losses[0], losses[1], x, loss_axis),
            replace(accuracy, id="accuracy"),
            _coefficients_panel(coefs, names, values.penalty),
        ],
        '"a b c" 1.2fr "a d d" 1fr / 2fr 1fr 1fr',
        [lam_sweep(lams, 1e-3)],
        objective(values.penalty, "logistic"),
        [
            [Part(rows, [Part(measure, phrase(text, value=Swept(value)))])]
            for rows, measure, text, value in readouts
        ],
        tables=coefficient_table(names, path_columns(fits, X[train])),
        facts={
            "coef": coefs,
            "train": losses[0],
            "test": losses[1],
            "train_accuracy": accuracies[0],
            "test_accuracy": accuracies[1],
        },
    )


def _boundary_panel(fits: Path, degree: int, points: Array, labels: Array) -> Panel:
    terms = monomials(bands.MESH, degree)
    marks = bands.marks(len(fits.lams), lambda k: fits.intercepts[k] + terms @ fits.coefs[k])
    return Panel(
        [tr("Training points"), Part("sure", [" · ", tr("strong colour: over 90% sure")])],
        tr("Training points of two classes, the decision boundary, and bands of probability."),
        axis("x₁", -bands.HALF_WIDTH, bands.HALF_WIDTH, **_PLAIN),
        axis("x₂", -bands.HALF_HEIGHT, bands.HALF_HEIGHT, **_PLAIN),
        [*marks, *class_dots(points, labels, 9, named=True)],
        tall=True,
        equal="crop",
        id="boundary",
    )


def _coefficients_panel(coefs: Array, names: list[str], penalty: str) -> Panel:
    places = np.arange(1.0, len(names) + 1)
    few = len(names) <= _MOST_NAMED
    terms = {"tickvals": places.tolist(), "ticktext": names} if few else {"showticklabels": False}
    return Panel(
        [tr("θ, standardized"), Part("count", [" · ", *nonzero_count(coefs)])],
        tr("Each coefficient at this λ, from the lowest degree to the highest."),
        axis(tr("terms, by rising degree"), 0, len(names) + 1, **terms, **_PLAIN),
        signed_log_axis(coefs),
        stems(coefs, places, penalty, size=7, hover=names),
        id="coefficients",
    )


def challenge(scene: Scene) -> Text:
    """A λ whose test log-loss is near the lowest."""
    test = scene.facts["test"]
    below = np.arange(len(test)) < test.argmin()
    return verdict(
        test <= _CLOSE * test.min(),
        tr("The test log-loss is close to the lowest that any λ gives."),
        [
            (below, tr("The model is too sure, even where it is wrong. Try a larger λ.")),
            (~below, tr("The model is too simple and too unsure. Try a smaller λ.")),
        ],
    )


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
