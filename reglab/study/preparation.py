"""Split a table, encode it, and say what was done."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
lazy from sklearn.model_selection import train_test_split

from reglab.data.tables import Limits, Table, TableError, TooLarge
from reglab.data.tables.wording import Finding, Message, Sentences, named, quoted
from reglab.language import N_
from reglab.model.arrays import Array, Indices
from reglab.study.encoding import MISSING_CATEGORY, Encoding
from reglab.study.leaks import copies_of_classes, parts_of_target
from reglab.study.prepared import PreparedTable, cleaned, rarer_count
from reglab.study.sheet import ColumnSheet, column_sheet
from reglab.study.target import Target, read_target

_MIN_TRAINING_ROWS, _MIN_TRAINING_CLASS_ROWS = 5, 2
_MANY_CATEGORIES = 20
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
    *,
    kinds: Mapping[str, str] | None = None,
    keep_codes: Collection[str] = (),
    log_target: bool = False,
) -> PreparedTable:
    """Raises TableError, with a message for the user, if the table cannot be fitted so."""
    use = None
    if features is not None:
        use = dict.fromkeys(table.frame.columns, False) | dict.fromkeys(features, True)
    sheet = column_sheet(table, target, use, kinds, keep_codes)
    return prepare_sheet(sheet, degree, positive, test_share, seed, log_target)


def prepare_sheet(
    sheet: ColumnSheet,
    degree: int = 1,
    positive: str | float | None = None,
    test_share: float = 0.2,
    seed: int = 0,
    log_target: bool = False,
) -> PreparedTable:
    if degree < 1:
        raise TableError(N_("The degree must be at least 1."))
    findings, rows = list(sheet.findings), sheet.rows
    target = read_target(sheet, rows, positive, log_target, findings)
    if not sheet.features:  # The cause is often in how the file was read.
        raise TableError(
            N_("There is no feature. Choose at least one feature. {notes}"),
            notes=Sentences(sheet.findings),
        )
    train, test = _split(sheet.target.name, target, test_share, seed)
    frame = cleaned(sheet.features, rows)
    training = _varying(frame.iloc[train], findings)
    encoding = Encoding.of(training, degree)
    encoding = _within_limits(encoding, len(rows), sheet.table.limits, findings)
    used = {*encoding.numbers, *encoding.categories}
    columns = tuple(name for name in training if name in used)

    raw_train = encoding.raw(training)
    finish = encoding.learn(raw_train)
    X_train, X_test = finish(raw_train), finish(encoding.raw(frame.iloc[test]))
    names, y = encoding.names(), target.y
    for values, labels in ((X_train, names), (X_test, names), (y[:, None], [sheet.target.name])):
        _check_range(values, labels)
    findings += _describe(encoding, frame)
    if target.positive is None:
        plain = sheet.target.values.to_numpy()[rows[train]]
        leaks = parts_of_target(training[encoding.numbers], plain)
    else:
        leaks = copies_of_classes(training[list(columns)], y[train])
    if leaks:
        template = N_(
            "{target} follows exactly from {features}. If that would not be known when you "
            "predict, it is a leak: ignore it."
        )
        message = Message(template, target=quoted(sheet.target.name), features=named(leaks))
        findings.insert(0, Finding(message, warning=True))
    return PreparedTable(
        sheet=sheet,
        log_target=log_target,
        positive=target.positive,
        negative=target.negative,
        columns=columns,
        encoding=encoding,
        names=names,
        seed=seed,
        train_rows=rows[train],
        test_rows=rows[test],
        X_train=X_train,
        y_train=y[train],
        X_test=X_test,
        y_test=y[test],
        findings=tuple(findings),
    )


def _split(name: str, target: Target, test_share: float, seed: int) -> tuple[Indices, Indices]:
    if not 0 < test_share < 1:
        raise TableError(N_("The test share must be between 0 and 1."))
    y, classes = target.y, target.positive is not None
    test_size = max(round(test_share * len(y)), 2)
    too_few = N_("Too few of the {count:,} rows are left to train on. Lower the test share.")
    if len(y) - test_size < _MIN_TRAINING_ROWS:
        raise TableError(too_few, count=len(y))
    train, test = train_test_split(
        np.arange(len(y)), test_size=test_size, random_state=seed, stratify=y if classes else None
    )
    if classes and rarer_count(y[train]) < _MIN_TRAINING_CLASS_ROWS:
        raise TableError(too_few, count=len(y))
    if (y[train] == y[train[0]]).all():
        refusal = N_("The target {target} is constant in the training rows.")
        raise TableError(refusal, target=quoted(name))
    return train, test


def _varying(training: pd.DataFrame, findings: list[Finding]) -> pd.DataFrame:
    varies = training.nunique() > 1
    if not varies.any():
        raise TableError(N_("No feature varies among the training rows. Choose other features."))
    message = Message(N_("Ignored, since it is constant in the training rows."))
    findings += [Finding(message, name) for name in varies.index[~varies]]
    return training if varies.all() else training.loc[:, varies]


def _within_limits(
    encoding: Encoding, rows: int, limits: Limits, findings: list[Finding]
) -> Encoding:
    """Gives up the columns with the most categories, if they are what does not fit."""
    most = min(limits.features, limits.cells // rows)
    categories, width = dict(encoding.categories), replace(encoding, degree=1).width
    for name in sorted(categories, key=lambda name: -len(categories[name])):
        count = len(categories[name])
        if width <= most or count <= _MANY_CATEGORIES or width == count - 1:
            break
        template = N_("Ignored, since its {count:,} categories would make too many features.")
        findings.append(Finding(Message(template, count=count), name, warning=True))
        width -= len(categories.pop(name)) - 1
    encoding = replace(encoding, categories=categories)
    if encoding.width > most:
        raise TooLarge(
            N_(
                "Encoding and expansion would give {count:,} features, and the limit for "
                "{rows:,} rows is {most:,}. Lower the degree, or ignore some columns."
            )
            if encoding.degree > 1
            else N_(
                "Encoding would give {count:,} features, and the limit for {rows:,} rows is "
                "{most:,}. Ignore some columns."
            ),
            count=encoding.width,
            rows=rows,
            most=most,
        )
    return encoding


def _check_range(values: Array, names: Sequence[str]) -> None:
    sizes = np.maximum(values.max(axis=0), -values.min(axis=0))
    for column in np.flatnonzero(~(sizes < _LARGEST_VALUE)).tolist():
        refusal = N_("{column} has values too large to fit. Use a larger unit or a lower degree.")
        raise TableError(refusal, column=quoted(names[column]))


def _describe(encoding: Encoding, frame: pd.DataFrame) -> list[Finding]:
    findings = []
    for name, levels in encoding.categories.items():
        encoded = Message(N_("One-hot encoded against {baseline}."), baseline=quoted(levels[0]))
        findings.append(Finding(encoded, name))
        if MISSING_CATEGORY in levels:
            findings.append(Finding(Message(N_("Missing cells are a category, “NA”.")), name))
        if frame[name].nunique() > len(levels):
            template = N_("A category found only in test rows counts as {baseline}.")
            findings.append(Finding(Message(template, baseline=quoted(levels[0])), name))
    gaps = frame[encoding.numbers].isna().any()
    filled = Message(N_("Missing cells get the median of the training rows."))
    findings += [Finding(filled, name) for name in gaps.index[gaps]]
    linear = Message(N_("Not expanded, since it has only two values."))
    return findings + [Finding(linear, name) for name in encoding.linear]
