"""What the views share: the data, the two sweeps, and the models at each position."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.settings import Values
from reglab.lessons.weight_decay.samples import thirty_marks, two_marks
from reglab.lessons.weight_decay.shrinkage import PrincipalDirections
from reglab.model.arrays import Array
from reglab.scenes.marks import axis
from reglab.scenes.scene import Axis
from reglab.scenes.swept import (
    Part,
    Sweep,
    Swept,
    Text,
    counting_sweep,
    lam_grid,
    lam_sweep,
    phrase,
)

STEPS = 100
STEP_NUMBERS = np.arange(STEPS + 1.0)
BY_STEP = ("step",)
EARLY = N_("early stopping")
RIDGE_SHARE = r"{\color{ridge}s^2/(s^2+\lambda)}"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def has_two_features(values: Values) -> bool:
    return values.view not in ("filters", "stopping")


@dataclass(frozen=True)
class Problem:
    """The features are standardized and y is centred, so every intercept is zero."""

    X: Array
    y: Array
    lams: Array
    rate: float  # small enough that no step overshoots
    validation: tuple[Array, ...] = ()

    @classmethod
    def of(cls, values: Values) -> Problem:
        lams = lam_grid(0.1, 1000, values.pins, about=80)
        if has_two_features(values):
            X, y = two_marks(values.correlation, values.seed)
            return cls(X, y, lams, 0.25)
        X, y, *validation = thirty_marks(values.seed)
        return cls(X, y, lams, 0.08, tuple(validation))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"x{j + 1}".translate(_SUBSCRIPTS) for j in range(self.X.shape[1]))

    @cached_property
    def directions(self) -> PrincipalDirections:
        return PrincipalDirections.of(self.X, self.y)

    @property
    def ridge_shares(self) -> Array:
        return self.directions.ridge_shares(self.lams)

    @property
    def descent_shares(self) -> Array:
        return self.directions.descent_shares(self.rate, STEP_NUMBERS)

    @property
    def ridge(self) -> Array:
        return self.directions.coefs(self.ridge_shares)

    @property
    def descent(self) -> Array:
        return self.directions.coefs(self.descent_shares)

    @property
    def least_squares(self) -> Array:
        return self.directions.coefs(np.ones(self.X.shape[1]))

    def training_error(self, coefs: Array) -> Array:
        return _error(coefs, self.X, self.y)

    def validation_error(self, coefs: Array) -> Array:
        return _error(coefs, *self.validation)

    def readout(self, part: str, method: str, coefs: Swept) -> Text:
        error = Swept(self.validation_error(coefs.values), coefs.over)
        words = phrase(tr("{method}: validation error {error}"), method=method, error=error)
        return [Part("scores", [Part(part, words)])]

    def sweeps(self, lam: float, step: int) -> list[Sweep]:
        return [lam_sweep(self.lams, lam), counting_sweep("step", STEPS, step, rate=12)]

    def tables(self, others: Mapping[str, Swept]) -> dict[str, dict[str, Any]]:
        """Ridge, these other models, and least squares."""
        models = {N_("Ridge"): Swept(self.ridge), **others}
        models[N_("Least squares")] = Swept(self.least_squares, ())
        thetas = {k: Swept(np.insert(it.values, 0, 0, -1), it.over) for k, it in models.items()}
        return coefficient_table(self.names, thetas)


def _error(coefs: Array, X: Array, y: Array) -> Array:
    return np.asarray(np.mean((coefs @ X.T - y) ** 2, axis=-1))


def step_axis() -> Axis:
    return axis(tr("step"), -1, STEPS + 1)


def share_axis() -> Axis:
    marked = {"tickvals": [0, 0.25, 0.5, 0.75, 1], "ticktext": ["0", "", "0.5", "", "1"]}
    return axis("", -0.05, 1.12, means=tr("share kept"), **marked)
