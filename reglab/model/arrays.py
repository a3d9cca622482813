"""The array types, and the checks that turn a caller's input into them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy import pandas as pd

type Array = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]

_LARGEST = 1e150


def as_numbers(values: ArrayLike, name: str, allow_nan: bool = False) -> Array:
    """Finite floats of any shape. The result may share memory with the input."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse, and reglab needs dense data: pass {name}.toarray()")
    try:
        numbers = _floats(values)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers only: {error}") from None
    if numbers.size and not -_LARGEST < numbers.min() <= numbers.max() < _LARGEST:
        if np.isinf(numbers).any():
            raise ValueError(f"{name} contains infinity")
        if (np.abs(numbers) >= _LARGEST).any():
            raise ValueError(f"{name} holds values too large to square: rescale it")
        if not allow_nan:
            raise ValueError(f"{name} contains NaN (missing values)")
    return numbers


def _floats(values: Any) -> Array:
    """Every kind of missing value becomes NaN: None, NaT, pd.NA and masked cells."""
    if hasattr(values, "columns") and len(set(values.dtypes)) > 1:  # Each column has its own kind.
        return np.column_stack([_floats(column) for _, column in values.items()])
    cells, missing = np.asarray(values), np.ma.getmask(values)
    if cells.dtype.kind == "c":
        raise TypeError("it holds complex numbers")
    if cells.dtype.kind in "OMm":
        missing = missing | pd.isna(cells)
    if not np.any(missing):
        return cells.astype(np.float64, copy=False)
    numbers = np.full(cells.shape, np.nan)
    numbers[~missing] = cells[~missing].astype(np.float64)
    return numbers


def as_matrix(values: ArrayLike, name: str = "X", allow_nan: bool = False) -> Array:
    matrix = as_numbers(values, name, allow_nan)
    if matrix.ndim != 2:
        raise ValueError(f"{name} must be two-dimensional (rows × features), not {matrix.shape}")
    if matrix.size == 0:
        raise ValueError(f"{name} is empty: its shape is {matrix.shape}")
    return matrix


def one_per_row(values: NDArray[Any], rows: int, name: str = "y") -> NDArray[Any]:
    """A flat array of the given length. A single column counts as flat."""
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional, not {values.shape}")
    if len(values) != rows:
        raise ValueError(f"mismatched lengths: {name} has {len(values)} values for {rows} rows")
    return values


def as_lams(lams: ArrayLike) -> Array:
    values = np.array(as_numbers(lams, "lam"), ndmin=1)
    if values.ndim != 1 or values.size == 0:
        raise ValueError(f"lams must be a flat, non-empty list, not of shape {values.shape}")
    if values.min() < 0:
        raise ValueError(f"lam must not be negative, got {values.min():g}")
    return values


def as_lam(lam: ArrayLike) -> float:
    if np.ndim(lam) != 0:
        raise ValueError("lam must be a single number")
    return float(as_lams(lam)[0])


def check_count(value: object, name: str, least: int) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, got {value!r}")


def check_choice(value: object, choices: Iterable[str], name: str) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")


def as_weights(penalty_weights: ArrayLike | None, features: int) -> Array:
    if penalty_weights is None:
        return np.ones(features)
    weights = as_numbers(penalty_weights, "penalty_weights")
    if weights.shape != (features,):
        raise ValueError(
            f"penalty_weights needs one value for each of the {features} features, "
            f"not shape {weights.shape}"
        )
    if weights.min() < 0:
        raise ValueError("penalty_weights must not be negative")
    return weights
