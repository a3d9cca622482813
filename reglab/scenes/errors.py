"""How well a model predicts, along a sweep."""

import numpy as np

from reglab.language import tr
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, cursor, dots, line, span
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Mark, Panel
from reglab.scenes.swept import Swept, Text


def followed(
    places: Array, values: Array, color: str, over: str = "lam", **style: str
) -> list[Mark]:
    """A curve, and a dot that follows the cursor along it."""
    here = Swept(places, (over,)), Swept(values, (over,))
    name = style.get("hover") or style.get("name", "")
    return [line(places, values, color, 2.5, **style), dots(*here, color, 10, hover=name)]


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
        *part(
            "train",
            *followed(places, train, "train", over, dash="dot", name=tr("training") * keyed),
        ),
        *part("test", *followed(places, test, "test", over, name=tr("test") * keyed)),
    ]
    description = tr("{quantity} on the training and the test points, against {across}.").format(
        quantity=title, across=x["title"]
    )
    return Panel(title, description, x, y, marks, scrub=Swept(places, (over,)), id="errors")


def predicted_panel(title: str | Text, actual: Array, predicted: Array) -> Panel:
    """`predicted` has a row for each λ."""
    ends = span(actual)
    marks = [
        line(ends, ends, "faint", 1.5, "dash", hover=None),
        dots(actual, Swept(predicted), "test/0.8", 6, "diamond"),
    ]
    description = tr(
        "Predicted against actual values on held-out rows. Perfect predictions lie on the line."
    )
    x, y = axis(tr("actual"), *ends), axis(tr("predicted"), *ends)
    return Panel(title, description, x, y, marks, id="predictions")
