"""What every view starts from: the data, and the ridge fits to all of it."""

from dataclasses import dataclass
from typing import Any

from reglab.data.curves import Sample, powers
from reglab.lessons.folds.experiments import scattered
from reglab.lessons.kit.coefficient_table import coefficient_table, path_columns
from reglab.lessons.kit.polynomials import sample_for, term_names
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.swept import lam_grid
from reglab.solvers import Path, path

LAM_ENDS, START = (1e-7, 1e3), 1e-4


@dataclass(frozen=True)
class Fitted:
    values: Values
    data: Sample
    X: Array
    lams: Array
    path: Path

    @classmethod
    def of(cls, values: Values) -> Fitted:
        data, lams = sample_for(scattered(values)), lam_grid(*LAM_ENDS, values.pins, about=50)
        X = powers(data.x, values.degree)
        return cls(values, data, X, lams, path(X, data.y, "ridge", lams))

    def terms(self, x: Array) -> Array:
        return powers(x, self.values.degree)

    def table(self, more: dict[str, Any] | None = None) -> dict[str, dict[str, Any]]:
        columns = path_columns(self.path, self.X) | (more or {})
        return coefficient_table(term_names(self.values.degree), columns)
