"""The rows of each fold."""

import warnings
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
lazy from sklearn.model_selection import KFold, StratifiedKFold

from reglab.model.arrays import Array, Indices, check_count

type Folds = int | Iterable[tuple[ArrayLike, ArrayLike]]


def splits(folds: Folds, y: Array, stratified: bool, seed: int) -> list[tuple[Indices, Indices]]:
    """(train, test) for each fold: the caller's own, or scikit-learn's shuffled ones."""
    if isinstance(folds, Iterable) and not isinstance(folds, str):
        return _checked(folds, len(y))
    check_count(folds, "folds", 2)
    check_count(seed, "seed", 0)
    count = int(folds)
    if count > len(y):
        raise ValueError(f"{count} folds need at least {count} rows, but there are {len(y)}")
    if stratified:
        sizes = np.bincount(y.astype(np.intp))
        if sizes.min() < 2:
            raise ValueError("cross-validation needs at least 2 rows of each class")
        if count > sizes.max():
            raise ValueError(f"{count} stratified folds need at least {count} rows in one class")
    splitter = (StratifiedKFold if stratified else KFold)(count, shuffle=True, random_state=seed)
    with warnings.catch_warnings():
        # A fold without the rare class still has a log-loss.
        warnings.filterwarnings("ignore", "The least populated class")
        return list(splitter.split(y, y))


def _checked(
    folds: Iterable[tuple[ArrayLike, ArrayLike]], rows: int
) -> list[tuple[Indices, Indices]]:
    pairs = [(np.asarray(train), np.asarray(test)) for train, test in folds]
    if len(pairs) < 2:
        raise ValueError("folds must hold at least 2 (train, test) pairs")
    for pair in pairs:
        for part in pair:
            if part.ndim != 1 or part.size == 0 or part.dtype.kind not in "iu":
                raise ValueError("each side of a fold must be a non-empty list of row numbers")
            if part.min() < 0 or part.max() >= rows:
                raise ValueError(f"a fold names a row outside 0 to {rows - 1}")
        if np.isin(*pair).any():
            raise ValueError("a fold's training and test rows overlap")
    return pairs
