"""Training and held-out rows."""

from collections.abc import MutableMapping, Sequence
from typing import Any, Protocol

import numpy as np
lazy from sklearn.model_selection import train_test_split

from reglab.model.arrays import Array


class Split(Protocol):
    """What a lesson needs of a data set, whether built in or a visitor's."""

    @property
    def names(self) -> Sequence[str]: ...
    @property
    def loss(self) -> str: ...
    @property
    def positive(self) -> str | None: ...
    @property
    def X_train(self) -> Array: ...
    @property
    def y_train(self) -> Array: ...
    @property
    def X_test(self) -> Array: ...
    @property
    def y_test(self) -> Array: ...
    @property
    def solved(self) -> MutableMapping[object, Any]: ...

    def cross_validate(
        self, penalty: str, mix: float = ..., lams: Any = ..., progress: Any = ...
    ) -> Any: ...


def held_out(X: Array, y: Array, train_size: int, seed: int) -> tuple[Array, Array, Array, Array]:
    """X_train, y_train, X_test, y_test."""
    if train_size == len(y):
        return X, y, X[:0], y[:0]
    train, test = train_test_split(np.arange(len(y)), train_size=train_size, random_state=seed)
    return X[train], y[train], X[test], y[test]


def held_out_source(data: str, train_size: int, seed: int) -> str:
    """The source `data`, which sets X and y, followed by the same split."""
    split = f"train_test_split(X, y, train_size={train_size}, random_state={seed})"
    imports = "from sklearn.model_selection import train_test_split"
    return f"{imports}\n{data}\nX, X_test, y, y_test = {split}"
