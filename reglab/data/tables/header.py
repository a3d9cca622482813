"""Find the row of column names among the first rows of a grid."""

from dataclasses import dataclass

import numpy as np

from reglab.data.tables.grid import Grid, Indices, Mask
from reglab.data.tables.numerals import Floats, read_numerals

_HEAD_ROWS, _HEAD_COLUMNS = 200, 500


@dataclass(frozen=True)
class Head:
    header: int | None
    first_data_row: int
    numeric_columns: Indices
    """Some of the columns that hold numbers: enough to tell a row of data from one of words."""


def find_head(grid: Grid) -> Head:
    rows = np.arange(min(len(grid.lines), _HEAD_ROWS))
    columns = np.flatnonzero(grid.filled[rows].any(axis=0))
    if len(columns) > _HEAD_COLUMNS:  # Names and targets are at the ends of a wide table.
        columns = np.r_[columns[: _HEAD_COLUMNS // 2], columns[-_HEAD_COLUMNS // 2 :]]
    readings = read_numerals(grid.block(rows, columns))
    shape = len(columns), len(rows)
    numbers = readings.numeric.reshape(shape).T
    words = ~numbers & ~readings.missing.reshape(shape).T
    filled = grid.filled[np.ix_(rows, columns)].sum(axis=1)

    # Titles and export details are narrower than the table.
    usual = int(np.quantile(filled, 0.9, method="lower"))
    wide = (filled > usual / 2) & (filled >= min(usual, 3))
    numeric = numbers[wide].sum(axis=0) >= np.maximum(words[wide].sum(axis=0), 1)
    if not numeric.any():
        return _head_of_text(grid, rows[wide], columns)

    number_count, word_count = numbers[:, numeric].sum(axis=1), words[:, numeric].sum(axis=1)
    worded = word_count > number_count
    first_wide = int(np.argmax(wide))
    worded[first_wide] |= _counts_up(readings.with_point.reshape(shape)[numeric, first_wide])
    plain = wide & ~worded & (word_count == 0) & (number_count > 0)
    plain[: _end_of_preamble(grid, word_count == numeric.sum(), plain)] = False
    first_plain = int(np.argmax(plain)) if plain.any() else len(rows)

    above = rows[:first_plain]
    candidates = above[(filled[above] >= usual / 2) & (worded[above] | (word_count[above] > 0))]
    paragraph = np.cumsum(np.diff(grid.lines[rows], prepend=0) > 1)

    def likeness(row: int) -> tuple[bool, int, int]:
        # The corner is often blank, and a row of group names repeats itself or has gaps.
        return worded[row], len(set(grid.row(row, columns[1:])) - {""}), paragraph[row]

    header = max(map(int, candidates), key=likeness, default=None)
    if header is None or likeness(header)[1] == 0:
        has_data = (number_count > 0) & (word_count == 0)
        return Head(None, min(int(np.argmax(has_data)), first_plain), columns[numeric])
    start = header + 1
    while start < first_plain and _holds_units(word_count[start], number_count[start], numeric):
        start += 1
    return Head(header, start, columns[numeric])


def _holds_units(word_count: int, number_count: int, numeric: Mask) -> bool:
    return word_count > number_count and (number_count == 0 or numeric.sum() > 2)


def _end_of_preamble(grid: Grid, all_words: Mask, plain: Mask) -> int:
    """Export details such as "Rows: 14" can pass for data, but a gap and a header follow them."""
    after_gap = np.diff(grid.lines[: len(plain)], prepend=0) > 1
    for row in np.flatnonzero(after_gap & all_words):
        if plain[:row].sum() < min(4, plain[row:].sum()) and not plain[:row].all():
            return int(row)
    return 0


def _counts_up(values: Floats) -> bool:
    """Whether numbers are names: years, question numbers, or 0, 1, 2 as pandas writes them."""
    values = values[np.isfinite(values)]
    if len(values) < 2 or values[0] % 1 or (np.diff(values) != 1).any():
        return False
    return bool(len(values) >= (2 if 1900 <= values[0] <= 2100 else 3 if values[0] == 0 else 5))


def _head_of_text(grid: Grid, wide_rows: Indices, columns: Indices) -> Head:
    """With no numbers to go by, names are what does not come again further down."""
    no_columns = columns[:0]
    first = int(wide_rows[0]) if len(wide_rows) else 0
    cells = grid.block(np.arange(first, min(len(grid.lines), _HEAD_ROWS)), columns)
    table = cells.to_numpy(zero_copy_only=False).reshape(len(columns), -1)
    recurring = (table[:, 1:] == table[:, :1]).any(axis=1)
    if recurring.all():
        return Head(None, first, no_columns)
    return Head(first, first + 1, no_columns)
