"""Find features that give the target away, as the parts of a total do."""

import numpy as np
import pandas as pd

from reglab.model.arrays import Array

_ROWS = 2_000
_MOST_PARTS = 6
_SPARE_ROWS = 8  # With fewer rows to spare than this, features can fit exactly by chance.
_EXACT = 1e-6  # the share of the variance that rounding may leave unexplained
_CLASS_ROWS = 15  # of each class, so that they are not separated by chance


def parts_of_target(numbers: pd.DataFrame, y: Array) -> list[str]:
    """A few columns of which y is an exact linear function, found by forward selection."""
    X, y = numbers.iloc[:_ROWS].to_numpy(dtype=np.float64), y[:_ROWS]
    complete = ~np.isnan(X).any(axis=1)
    if complete.sum() < len(X) / 4:
        usable = ~np.isnan(X).any(axis=0)
        X, numbers, complete = X[:, usable], numbers.loc[:, usable], np.ones(len(X), dtype=bool)
    X, y = _unit_columns(X[complete]), _unit_columns(y[complete, None])[:, 0]
    chosen: list[int] = []
    rest, residual = X.copy(), y
    while X.size and y.any() and len(chosen) < min(_MOST_PARTS, len(y) - _SPARE_ROWS):
        lengths = np.maximum(np.linalg.norm(rest, axis=0), 1e-6)
        chosen.append(int(np.argmax(np.abs(residual @ rest) / lengths)))
        direction = rest[:, chosen[-1]] / lengths[chosen[-1]]
        rest -= np.outer(direction, direction @ rest)
        residual = residual - direction * (direction @ residual)
        if residual @ residual < _EXACT:
            # An early choice may have been made useless by later ones.
            weights = np.linalg.lstsq(X[:, chosen], y)[0]
            return list(numbers.columns[np.sort(np.array(chosen)[weights**2 > _EXACT])])
    return []


def copies_of_classes(features: pd.DataFrame, y: Array) -> list[str]:
    """The columns that tell the two classes apart without a mistake, each by itself."""
    yes = y == 1
    if min(yes.sum(), (~yes).sum()) < _CLASS_ROWS:
        return []

    def separates(column: pd.Series) -> bool:
        values = column.to_numpy()
        these, those = values[yes], values[~yes]
        if column.dtype == np.float64:
            return bool(these.max() < those.min() or those.max() < these.min())
        return set(these).isdisjoint(those)

    return [name for name, column in features.items() if separates(column)]


def _unit_columns(X: Array) -> Array:
    centred = X - X.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    unit: Array = centred / np.where(lengths > 0, lengths, 1.0)
    return unit
