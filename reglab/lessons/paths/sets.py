"""The built-in data sets of the paths lesson, split into training and held-out rows."""

import inspect
from dataclasses import dataclass, field
from typing import Any

from reglab.data import builtin
from reglab.data.generators import known_truth
from reglab.data.splits import held_out, held_out_source
from reglab.evaluation.cross_validation import CrossValidation, cross_validate
from reglab.language import N_
from reglab.lessons.kit.recipe import call_source
from reglab.model.arrays import Array

NAMES = {
    "diabetes": N_("Diabetes"),
    "quadratic": N_("Diabetes, 64 terms"),
    "sparse": N_("Sparse truth"),
    "dense": N_("Dense truth"),
    "wide": N_("More features than rows"),
}
# Features, how many of them matter, and training rows.
GENERATED = {"sparse": (40, 4, 60), "dense": (40, 40, 60), "wide": (150, 4, 50)}
_DIABETES_ROWS, _DIABETES_TRAINING_ROWS = 442, 353


@dataclass(frozen=True)
class BuiltIn:
    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    names: tuple[str, ...]
    source: str
    lam_ends: tuple[float, float]
    opening_lam: float
    truth: Array | None = None  # in the units of X
    loss: str = "squared"
    positive: str | None = None
    solved: dict[object, Any] = field(default_factory=dict)

    def cross_validate(
        self, penalty: str, mix: float = 0.5, lams: Any = None, progress: Any = None
    ) -> CrossValidation:
        return cross_validate(
            self.X_train, self.y_train, penalty, lams=lams, mix=mix, progress=progress
        )


def built_in(name: str, seed: int, hold_out: bool = True) -> BuiltIn:
    if name in GENERATED:
        features, relevant, rows = GENERATED[name]
        X, y, truth = known_truth(features, relevant, seed)
        source = held_out_source(call_source(known_truth, features, relevant, seed), rows, seed)
        names = tuple(f"x{j + 1}" for j in range(features))
        return BuiltIn(*held_out(X, y, rows, seed), names, source, (0.5, 5e3), 40, truth)
    rows = _DIABETES_TRAINING_ROWS if hold_out else _DIABETES_ROWS
    X_train, y_train, X_test, y_test = held_out(*builtin.diabetes(), rows, seed)
    source = builtin.DIABETES_SOURCE
    source = held_out_source(source, rows, seed) if hold_out else source
    if name == "diabetes":
        return BuiltIn(
            X_train, y_train, X_test, y_test, builtin.DIABETES_NAMES, source, (1, 1e5), 4e3
        )
    expand, means = builtin.with_quadratic_terms, X_train.mean(axis=0)
    source += f"\n\n\n{inspect.getsource(expand)}\n\nmeans = X.mean(axis=0)"
    for rows_name in ("X", "X_test") if hold_out else ("X",):
        source += f"\n{rows_name} = {expand.__name__}({rows_name}, means)"
    X_train, X_test = expand(X_train, means), expand(X_test, means)
    return BuiltIn(
        X_train, y_train, X_test, y_test, builtin.QUADRATIC_NAMES, source, (30, 1e5), 4e3
    )
