"""How well a model predicts, along a sweep."""

import numpy as np

from reglab.model.arrays import Array
from reglab.scenes.marks import axis, cursor, dots, line, span
from reglab.scenes.scene import Axis, Mark, Panel
from reglab.scenes.swept import Swept, Text


def followed(
    places: Array, values: Array, color: str, over: str = "lam", **style: str
) -> list[Mark]:
    """A curve, and a dot that follows the cursor along it."""
    here = Swept(places, (over,)), Swept(values, (over,))
    return [line(places, values, color, 2.5, **style), dots(*here, color, 10)]


def train_test_panel(
    title: str,
    places: Array,
    train: Array,
    test: Array,
    x: Axis,
    y: Axis,
    over: str = "lam",
    keyed: bool = True,
) -> Panel:
    # An error of zero has no place on a log axis: it leaves through the floor.
    train, test = np.maximum(train, 1e-30), np.maximum(test, 1e-30)
    marks = [
        cursor(places, y, over),
        *followed(places, train, "train", over, dash="dot", name="training" * keyed),
        *followed(places, test, "test", over, name="test" * keyed),
    ]
    description = f"{title} on the training and the test points, against {x['title']}."
    return Panel(title, description, x, y, marks, scrub=Swept(places, (over,)))


def predicted_panel(title: str | Text, actual: Array, predicted: Array) -> Panel:
    """`predicted` has a row for each λ."""
    ends = span(actual)
    marks = [
        line(ends, ends, "faint", 1.5, "dash"),
        dots(actual, Swept(predicted), "test/0.8", 6, "diamond"),
    ]
    description = "Predicted against actual values on held-out rows. Perfect ones are on the line."
    return Panel(title, description, axis("actual", *ends), axis("predicted", *ends), marks)
