"""Points of two classes, told apart by shape as well as colour."""

from reglab.language import tr
from reglab.model.arrays import Array
from reglab.scenes.marks import dots
from reglab.scenes.scene import Mark


def class_dots(X: Array, y: Array, size: float = 8, named: bool = False) -> list[Mark]:
    ones, zeros = X[y == 1], X[y == 0]
    names = tr("class 0"), tr("class 1")
    return [
        dots(zeros[:, 0], zeros[:, 1], "negative", size, name=names[0] * named, hover=names[0]),
        dots(
            ones[:, 0],
            ones[:, 1],
            "positive",
            1.4 * size,
            "triangle-up",
            name=names[1] * named,
            hover=names[1],
        ),
    ]
