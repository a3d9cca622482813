"""Which rows and columns of a grid are the table, and what the columns are called."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from reglab.data.tables.delimited import SPACES, WIDE_GAPS
from reglab.data.tables.grid import Grid, Indices
from reglab.data.tables.header import find_head
from reglab.data.tables.limits import TableError
from reglab.data.tables.numerals import read_numerals
from reglab.data.tables.rows import LeftOut, data_rows
from reglab.data.tables.wording import Finding, Message, named, quoted
from reglab.language import N_

_UNNAMED = re.compile(r"|Unnamed: \d+")


@dataclass(frozen=True)
class Layout:
    rows: Indices
    columns: Indices
    names: list[str]
    left_out: tuple[LeftOut, ...]


def find_layout(grid: Grid, keep_lines: Collection[int], findings: list[Finding]) -> Layout:
    def note(template: str, **fields: object) -> None:
        findings.append(Finding(Message(template, **fields)))

    head = find_head(grid)
    rows, left_out = data_rows(grid, head, keep_lines, findings)
    if head.header is None:
        labels = [""] * len(grid.columns)
        note(N_("There is no row of column names, so the columns are numbered."))
    else:
        labels = _aligned_labels(grid, head.header, rows)
        if read_numerals(grid.block(head.header, head.numeric_columns)).numeric.any():
            place = grid.place(head.header)
            note(N_("Took {place} as column names, numbers included."), place=place)
    if len(short := _short_rows(grid, rows, labels)):
        note(
            N_("Too few cells on {place}: the last ones count as missing."), place=grid.place(short)
        )

    columns = grid.columns[grid.filled[rows].any(axis=0) | np.array(list(map(bool, labels)))]
    unnamed_first = head.header is not None and _UNNAMED.fullmatch(labels[columns[0]])
    if unnamed_first and len(columns) > 2 and _holds_row_numbers(grid, rows, columns[0]):
        columns = columns[1:]
        note(N_("Left out the first column, which has no name and holds row numbers."))
    if len(columns) < 2:
        raise TableError(
            N_(
                "Only one column was found, and a table needs a target and at least one feature. "
                "Separate the columns with commas, semicolons or tabs."
            )
        )
    names, renamed = _unique_names([labels[column] for column in columns])
    if renamed and any(labels):
        note(N_("Columns with a repeated name or none are now {names}."), names=named(renamed))
    return Layout(rows, columns, names, left_out)


def _aligned_labels(grid: Grid, header: int, rows: Indices) -> list[str]:
    labels = grid.row(header, grid.columns)
    width = grid.widths[header]
    # R writes no name, not even an empty one, above its row names.
    if (grid.widths[rows] == width + 1).all() and grid.filled[rows, width].any():
        first = grid.block(rows, 0)
        distinct_words = len(first.unique()) == len(rows) and not read_numerals(first).numeric.any()
        if distinct_words or _holds_row_numbers(grid, rows, 0):
            return ["", *labels[:-1]]
    if width < len(labels):
        for row in rows[grid.filled[rows, width:].any(axis=1)]:
            _refuse_width(grid, row, width)
    return labels


def _holds_row_numbers(grid: Grid, rows: Indices, column: int) -> bool:
    values = read_numerals(grid.block(rows, column)).with_point
    distinct = len(np.unique(values)) == len(values)
    # Rows may have been sorted or filtered since they were numbered.
    near_zero = values.min() <= 1 or (np.diff(values) > 0).all()
    return bool(distinct and near_zero and (values % 1 == 0).all() and values.min() >= 0)


def _short_rows(grid: Grid, rows: Indices, labels: list[str]) -> Indices:
    """Refuses a row that is too long, or whose cells cannot be matched with columns."""
    widths = grid.widths[rows]
    usual = int(np.bincount(widths).argmax())
    named_width = max((column + 1 for column, label in enumerate(labels) if label), default=0)
    expected = max(usual, named_width)
    for row in rows[grid.filled[rows, expected:].any(axis=1)]:
        _refuse_width(grid, row, expected)
    short = rows[widths < (named_width or usual)]
    if len(short) and grid.separator in (SPACES, WIDE_GAPS):  # Any of the cells may be the gap.
        _refuse_width(grid, short[0], expected)
    return np.asarray(short)


def _refuse_width(grid: Grid, row: int, expected: int) -> None:
    cells = grid.row(row, np.arange(grid.widths[row]))
    raise TableError(
        N_(
            "There are {count} cells on {place} ({start}) but {columns} columns. Write NA for a "
            "missing value, and put quotation marks round text that has spaces."
        )
        if grid.separator in (SPACES, WIDE_GAPS)
        else N_(
            "There are {count} cells on {place} ({start}) but {columns} columns. Name every "
            "column, and put quotation marks round a value with a “{separator}”."
        ),
        count=len(cells),
        place=grid.place(row),
        start=quoted((grid.separator or " ").join(cells)),
        columns=expected,
        separator=grid.separator,
    )


def _unique_names(labels: list[str]) -> tuple[list[str], list[str]]:
    """All the names, and those of them that are new."""
    labels = [" ".join(label.split()) for label in labels]
    taken, names, renamed = set(labels), [], []
    copies: dict[str, int] = {}
    for position, label in enumerate(labels, 1):
        name = base = label or f"column {position}"
        if not label or label in copies:
            while name in taken:
                copies[base] = copies.get(base, 1) + 1
                name = f"{base} ({copies[base]})"
            renamed.append(name)
        copies.setdefault(base, 1)
        taken.add(name)
        names.append(name)
    return names, renamed
