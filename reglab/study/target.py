"""The column to predict: as numbers, or as one class against the rest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reglab.data.tables import Table, TableError
from reglab.data.tables.wording import counted, named, quoted
from reglab.model.arrays import Array, Indices
from reglab.study.roles import Role, role_of

MIN_ROWS = 10
MIN_CLASS_ROWS = 5
_AFFIRMATIVE = ("yes", "y", "true", "t", "positive", "ja", "oui", "是")


@dataclass(frozen=True, eq=False, repr=False)
class Target:
    name: str
    rows: Indices
    """The rows of the frame that have a value."""
    y: Array
    classes: tuple[str, ...] = ()
    positive: str | None = None
    negative: str | None = None


def default_target(table: Table) -> str:
    """The last column, passing over any that cannot be predicted, such as remarks or dates."""
    frame = table.frame
    # A constant last column is a failed export, and predicting another one would hide that.
    usable = (Role.FEATURE, Role.CONSTANT, Role.ROW_NUMBER)
    for name in reversed(frame.columns):
        if role_of(frame[name]) in usable and frame[name].count() >= min(MIN_ROWS, len(frame) / 2):
            return str(name)
    return str(frame.columns[-1])


def target_classes(table: Table, target: str | None = None) -> tuple[str, ...]:
    """The target's classes, most common first. Empty if it is a quantity or no class at all."""
    column = _column(table, default_target(table) if target is None else target)
    counts = column.value_counts()
    is_class = len(counts) == 2 or (column.dtype != np.float64 and role_of(column) is Role.FEATURE)
    return tuple(map(_label, counts.index)) if is_class else ()


def read_target(
    table: Table, name: str | None, positive: str | float | None, notes: list[str]
) -> Target:
    if name is None:
        name, last = default_target(table), table.frame.columns[-1]
        if name != last:
            notes.append(f"The target is {quoted(name)}, since {quoted(last)} cannot be predicted.")
    column = _column(table, name)
    rows = np.flatnonzero(column.notna())
    values = column.iloc[rows]
    if dropped := len(column) - len(rows):
        notes.append(f"Left out {counted(dropped, 'row')} with no value for {quoted(name)}.")
    if len(rows) < MIN_ROWS:
        raise TableError(
            f"Too few rows: {quoted(name)} has a value in {counted(len(rows), 'row')}, "
            f"and fitting and testing need at least {MIN_ROWS}."
        )
    if values.nunique() == 1:
        raise TableError(
            f"The target {quoted(name)} is constant: it is {quoted(_label(values.iloc[0]))} in "
            "every row, so there is nothing to predict. Choose another target."
        )
    if classes := target_classes(table, name):
        return _one_against_the_rest(name, rows, values, classes, positive, notes)
    if values.dtype != np.float64:
        raise TableError(
            f"The target {quoted(name)} holds {role_of(values).value}, such as "
            f"{quoted(values.iloc[0])}, and not numbers or classes. Choose another target."
        )
    return Target(name, rows, values.to_numpy())


def _one_against_the_rest(
    name: str,
    rows: Indices,
    values: pd.Series,
    classes: tuple[str, ...],
    positive: str | float | None,
    notes: list[str],
) -> Target:
    numeric = values.dtype == np.float64
    if positive is not None:
        chosen = _label(positive)
    elif len(classes) > 2:
        chosen = classes[0]
    elif numeric:
        chosen = max(classes, key=float)
    else:
        chosen = max(classes, key=lambda label: (label.casefold() in _AFFIRMATIVE, label))
    if chosen not in classes:
        raise TableError(f"{quoted(name)} has no class {quoted(chosen)}, only {named(classes)}.")
    others = [label for label in classes if label != chosen]
    negative = others[0] if len(others) == 1 else f"not {chosen}"
    y = (values == (float(chosen) if numeric else chosen)).to_numpy(dtype=np.float64)
    for label, count in ((chosen, int(y.sum())), (negative, int(len(y) - y.sum()))):
        if count < MIN_CLASS_ROWS:
            raise TableError(
                f"The class {quoted(label)} of {quoted(name)} is too rare: it has "
                f"{counted(count, 'row')}, and testing and cross-validation need {MIN_CLASS_ROWS}."
            )
    why = ", the most common class," if positive is None and len(others) > 1 else ""
    notes.append(f"Logistic regression predicts {quoted(chosen)}{why} against {named(others)}.")
    return Target(name, rows, y, classes, chosen, negative)


def _column(table: Table, name: str) -> pd.Series:
    if name not in table.frame:
        raise TableError(f"There is no column {quoted(name)}, only {named(table.frame.columns)}.")
    return table.frame[name]


def _label(value: str | float) -> str:
    return value if isinstance(value, str) else repr(float(value)).removesuffix(".0")
