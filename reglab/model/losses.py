"""The two losses, as functions of the scores θᵀx. Rows run along the last axis."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.model.arrays import Array, as_numbers, check_choice, one_per_row


class Loss(Protocol):
    max_curvature: float

    def encode(self, y: ArrayLike, rows: int) -> tuple[Array, NDArray[Any] | None]:
        """The target as checked numbers, and its classes if it has any."""

    def value(self, scores: Array, y: Array) -> Array:
        """The loss term of the objective."""

    def error(self, scores: Array, y: Array) -> Array:
        """The figure that is reported: mean squared error, or log-loss."""

    def mean(self, scores: Array) -> Array:
        """The prediction h."""

    def curvature(self, scores: Array) -> Array:
        """The second derivative of each row's loss."""


class Squared:
    max_curvature = 1.0

    def encode(self, y: ArrayLike, rows: int) -> tuple[Array, None]:
        return one_per_row(as_numbers(y, "y"), rows), None

    def value(self, scores: Array, y: Array) -> Array:
        return self.error(scores, y) / 2

    def error(self, scores: Array, y: Array) -> Array:
        error: Array = np.square(scores - y).mean(axis=-1)
        return error

    def mean(self, scores: Array) -> Array:
        return scores

    def curvature(self, scores: Array) -> Array:
        return np.ones_like(scores)


class Logistic:
    max_curvature = 0.25

    def encode(self, y: ArrayLike, rows: int) -> tuple[Array, NDArray[Any]]:
        """0 for the class that sorts first and 1 for the other."""
        labels = one_per_row(np.asarray(y), rows)
        if labels.dtype.kind == "U":  # As text, a NaN among the labels would pass for a class.
            labels = one_per_row(np.asarray(y, dtype=object), rows)
        if labels.dtype.kind in "fc":
            as_numbers(labels, "y")
        try:
            classes = np.unique(labels)
            missing = bool((classes != classes).any() or np.ma.is_masked(y))
        except TypeError:
            missing = True
        if missing:
            raise ValueError("y contains missing labels (NaN or None), or labels of mixed types")
        if len(classes) != 2:
            raise ValueError(f"the logistic loss needs two classes in y, found {len(classes)}")
        return (labels == classes[1]).astype(np.float64), classes

    def value(self, scores: Array, y: Array) -> Array:
        # Split so that nothing overflows, and a confident right answer keeps its tiny loss.
        hinge = np.maximum(scores, 0) - y * scores
        value: Array = (hinge + np.log1p(np.exp(-np.abs(scores)))).mean(axis=-1)
        return value

    def error(self, scores: Array, y: Array) -> Array:
        return self.value(scores, y)

    def mean(self, scores: Array) -> Array:
        mean: Array = 1 / (1 + np.exp(np.minimum(-scores, 700.0)))
        return mean

    def curvature(self, scores: Array) -> Array:
        odds = np.exp(-np.abs(scores))
        curvature: Array = odds / np.square(1 + odds)
        return curvature


LOSSES: dict[str, Loss] = {"squared": Squared(), "logistic": Logistic()}


def loss_named(name: str) -> Loss:
    check_choice(name, LOSSES, "loss")
    return LOSSES[name]
