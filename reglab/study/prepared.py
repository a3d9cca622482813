"""A table that is ready to fit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from cachetools import LRUCache
from numpy.typing import ArrayLike

from reglab.data.tables.wording import Finding, as_notes
from reglab.evaluation.cross_validation import CrossValidation, cross_validate, from_errors
from reglab.model.arrays import Array, Indices, as_lams
from reglab.model.penalties import mix_of
from reglab.model.progress import Progress
from reglab.solvers import default_lams
from reglab.study.encoding import MISSING_CATEGORY, Encoding
from reglab.study.sheet import Column, ColumnSheet

_FOLDS = 10


@dataclass(frozen=True, eq=False, repr=False)  # No repr, so that a log cannot show the contents.
class PreparedTable:
    sheet: ColumnSheet
    log_target: bool
    positive: str | None
    """What y = 1 stands for."""
    negative: str | None
    columns: tuple[str, ...]
    """The columns that the features are made from."""
    encoding: Encoding
    names: tuple[str, ...]
    seed: int
    train_rows: Indices
    """Where each training row is in the table's frame."""
    test_rows: Indices
    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    findings: tuple[Finding, ...]
    solved: LRUCache[object, Any] = field(default_factory=lambda: LRUCache(4))
    """What the lessons have worked out from this table, so that it is freed with the table."""
    _errors: LRUCache[tuple[str, float, float], Array] = field(
        default_factory=lambda: LRUCache(1000)
    )
    """By λ. The picture and the comparison of models share them, and a typed λ adds just one."""

    @property
    def target(self) -> str:
        return self.sheet.target.name

    @property
    def classes(self) -> tuple[str, ...]:
        return self.sheet.classes

    @property
    def loss(self) -> str:
        return "squared" if self.positive is None else "logistic"

    @property
    def notes(self) -> tuple[str, ...]:
        """What was done, with the warnings first."""
        return as_notes(sorted(self.findings, key=lambda finding: not finding.warning))

    @property
    def train_lines(self) -> Indices:
        """Where each training row is in the file."""
        return self.sheet.table.lines[self.train_rows]

    @property
    def test_lines(self) -> Indices:
        return self.sheet.table.lines[self.test_rows]

    @property
    def folds(self) -> int:
        """Ten, or fewer if that would leave a fold without a row of each class."""
        rows = len(self.y_train) if self.loss == "squared" else rarer_count(self.y_train)
        return min(_FOLDS, rows)

    def frame(self, rows: Indices) -> pd.DataFrame:
        """These rows of the columns that the features are made from."""
        used = set(self.columns)
        return cleaned((column for column in self.sheet.columns if column.name in used), rows)

    def cross_validate(
        self,
        penalty: str,
        mix: float = 0.5,
        lams: ArrayLike | None = None,
        progress: Progress = None,
    ) -> CrossValidation:
        """Cross-validate on the training rows, imputing afresh inside each fold."""
        if lams is None:
            lams = default_lams(self.X_train, self.y_train, penalty, mix, loss=self.loss)
        grid, rho = as_lams(lams), mix_of(penalty, mix)
        keys = [(penalty, rho, lam) for lam in grid.tolist()]
        errors = {key: self._errors[key] for key in keys if key in self._errors}
        if missing := [key for key in keys if key not in errors]:
            found = cross_validate(
                self.encoding.raw(self.frame(self.train_rows)),
                self.y_train,
                penalty=penalty,
                loss=self.loss,
                folds=self.folds,
                seed=self.seed,
                lams=[lam for _, _, lam in missing],
                mix=mix,
                preprocess=self.encoding.learn,
                progress=progress,
            )
            errors.update(zip(missing, found.errors.T, strict=True))
            self._errors.update(errors)
        return from_errors(grid, np.column_stack([errors[key] for key in keys]))


def cleaned(columns: Iterable[Column], rows: Indices) -> pd.DataFrame:
    """Missing text becomes a category of its own: no pool is not the most common pool."""
    return pd.DataFrame(
        {
            it.name: it.values.to_numpy()[rows]
            if it.kind == "number"
            else it.values.fillna(MISSING_CATEGORY).array.take(rows)
            for it in columns
        }
    )


def rarer_count(y: Array) -> int:
    return int(min(y.sum(), len(y) - y.sum()))
