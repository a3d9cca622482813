"""What `fit` and `path` return."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reglab.model.arrays import Array, as_matrix
from reglab.model.frames import by_name, column_names, feature_names, frame
from reglab.model.losses import LOSSES
from reglab.model.penalties import ElasticNet
from reglab.model.plotting import Plottable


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
        return np.asarray(_aligned(X, self.columns, len(self.coef)) @ self.coef + self.intercept)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Numbers for the squared loss, and labels for the logistic loss."""
        scores = self.scores(X)
        return scores if self.classes is None else self.classes[(scores > 0).astype(np.intp)]

    def predict_proba(self, X: ArrayLike) -> Array:
        """A column of probabilities for each of `classes`."""
        if self.classes is None:
            raise ValueError('predict_proba needs a model fitted with loss="logistic"')
        return LOSSES["logistic"].mean(np.outer(self.scores(X), [-1.0, 1.0]))

    def to_frame(self) -> Any:
        """`coef` and `standardized_coef`, a row for the intercept and for each feature."""
        values = np.column_stack([[self.intercept, *self.coef], [np.nan, *self.standardized_coef]])
        terms = ["intercept", *feature_names(self.columns, len(self.coef))]
        return frame(values, ["coef", "standardized_coef"], terms, "term")

    def __repr__(self) -> str:
        nonzero = f"{np.count_nonzero(self.coef)} of {len(self.coef)}"
        return f"Fit(lam={self.lam:.4g}, intercept={self.intercept:.4g}, nonzero={nonzero})"


@dataclass(frozen=True, eq=False)
class Path(Plottable):
    """A model for each λ, a row each. `path[k]` is the `Fit` at `lams[k]`."""

    lams: Array
    intercepts: Array
    coefs: Array
    standardized_coefs: Array
    classes: NDArray[Any] | None
    columns: tuple[Any, ...] | None
    penalty: ElasticNet
    has_intercept: bool
    loss: str
    standardize: bool
    penalty_weights: Array

    def scores(self, X: ArrayLike) -> Array:
        """θᵀx, of shape λ × rows."""
        scores: Array = self.coefs @ _aligned(X, self.columns, self.coefs.shape[1]).T
        scores += self.intercepts[:, None]
        return scores

    def __getitem__(self, k: int) -> Fit:
        lam, intercept = float(self.lams[k]), float(self.intercepts[k])
        coef, standardized_coef = self.coefs[k], self.standardized_coefs[k]
        return Fit(lam, intercept, coef, standardized_coef, self.classes, self.columns)

    def to_frame(self) -> Any:
        """The intercept and the coefficients in the units of X, a row for each λ."""
        terms = ["intercept", *feature_names(self.columns, self.coefs.shape[1])]
        return frame(np.column_stack([self.intercepts, self.coefs]), terms, self.lams, "lam")

    def __repr__(self) -> str:
        return (
            f"Path(penalty={self.penalty.name!r}, loss={self.loss!r}, "
            f"features={self.coefs.shape[1]}, "
            f"lams={len(self.lams)} from {self.lams[0]:.4g} to {self.lams[-1]:.4g})"
        )


def _aligned(X: ArrayLike, fitted: tuple[Any, ...] | None, features: int) -> Array:
    """X as numbers, with a data frame's columns put in the order of the fit."""
    given = column_names(X)
    if fitted is not None and given is not None:
        X = by_name(X, given, fitted, "X")
    matrix = as_matrix(X)
    if matrix.shape[1] != features:
        raise ValueError(f"X has {matrix.shape[1]} columns, but the model has {features}")
    return matrix
