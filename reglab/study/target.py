"""The column to predict: as numbers, or as one class against the rest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reglab.data.tables import TableError
from reglab.data.tables.wording import Finding, Message, named, quoted
from reglab.language import N_
from reglab.model.arrays import Array, Indices
from reglab.study.sheet import MIN_ROWS, Column, ColumnSheet, label

MIN_CLASS_ROWS = 5
_AFFIRMATIVE = ("yes", "y", "true", "t", "positive", "ja", "oui", "是")
_SKEWED = 1.0  # Skewness past this is usually called high.


@dataclass(frozen=True, eq=False, repr=False)
class Target:
    y: Array
    positive: str | None = None
    negative: str | None = None


def read_target(
    sheet: ColumnSheet,
    rows: Indices,
    positive: str | float | None,
    logarithm: bool,
    findings: list[Finding],
) -> Target:
    column = sheet.target
    name, values = quoted(column.name), column.values.iloc[rows]
    if len(rows) < MIN_ROWS:
        raise TableError(
            N_(
                "Too few rows: {count} can be used to predict {target}, and fitting and testing "
                "need at least {least}."
            ),
            count=len(rows),
            target=name,
            least=MIN_ROWS,
        )
    first = quoted(label(values.iloc[0]))
    if values.nunique() == 1:
        raise TableError(
            N_(
                "The target {target} is constant: it is {value} in every row, so there is nothing "
                "to predict. Choose another target."
            ),
            target=name,
            value=first,
        )
    if logarithm:
        if column.kind != "number" or values.min() <= 0:
            refusal = N_("The target {target} has no logarithm: not all its values are above 0.")
            raise TableError(refusal, target=name)
        message = Message(N_("The model predicts its natural logarithm."))
        findings.append(Finding(message, column.name))
        return Target(np.log(values.to_numpy()))
    if column.kind == "number":
        return Target(values.to_numpy())
    if not sheet.classes:
        raise TableError(
            N_(
                "The target {target} holds identifiers or free text, such as {value}, and not "
                "numbers or classes. Choose another target."
            ),
            target=name,
            value=first,
        )
    return _one_against_the_rest(column.name, values, sheet.classes, positive, findings)


def is_skewed(column: Column) -> bool:
    """Whether the column is positive, with a long tail that its logarithm would not have."""
    if column.kind != "number" or not column.values.min() > 0:
        return False
    scaled = column.values / column.values.max()
    return bool(scaled.skew() > max(_SKEWED, abs(np.log(column.values).skew())))


def usual_class(classes: tuple[str, ...]) -> str:
    """Of two, the one that means yes or is larger. Of more, the most common."""
    if len(classes) > 2:
        return classes[0]
    numbers = pd.to_numeric(pd.Series(classes), errors="coerce")
    if numbers.notna().all():
        return classes[int(numbers.argmax())]
    return max(classes, key=lambda name: (name.casefold() in _AFFIRMATIVE, name))


def _one_against_the_rest(
    name: str,
    values: pd.Series,
    classes: tuple[str, ...],
    positive: str | float | None,
    findings: list[Finding],
) -> Target:
    chosen = usual_class(classes) if positive is None else label(positive)
    fields = {"target": quoted(name), "chosen": quoted(chosen)}
    if chosen not in classes:
        refusal = N_("{target} has no class {chosen}, only {classes}.")
        raise TableError(refusal, classes=named(classes), **fields)
    others = [it for it in classes if it != chosen]
    negative = others[0] if len(others) == 1 else f"not {chosen}"
    y = (values == chosen).to_numpy(dtype=np.float64)
    for rare, count in (([chosen], int(y.sum())), (others, int(len(y) - y.sum()))):
        if count < MIN_CLASS_ROWS:
            raise TableError(
                N_(
                    "The class {rare} of {target} is too rare. Testing and cross-validation need "
                    "{least} rows of it, and there are {count}."
                ),
                rare=named(rare),
                count=count,
                least=MIN_CLASS_ROWS,
                **fields,
            )
    template = (
        N_("Logistic regression predicts {chosen}, the most common class, against {others}.")
        if positive is None and len(others) > 1
        else N_("Logistic regression predicts {chosen} against {others}.")
    )
    findings.append(Finding(Message(template, others=named(others), **fields), name))
    return Target(y, chosen, negative)
