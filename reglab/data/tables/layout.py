"""Which rows and columns of a grid are the table, and what the columns are called."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from reglab.data.tables.delimited import SPACES, WIDE_GAPS
from reglab.data.tables.grid import Grid, Indices, Mask, mask, matches
from reglab.data.tables.header import Head, find_head
from reglab.data.tables.limits import TableError, check_shape
from reglab.data.tables.numerals import read_numerals
from reglab.data.tables.summary_rows import summary_rows
from reglab.data.tables.wording import named, quoted

_RULE = r"[-=:+]{3,}"
_UNNAMED = re.compile(r"|Unnamed: \d+")


@dataclass(frozen=True)
class Layout:
    rows: Indices
    columns: Indices
    names: list[str]


def find_layout(grid: Grid, notes: list[str]) -> Layout:
    head = find_head(grid)
    rows = _data_rows(grid, head, notes)
    if head.header is None:
        labels = [""] * len(grid.columns)
        notes.append("There is no row of column names, so the columns are numbered.")
    else:
        labels = _aligned_labels(grid, head.header, rows)
    _check_widths(grid, rows, labels, notes)

    columns = grid.columns[grid.filled[rows].any(axis=0) | np.array(list(map(bool, labels)))]
    unnamed_first = head.header is not None and _UNNAMED.fullmatch(labels[columns[0]])
    if unnamed_first and len(columns) > 2 and _holds_row_numbers(grid, rows, columns[0]):
        columns = columns[1:]
        notes.append("Left out the first column, which has no name and holds row numbers.")
    if len(columns) < 2:
        raise TableError(
            "Only one column was found, and a table needs a target and at least one feature. "
            "Separate the columns with commas, semicolons or tabs."
        )
    check_shape(len(rows), len(columns))
    return Layout(rows, columns, _unique_names([labels[column] for column in columns], notes))


def _data_rows(grid: Grid, head: Head, notes: list[str]) -> Indices:
    def leave_out(rows: Indices, what: str) -> None:
        if len(rows):
            first = grid.first_cells(rows[:1])[0]
            notes.append(f"Left out {grid.place(rows)} ({quoted(first)}): {what}.")

    top = head.first_data_row if head.header is None else head.header
    leave_out(np.arange(top), "above the table")
    leave_out(np.arange(top + 1, head.first_data_row), "units or a second row of names")
    if head.header is not None and len(head.numeric_columns):
        names = read_numerals(grid.block(head.header, head.numeric_columns))
        if names.numeric.any():
            notes.append(f"Took {grid.place(head.header)} as column names, numbers included.")

    rows = np.arange(head.first_data_row, len(grid.lines))
    for find, what in (
        (_remarks, "not data"),
        (_repeated_headers, "the column names again"),
        (summary_rows, "totals or averages"),
    ):
        if len(rows):
            found = find(grid, head, rows)
            leave_out(rows[found], what)
            rows = rows[~found]
    if not len(rows):
        raise TableError("There are no rows of data below the first row.")
    _refuse_second_table(grid, head, rows)
    return rows


def _remarks(grid: Grid, head: Head, rows: Indices) -> Mask:
    """Ruled lines and comments anywhere, and footnotes below the table."""
    counts = grid.filled[rows].sum(axis=1)
    first = grid.first_cells(rows)
    alone = (counts == 1) & ~read_numerals(first).numeric & (counts.max() > 1)
    footnotes = np.logical_and.accumulate(alone[::-1])[::-1]
    ruled = matches(first, _RULE)
    for index in np.flatnonzero(ruled):
        ruled[index] = matches(grid.block(rows[index], grid.columns), f"|{_RULE}").all()
    return np.asarray(footnotes | ruled | (alone & matches(first, "#.*")))


def _repeated_headers(grid: Grid, head: Head, rows: Indices) -> Mask:
    """Files that were joined end to end keep each one's names."""
    same = np.full(len(rows), head.header is not None)
    for column in grid.columns:
        if head.header is None or not same.any():
            break
        name = grid.block(head.header, column)[0]
        same[same] = mask(pc.equal(grid.block(rows[same], column), name))
    return same


def _refuse_second_table(grid: Grid, head: Head, rows: Indices) -> None:
    after_gap = rows[1:][np.diff(grid.lines[rows]) > 1][:100]
    if len(head.numeric_columns) < 2 or not len(after_gap):
        return
    cells = read_numerals(grid.block(after_gap, head.numeric_columns))
    numbers = cells.numeric.reshape(-1, len(after_gap)).sum(axis=0)
    words = (~cells.numeric & ~cells.missing).reshape(-1, len(after_gap)).sum(axis=0)
    for row in after_gap[(numbers == 0) & (words > 1) & (after_gap < rows[-1])]:
        raise TableError(
            f"A second table seems to begin at {grid.place(row)}. Keep one table in the file."
        )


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


def _check_widths(grid: Grid, rows: Indices, labels: list[str], notes: list[str]) -> None:
    widths = grid.widths[rows]
    usual = int(np.bincount(widths).argmax())
    named_width = max((column + 1 for column, label in enumerate(labels) if label), default=0)
    expected = max(usual, named_width)
    for row in rows[grid.filled[rows, expected:].any(axis=1)]:
        _refuse_width(grid, row, expected)
    short = rows[widths < (named_width or usual)]
    if len(short) and grid.separator in (SPACES, WIDE_GAPS):  # Any of the cells may be the gap.
        _refuse_width(grid, short[0], expected)
    if len(short):
        notes.append(f"Too few cells on {grid.place(short)}: the last ones count as missing.")


def _refuse_width(grid: Grid, row: int, expected: int) -> None:
    cells = grid.row(row, np.arange(grid.widths[row]))
    fix = (
        "Write NA for a missing value and put quotation marks round text that has spaces"
        if grid.separator in (SPACES, WIDE_GAPS)
        else f"Name every column, and put quotation marks round a value with a “{grid.separator}”"
    )
    raise TableError(
        f"There are {len(cells)} cells on {grid.place(row)} "
        f"({quoted((grid.separator or ' ').join(cells))}) but {expected} columns. {fix}."
    )


def _unique_names(labels: list[str], notes: list[str]) -> list[str]:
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
    if renamed and any(labels):
        notes.append(f"Columns with a repeated name or none are now {named(renamed)}.")
    return names
