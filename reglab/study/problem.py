"""A table that is ready to fit."""

from dataclasses import dataclass, field

import numpy as np
from cachetools import LRUCache
from numpy.typing import ArrayLike

from reglab.data.tables import Table
from reglab.evaluation.cross_validation import CrossValidation, cross_validate
from reglab.model.arrays import Array, Indices, Progress
from reglab.model.penalties import mix_of
from reglab.study.encoding import Encoding

_FOLDS = 10


@dataclass(frozen=True, eq=False, repr=False)  # No repr, so that a log cannot show the contents.
class Problem:
    table: Table
    target: str
    loss: str
    classes: tuple[str, ...]
    positive: str | None
    """What y = 1 stands for."""
    negative: str | None
    candidates: tuple[str, ...]
    columns: tuple[str, ...]
    encoding: Encoding
    names: tuple[str, ...]
    seed: int
    train_lines: Indices
    """Where each training row is in the file."""
    test_lines: Indices
    raw_train: Array
    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    notes: tuple[str, ...]
    _validated: LRUCache[object, CrossValidation] = field(default_factory=lambda: LRUCache(8))
    """The picture and the comparison of models ask for the same curves."""

    @property
    def folds(self) -> int:
        """Ten, or fewer if that would leave a fold without a row of each class."""
        rows = len(self.y_train) if self.loss == "squared" else rarer_count(self.y_train)
        return min(_FOLDS, rows)

    def cross_validate(
        self,
        penalty: str,
        mix: float = 0.5,
        lams: ArrayLike | None = None,
        progress: Progress = None,
    ) -> CrossValidation:
        """Cross-validate on the training rows, imputing afresh inside each fold."""
        key = penalty, mix_of(penalty, mix), None if lams is None else np.asarray(lams).tobytes()
        result = self._validated.get(key) or cross_validate(
            self.raw_train,
            self.y_train,
            penalty=penalty,
            loss=self.loss,
            folds=self.folds,
            seed=self.seed,
            lams=lams,
            mix=mix,
            preprocess=self.encoding.learn,
            progress=progress,
        )
        self._validated[key] = result
        return result


def rarer_count(y: Array) -> int:
    return int(min(y.sum(), len(y) - y.sum()))
