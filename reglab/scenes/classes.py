"""Points of two classes, told apart by shape as well as colour."""

from reglab.model.arrays import Array
from reglab.scenes.marks import dots
from reglab.scenes.scene import Mark


def class_dots(X: Array, y: Array, size: float = 8, named: bool = False) -> list[Mark]:
    ones, zeros = X[y == 1], X[y == 0]
    return [
        dots(zeros[:, 0], zeros[:, 1], "negative", size, name="class 0" * named),
        dots(ones[:, 0], ones[:, 1], "positive", 1.4 * size, "triangle-up", name="class 1" * named),
    ]
