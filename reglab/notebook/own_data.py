"""A caller's X and y, in the form in which lessons take a table."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from cachetools import LRUCache
from numpy.typing import ArrayLike
lazy import pandas as pd

from reglab.evaluation.cross_validation import CrossValidation, cross_validate
from reglab.model.arrays import Array, as_matrix
from reglab.model.frames import column_names, feature_names
from reglab.model.losses import loss_named

_FOLDS = 10


@dataclass(frozen=True, eq=False, repr=False)
class OwnData:
    """Every row is for training, so that the picture agrees with `path` and `cross_validate`."""

    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    names: tuple[str, ...]
    loss: str
    positive: str | None
    solved: LRUCache[object, Any] = field(default_factory=lambda: LRUCache(4))

    @classmethod
    def of(cls, X: ArrayLike | None, y: ArrayLike | None, loss: str | None) -> OwnData:
        if X is None or y is None:
            raise ValueError("to draw your own data, give both X and y")
        matrix = as_matrix(X).copy()  # A Scene may solve again after the caller has changed X.
        loss = loss or ("logistic" if _has_two_values(y) else "squared")
        target, classes = loss_named(loss).encode(y, len(matrix))
        if np.ptp(target) == 0:
            raise ValueError("y is the same in every row, so there is nothing to predict")
        names = tuple(map(str, feature_names(column_names(X), matrix.shape[1])))
        positive = None if classes is None else str(classes[1])
        return cls(matrix, target.copy(), matrix[:0], target[:0], names, loss, positive)

    def cross_validate(
        self, penalty: str, mix: float = 0.5, lams: Any = None, progress: Any = None
    ) -> CrossValidation:
        X, y = self.X_train, self.y_train
        rows = len(y) if self.loss == "squared" else int(max(y.sum(), len(y) - y.sum()))
        return cross_validate(
            X, y, penalty, self.loss, min(_FOLDS, rows), lams=lams, mix=mix, progress=progress
        )


def _has_two_values(y: ArrayLike) -> bool:
    return bool(pd.Series(np.ravel(y)).nunique() == 2)
