"""Data frames in and out. pandas is slow to import, so it is loaded only to make one."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike
lazy import pandas as pd

from reglab.model.arrays import Array


def column_names(X: object) -> tuple[Any, ...] | None:
    columns = getattr(X, "columns", None)
    return None if columns is None else tuple(columns)


def feature_names(columns: tuple[Any, ...] | None, count: int) -> list[Any]:
    """The frame's own names, or x1, x2, … to match θ₁, θ₂, …"""
    return list(columns or (f"x{j + 1}" for j in range(count)))


def by_name(values: Any, given: tuple[Any, ...], wanted: tuple[Any, ...], name: str) -> Any:
    """A frame's columns or a series' values, which have the `given` names, in the wanted order."""
    if given == wanted:
        return values
    present = set(given)
    if missing := [column for column in wanted if column not in present]:
        raise ValueError(f"{name} lacks columns that the model has: {missing}")
    if len(set(wanted)) < len(wanted) or len(present) < len(given):
        raise ValueError(f"{name} cannot be matched to the columns by name: some names repeat")
    return values[list(wanted)]


def weights_by_name(weights: Any, columns: tuple[Any, ...] | None) -> ArrayLike | None:
    """Penalty weights in the order of the columns, if both have names."""
    if columns is not None and hasattr(weights, "keys"):
        names = tuple(weights.keys())
        unnamed = names == tuple(range(len(names))) and set(names) != set(columns)
        if not unnamed:
            weights = by_name(weights, names, columns, "penalty_weights")
    ordered: ArrayLike | None = weights
    return ordered


def frame(values: Array, columns: Sequence[Any], index: Any, index_name: str) -> Any:
    rows = pd.Index(index, name=index_name, tupleize_cols=False)
    return pd.DataFrame(values, rows, list(columns))
