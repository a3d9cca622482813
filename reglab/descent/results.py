"""What `descend` and `descend_many` return."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from reglab.descent.objective import Objective
from reglab.model.arrays import Array, Indices
from reglab.model.frames import feature_names, frame
from reglab.model.plotting import Plottable


@dataclass(frozen=True, eq=False)
class Descent(Plottable):
    """`thetas` has a row per step taken, after the start, with the intercept first."""

    thetas: Array
    costs: Array
    status: str  # "converged", "step_limit" or "diverged"
    rate: float
    method: str
    objective: Objective  # The problem, at this run's λ.

    @property
    def columns(self) -> tuple[Any, ...] | None:
        return self.objective.columns

    def to_frame(self) -> Any:
        """The cost, the intercept and the coefficients, a row for each step."""
        names = ["cost", "intercept", *feature_names(self.columns, self.thetas.shape[1] - 1)]
        values = np.column_stack([self.costs, self.thetas])
        return frame(values, names, range(len(values)), "step")

    def __repr__(self) -> str:
        return (
            f"Descent(method={self.method!r}, rate={self.rate:.4g}, steps={len(self.costs) - 1}, "
            f"status={self.status!r}, cost={self.costs[-1]:.6g})"
        )


@dataclass(frozen=True, eq=False)
class Descents:
    """A run for each λ. One that ended early holds its last value after `lengths` steps."""

    thetas: Array
    costs: Array
    statuses: list[str]
    lengths: Indices
    rates: Array
    method: str
    objective: Objective

    def __getitem__(self, run: int) -> Descent:
        taken = slice(self.lengths[run] + 1)
        thetas, costs = self.thetas[run, taken], self.costs[run, taken]
        alone = replace(self.objective, lams=self.objective.lams[[run]])
        return Descent(
            thetas, costs, self.statuses[run], float(self.rates[run]), self.method, alone
        )

    def __repr__(self) -> str:
        return f"Descents(method={self.method!r}, runs={len(self.rates)})"
