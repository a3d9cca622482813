"""The real data sets, as scikit-learn ships them."""

from functools import cache
from itertools import combinations

import numpy as np
lazy from sklearn.datasets import load_breast_cancer, load_diabetes

from reglab.model.arrays import Array

DIABETES_NAMES = ("age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6")
DIABETES_SOURCE = """\
from sklearn.datasets import load_diabetes

X, y = load_diabetes(return_X_y=True, scaled=False)"""
CANCER_SOURCE = """\
from sklearn.datasets import load_breast_cancer

X, y = load_breast_cancer(return_X_y=True)"""


@cache
def diabetes() -> tuple[Array, Array]:
    """442 patients (Efron, Hastie, Johnstone and Tibshirani, 2004)."""
    X, y = load_diabetes(return_X_y=True, scaled=False)
    return X, y


@cache
def breast_cancer() -> tuple[Array, Array, tuple[str, ...]]:
    """569 tumours (Wolberg, Street and Mangasarian)."""
    data = load_breast_cancer()
    return data.data, data.target.astype(float), tuple(map(str, data.feature_names))


def with_quadratic_terms(X: np.ndarray, means: np.ndarray) -> np.ndarray:
    """The ten columns, their 45 products and nine squares (sex has only two values)."""
    Z = X - means
    first, second = np.triu_indices(10, k=1)
    return np.hstack([Z, Z[:, first] * Z[:, second], np.delete(Z, 1, axis=1) ** 2])


QUADRATIC_NAMES = (
    *DIABETES_NAMES,
    *(f"{a}·{b}" for a, b in combinations(DIABETES_NAMES, 2)),
    *(f"{name}²" for name in DIABETES_NAMES if name != "sex"),
)
