"""The column sheet: each column's role and kind, as guessed or as the user says."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reglab.data.tables import Table, TableError
from reglab.data.tables.columns import numbers_in
from reglab.data.tables.rows import LeftOut
from reglab.data.tables.wording import Finding, Listed, Message, named, quoted
from reglab.language import N_
from reglab.model.arrays import Indices
from reglab.study.contents import (
    Content,
    content_of,
    is_mostly_distinct,
    may_be_dates,
    missing_codes,
)

ROLES = ("target", "feature", "ignored")
KINDS = ("number", "category")
MIN_ROWS = 10
_TARGET_NAME = re.compile(r"(?i)target|outcome|response|目标")
_REMARK_NAME = re.compile(r"(?i)remarks?|comments?|notes?|备注")
_IDENTIFIERS = (Content.FREE_TEXT, Content.ROW_NUMBER, Content.IDENTIFIER)
_NO_STRAYS = pd.Series(dtype="str")


@dataclass(frozen=True, eq=False, repr=False)
class Column:
    name: str
    role: str
    """One of ROLES."""
    values: pd.Series
    """Float64 or text, with NaN where a value is missing."""
    content: Content
    strays: pd.Series
    """The text of cells that are not numbers, by row. They are NaN in `values`."""
    codes: tuple[float, ...]
    """Numbers that look like a code for a missing value, whether or not they are kept."""
    findings: tuple[Finding, ...]

    @property
    def kind(self) -> str:
        return "number" if self.values.dtype == np.float64 else "category"

    @property
    def can_be_feature(self) -> bool:
        if self.content in (Content.EMPTY, Content.CONSTANT):
            return False
        return self.kind == "number" or not is_mostly_distinct(self.values)


@dataclass(frozen=True, eq=False, repr=False)
class ColumnSheet:
    table: Table
    columns: tuple[Column, ...]
    target: Column
    rows: Indices
    """The rows of the table's frame that can be fitted."""
    left_out: tuple[LeftOut, ...]
    findings: tuple[Finding, ...]

    @property
    def features(self) -> list[Column]:
        return [column for column in self.columns if column.role == "feature"]

    @property
    def classes(self) -> tuple[str, ...]:
        """The target's, most common first. Empty if it is a quantity, or no class at all."""
        target = self.target
        usable = target.kind == "category" and target.can_be_feature
        return tuple(target.values.value_counts().index) if usable else ()


def column_sheet(
    table: Table,
    target: str | None = None,
    use: Mapping[str, bool] | None = None,
    kinds: Mapping[str, str] | None = None,
    keep_codes: Collection[str] = (),
) -> ColumnSheet:
    """`use` says of any column whether it is a feature. The rest is guessed."""
    use, kinds, frame = use or {}, kinds or {}, table.frame
    for name in (*([] if target is None else [target]), *use, *kinds, *keep_codes):
        if name not in frame:
            refusal = N_("There is no column {column}, only {columns}.")
            raise TableError(refusal, column=quoted(name), columns=named(frame.columns))
    for kind in set(kinds.values()).difference(KINDS):
        refusal = N_("A column's kind is “number” or “category”, not {kind}.")
        raise TableError(refusal, kind=quoted(kind))
    columns = {
        name: _read(table, name, values, kinds.get(name), name in keep_codes)
        for name, values in frame.items()
    }
    # What the reader said of a column no longer holds once it has another kind.
    changed = {name for name in kinds if columns[name].values.dtype != frame[name].dtype}
    findings = [finding for finding in table.findings if finding.column not in changed]
    if target is None:
        unclaimed = [column for column in columns.values() if column.name not in use]
        target = _guess_target(unclaimed or list(columns.values()))
        if target != frame.columns[-1]:
            guess = N_("Took {target} as the target, and not the last column, {last}.")
            findings.append(
                Finding(Message(guess, target=quoted(target), last=quoted(frame.columns[-1])))
            )
    others = [column for column in columns.values() if column.name != target]
    # With nothing else to go by, 1, 2, 3 … is the x of a curve.
    has_data = any(column.content is Content.DATA for column in others)
    for column in others:
        usual = column.content is (Content.DATA if has_data else Content.ROW_NUMBER)
        columns[column.name] = _with_role(column, usual, use.get(column.name))
    columns[target] = _as_target(columns[target], kinds.get(target))
    findings += [finding for column in columns.values() for finding in column.findings]
    rows, left_out = _usable_rows(table, list(columns.values()), columns[target], findings)
    return ColumnSheet(
        table=table,
        columns=tuple(columns.values()),
        target=columns[target],
        rows=rows,
        left_out=(*table.left_out, *left_out),
        findings=tuple(findings),
    )


