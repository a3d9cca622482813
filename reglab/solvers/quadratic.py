"""The bowl ½‖Aθ − b‖² + tiltᵀθ, and the products of its columns."""

from functools import cached_property

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.solvers.linalg import EPS, GRAM_CONDITION, LARGE
from reglab.solvers.products import RecentProducts


def _blend(rows: Array, places: Indices, shares: Array) -> Array:
    """`shares @ rows[places]`, without a copy of those rows."""
    padded = np.zeros((*shares.shape[:-1], len(rows)))
    padded[..., places] = shares
    return padded @ rows


class Quadratic:
    def __init__(
        self, A: Array, gram: Array | None = None, condition: float = GRAM_CONDITION
    ) -> None:
        self.A, self.condition = A, condition
        if gram is not None:
            self.gram = gram
        self.ill_conditioned = False
        self.recent: RecentProducts | None = None

    def aim(self, b: Array, tilt: Array | None = None) -> "Quadratic":
        """Place the bowl. Its shape, and so its faces, stay as they are."""
        self.b, self.tilt = b, np.zeros(self.A.shape[1]) if tilt is None else tilt
        self.pull_at_zero: Array = b @ self.A - self.tilt
        return self

    @cached_property
    def gram(self) -> Array | None:
        """AᵀA, unless A is so wide that only a small part of that would be used."""
        return self.A.T @ self.A if self.A.shape[1] <= max(2 * len(self.A), 128) else None

    @cached_property
    def columns(self) -> Array:
        """A's columns as rows, which are quicker to gather."""
        return np.ascontiguousarray(self.A.T)

    @cached_property
    def norms(self) -> Array:
        squares = np.square(self.A).sum(axis=0) if self.gram is None else self.gram.diagonal()
        return np.sqrt(squares)

    def products(self, wanted: Indices) -> tuple[Array, Indices]:
        """A Gram matrix that holds these columns, and their places in it."""
        if self.gram is not None:
            return self.gram, wanted
        self.recent = self.recent or RecentProducts(self.columns)
        places = self.recent.places(wanted)
        return self.recent.gram, places

    def pulls(self, active: Indices, thetas: Array) -> Array:
        """The pull on every column, where the active ones have these coefficients."""
        gram, places = self.products(active)
        if self.recent is None:
            return self.pull_at_zero - _blend(gram, places, thetas)
        rows = self.recent.rows[: self.recent.count]
        return self.pull_at_zero - _blend(rows, places, thetas) @ self.A

    def rounding(self, active: Indices, thetas: Array, slopes: Array) -> Array:
        """How far rounding alone can leave the active columns' pulls from their slopes."""
        norms = self.norms[active]
        sizes: Array = np.abs(slopes) + norms * (np.abs(thetas) @ norms)[..., None]
        return 16 * EPS * sizes

    def value(self, active: Indices, theta: Array) -> float:
        large = len(active) > LARGE
        fitted = _blend(self.A.T, active, theta) if large else theta @ self.columns[active]
        residual = fitted - self.b
        return float(residual @ residual / 2 + self.tilt[active] @ theta)
