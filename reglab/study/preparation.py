"""Split a table, encode it, and say what was done."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from reglab.data.tables import Table, TableError
from reglab.data.tables.limits import MAX_CELLS, MAX_FEATURES
from reglab.data.tables.wording import counted, listed, named, quoted
from reglab.model.arrays import Array, Indices
from reglab.study.encoding import Encoding
from reglab.study.problem import Problem, rarer_count
from reglab.study.selection import select_columns
from reglab.study.target import Target, read_target

_MIN_TRAINING_ROWS, _MIN_TRAINING_CLASS_ROWS = 5, 2
# The solvers add up squares, which must stay within the range of a float.
_LARGEST_VALUE = 1e100


def prepare(
    table: Table,
    target: str | None = None,
    features: Sequence[str] | None = None,
    degree: int = 1,
    positive: str | float | None = None,
    test_share: float = 0.2,
    seed: int = 0,
) -> Problem:
    """Raises TableError, with a message for the user, if the table cannot be fitted so."""
    if degree < 1:
        raise TableError("The degree must be at least 1.")
    notes = list(table.notes)
    goal = read_target(table, target, positive, notes)
    frame = table.frame if len(goal.rows) == len(table.frame) else table.frame.iloc[goal.rows]
    candidates, columns = select_columns(table.frame, goal.name, features, notes)
    train, test = _split(goal, test_share, seed)
    training = _varying(frame[list(columns)].iloc[train], notes)
    encoding = Encoding.of(training, degree)
    _check_size(encoding, len(frame))

    columns = tuple(training.columns)
    raw_train, raw_test = encoding.raw(training), encoding.raw(frame.iloc[test])
    finish = encoding.learn(raw_train)
    X_train, X_test, names = finish(raw_train), finish(raw_test), encoding.names()
    for values, labels in ((X_train, names), (X_test, names), (goal.y[:, None], [goal.name])):
        _check_range(values, labels)
    notes += _describe(encoding, frame[list(columns)])
    return Problem(
        table=table,
        target=goal.name,
        loss="logistic" if goal.classes else "squared",
        classes=goal.classes,
        positive=goal.positive,
        negative=goal.negative,
        candidates=candidates,
        columns=columns,
        encoding=encoding,
        names=names,
        seed=seed,
        train_rows=goal.rows[train],
        test_rows=goal.rows[test],
        X_train=X_train,
        y_train=goal.y[train],
        X_test=X_test,
        y_test=goal.y[test],
        notes=tuple(notes),
    )


def _split(goal: Target, test_share: float, seed: int) -> tuple[Indices, Indices]:
    from sklearn.model_selection import train_test_split  # Slow to import.

    if not 0 < test_share < 1:
        raise TableError("The test share must be between 0 and 1.")
    rows = len(goal.y)
    test_size = max(round(test_share * rows), 2)
    too_few = TableError(
        f"Too few of the {rows:,} rows are left to train on. Lower the test share."
    )
    if rows - test_size < _MIN_TRAINING_ROWS:
        raise too_few
    train, test = train_test_split(
        np.arange(rows),
        test_size=test_size,
        random_state=seed,
        stratify=goal.y if goal.classes else None,
    )
    if goal.classes and rarer_count(goal.y[train]) < _MIN_TRAINING_CLASS_ROWS:
        raise too_few
    if (goal.y[train] == goal.y[train[0]]).all():
        raise TableError(f"The target {quoted(goal.name)} is constant in the training rows.")
    return train, test


def _varying(training: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    varies = training.nunique() > 1
    if not varies.any():
        raise TableError("No feature varies among the training rows. Choose other features.")
    if varies.all():
        return training
    notes.append(f"Left out as constant in the training rows: {named(varies.index[~varies])}.")
    return training.loc[:, varies]


def _check_size(encoding: Encoding, rows: int) -> None:
    if encoding.width > MAX_FEATURES:
        excess = f"{encoding.width:,} features, and the limit is {MAX_FEATURES:,}"
    elif rows * encoding.width > MAX_CELLS:
        excess = (
            f"{rows:,} rows of {encoding.width:,} features, and the limit is {MAX_CELLS:,} cells"
        )
    else:
        return
    fix = (
        "Lower the degree or choose fewer features" if encoding.degree > 1 else "Use fewer columns"
    )
    for name, levels in encoding.categories.items():
        if len(levels) > encoding.width / 4:
            fix += f": {quoted(name)} alone has {len(levels):,} categories"
            break
    raise TableError(f"Encoding and expansion would give {excess}. {fix}.")


def _check_range(values: Array, names: Sequence[str]) -> None:
    sizes = np.maximum(values.max(axis=0), -values.min(axis=0))
    for column in np.flatnonzero(~(sizes < _LARGEST_VALUE)).tolist():
        raise TableError(
            f"{quoted(names[column])} has values too large to fit. "
            "Use a larger unit or a lower degree."
        )


def _describe(encoding: Encoding, used: pd.DataFrame) -> list[str]:
    notes = []
    if encoding.categories:
        baselines = (
            f"{quoted(name)} against {quoted(levels[0])}"
            for name, levels in encoding.categories.items()
        )
        notes.append(f"One-hot encoded {listed(baselines)}.")
    unseen = [
        name for name, levels in encoding.categories.items() if used[name].nunique() > len(levels)
    ]
    if unseen:
        notes.append(f"Categories found only in test rows count as the baseline: {named(unseen)}.")
    gaps = used.isna().sum()
    if gaps.any():
        notes.append(
            f"Filled {counted(int(gaps.sum()), 'missing cell')} in {named(gaps.index[gaps > 0])} "
            "with the median or most common value of the training rows."
        )
    if encoding.degree > 1 and (encoding.linear or encoding.categories):
        notes.append("Text columns and columns with two values are not expanded.")
    return notes