def _usable_rows(
    table: Table, columns: list[Column], target: Column, findings: list[Finding]
) -> tuple[Indices, list[LeftOut]]:
    """A stray cell has content that a median would contradict, so its row waits for the user."""
    usable, left_out = target.values.notna().to_numpy(copy=True), []
    if len(rows := np.flatnonzero(~usable)):
        texts = target.strays.reindex(rows, fill_value="").tolist()
        why = Message(N_("The target has no value here."))
        left_out.append(LeftOut(why, table.lines[rows].tolist(), texts, can_return=False))
        template = N_("Rows left out because they have no value for {target}: {count:,}.")
        message = Message(template, target=quoted(target.name), count=len(rows))
        findings.append(Finding(message, warning=True))
    with_strays = [it for it in columns if it.role == "feature" and len(it.strays)]
    cells: dict[int, str] = {}
    for column in with_strays:
        for row, text in column.strays.items():
            if usable[row] and table.lines[row] not in table.kept_lines:
                cells.setdefault(row, f"{column.name}: {text}"[:120])
    if cells:
        rows = np.array(sorted(cells))
        usable[rows] = False
        why = Message(
            N_("This cell is not a number. If the row is put back, it counts as missing.")
        )
        left_out.append(
            LeftOut(why, table.lines[rows].tolist(), [cells[it] for it in sorted(cells)])
        )
        template = N_("Rows left out because a cell of {columns} is not a number: {count:,}.")
        message = Message(template, columns=named(it.name for it in with_strays), count=len(rows))
        findings.append(Finding(message, warning=True))
    return np.flatnonzero(usable), left_out


def label(value: str | float) -> str:
    """A number as the name of a category."""
    return value if isinstance(value, str) else repr(float(value)).removesuffix(".0")


def _read(table: Table, name: str, values: pd.Series, kind: str | None, keep_codes: bool) -> Column:
    strays, findings, codes = table.strays.get(name, _NO_STRAYS), [], []
    if kind == "number" and values.dtype != np.float64:
        numbers, strays = numbers_in(values)
        values = pd.Series(numbers)
    elif kind == "category" and values.dtype == np.float64:
        values = _as_categories(values)
        values[strays.index], strays = strays, _NO_STRAYS
    if (
        values.dtype == np.float64
        and (codes := missing_codes(values.to_numpy()))
        and not keep_codes
    ):
        values = values.mask(values.isin(codes))
        template = N_("Took {codes} for a code that means “missing”.")
        findings.append(Finding(Message(template, codes=Listed(map(label, codes))), name, True))
    content = content_of(name, values)
    if content is Content.DATA and values.dtype == np.float64 and may_be_dates(values):
        message = Message(N_("These numbers may be dates that a spreadsheet saved as day counts."))
        findings.append(Finding(message, name, warning=True))
    return Column(name, "ignored", values, content, strays, tuple(codes), tuple(findings))


def _as_categories(numbers: pd.Series) -> pd.Series:
    return numbers.map({it: label(it) for it in numbers.dropna().unique()}).astype("str")


def _with_role(column: Column, usual: bool, wanted: bool | None) -> Column:
    if (usual if wanted is None else wanted) and column.can_be_feature:
        return replace(column, role="feature")
    if usual:
        return replace(column, findings=())
    warn = wanted is None and column.content in _IDENTIFIERS
    why = column.content.value or N_("Ignored, since it was not chosen.")
    return replace(column, findings=(Finding(Message(why), column.name, warn),))


def _as_target(column: Column, kind: str | None) -> Column:
    two_numbers = kind is None and column.kind == "number" and column.values.nunique() == 2
    values = _as_categories(column.values) if two_numbers else column.values
    return replace(column, role="target", values=values)


def _guess_target(columns: list[Column]) -> str:
    """A column that is called so, or else the last one that describes the rows."""
    rows = len(columns[0].values)

    def could_be_target(column: Column) -> bool:
        # A constant last column is a failed export, and predicting another one would hide that.
        if column.content not in (Content.DATA, Content.CONSTANT, Content.ROW_NUMBER):
            return False
        if column.kind == "number":
            return bool(column.values.count() >= min(MIN_ROWS, rows / 2))
        return column.values.count() >= rows / 2 and not _REMARK_NAME.fullmatch(column.name)

    called_so = (it for it in columns if _TARGET_NAME.fullmatch(it.name) and could_be_target(it))
    return next(called_so, next(filter(could_be_target, reversed(columns)), columns[-1])).name
