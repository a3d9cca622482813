"""What `fit` and `path` return."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.model.arrays import Array, as_matrix, column_names
from reglab.model.losses import LOSSES


@dataclass(frozen=True, eq=False)
class Fit:
    """One model. `coef` is in the units of X, and `standardized_coef` per standard deviation."""

    lam: float
    intercept: float
    coef: Array
    standardized_coef: Array
    classes: NDArray[Any] | None
    columns: tuple[Any, ...] | None

    def scores(self, X: ArrayLike) -> Array:
        """θᵀx for each row: the prediction, or the log-odds of the second class."""
        return _aligned(X, self.columns, len(self.coef)) @ self.coef + self.intercept

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Numbers for the squared loss, and labels for the logistic loss."""
        scores = self.scores(X)
        return scores if self.classes is None else self.classes[(scores > 0).astype(np.intp)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """A column of probabilities for each of `classes`."""
        if self.classes is None:
            raise ValueError('predict_proba needs a model fitted with loss="logistic"')
        return LOSSES["logistic"].mean(np.outer(self.scores(X), [-1.0, 1.0]))


@dataclass(frozen=True, eq=False)
class Path:
    """A model for each λ, a row each. `path[k]` is the `Fit` at `lams[k]`."""

    lams: Array
    intercepts: Array
    coefs: Array
    standardized_coefs: Array
    classes: NDArray[Any] | None
    columns: tuple[Any, ...] | None
    penalty: str
    rho: float
    loss: str
    standardize: bool
    penalty_weights: Array

    def scores(self, X: ArrayLike) -> Array:
        """θᵀx, of shape λ × rows."""
        scores = self.coefs @ _aligned(X, self.columns, self.coefs.shape[1]).T
        scores += self.intercepts[:, None]
        return scores

    def __getitem__(self, k: int) -> Fit:
        lam, intercept = float(self.lams[k]), float(self.intercepts[k])
        coef, standardized_coef = self.coefs[k], self.standardized_coefs[k]
        return Fit(lam, intercept, coef, standardized_coef, self.classes, self.columns)


def _aligned(X: ArrayLike, fitted: tuple[Any, ...] | None, features: int) -> Array:
    """X as numbers, with a data frame's columns put in the order of the fit."""
    given = column_names(X)
    if fitted is not None and given is not None and given != fitted:
        if missing := [name for name in fitted if name not in given]:
            raise ValueError(f"X lacks columns that the model was fitted on: {missing}")
        if len(set(fitted)) < len(fitted) or len(set(given)) < len(given):
            raise ValueError("the columns of X cannot be matched by name: some names repeat")
        frame: Any = X
        X = frame[list(fitted)]
    matrix = as_matrix(X)
    if matrix.shape[1] != features:
        raise ValueError(f"X has {matrix.shape[1]} columns, but the model has {features}")
    return matrix
