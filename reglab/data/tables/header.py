"""Find the row of column names among the first rows of a grid."""

from dataclasses import dataclass

import numpy as np

from reglab.data.tables.grid import Grid, Indices, Mask, matches
from reglab.data.tables.limits import TableError
from reglab.data.tables.numerals import INFINITY, Floats, read_numerals
from reglab.language import N_

_HEAD_ROWS, _HEAD_COLUMNS = 200, 500


@dataclass(frozen=True)
class Head:
    header: int | None
    first_data_row: int
    numeric_columns: Indices
    """Some of the columns that hold numbers: enough to tell a row of data from one of words."""


def find_head(grid: Grid) -> Head:
    """Names show as words in the columns that hold numbers further down."""
    top = _Top(grid)
    if not top.numeric.any():
        return _head_of_text(top)
    first_plain = top.first_plain_row()
    candidates = [row for row in range(first_plain) if top.could_be_header(row)]
    header = max(candidates, key=top.likeness, default=None)
    if header is None:
        start = next((row for row in range(first_plain) if top.could_be_data(row)), first_plain)
    else:
        below = range(header + 1, first_plain)
        start = next((row for row in below if not top.holds_units(row)), first_plain)
    return Head(header, start, top.columns[top.numeric])


class _Top:
    """The first rows of a grid, each cell sorted into number, word or nothing."""

    def __init__(self, grid: Grid) -> None:
        rows = np.arange(min(len(grid.lines), _HEAD_ROWS))
        columns = np.flatnonzero(grid.filled[rows].any(axis=0))
        if len(columns) > _HEAD_COLUMNS:  # Labels and targets are at the ends of a wide table.
            columns = np.r_[columns[: _HEAD_COLUMNS // 2], columns[-_HEAD_COLUMNS // 2 :]]
        cells, shape = grid.block(rows, columns), (len(columns), len(rows))
        readings = read_numerals(cells)
        numbers = readings.numeric.reshape(shape).T
        words = ~numbers & ~(readings.missing | matches(cells, INFINITY)).reshape(shape).T
        self.columns = columns
        self.text = cells.to_numpy(zero_copy_only=False).reshape(shape).T
        self.after_gap = np.diff(grid.lines[rows], prepend=0) > 1

        # Titles and export details are narrower than the table.
        self.filled = (self.text != "").sum(axis=1)
        self.usual = int(np.quantile(self.filled, 0.9, method="higher"))
        self.wide = (self.filled > self.usual / 2) & (self.filled >= min(self.usual, 3))
        self.numeric = numbers[self.wide].sum(axis=0) >= np.maximum(words[self.wide].sum(axis=0), 1)

        values = np.where(np.isnan(readings.with_point), readings.with_comma, readings.with_point)
        self.values = values.reshape(shape).T[:, self.numeric]
        self.numbers = numbers[:, self.numeric].sum(axis=1)
        self.words = words[:, self.numeric].sum(axis=1)
        self.worded = self.words > self.numbers
        first = int(np.argmax(self.wide))
        self.worded[first] |= _counts_up(self.values[first], beside_words=self.words[first] > 0)

    def first_plain_row(self) -> int:
        """The first row that is data beyond doubt. The header, if any, is above it."""
        plain = self.wide & ~self.worded & (self.words == 0) & (self.numbers > 0)
        # Export details such as "Rows: 14" can pass for data, but a gap and a header follow them.
        for row in np.flatnonzero(self.after_gap & (self.words == self.numeric.sum())).tolist():
            above = plain[:row]
            if above.sum() < min(4, plain[row:].sum()) and not self.recurs(row).any():
                above[:] = False
                break
        return int(np.argmax(plain)) if plain.any() else len(plain)

    def could_be_header(self, row: int) -> bool:
        narrow = self.usual > 2 and self.filled[row] <= self.usual / 2
        if narrow or not any(self.text[row, 1:]):
            return False
        if self.worded[row]:
            return True
        return bool(self.words[row]) and not self._resembles_rows_below(row)

    def likeness(self, row: int) -> tuple[bool, int, int]:
        # The corner is often blank, and a row of group names repeats itself or has gaps.
        distinct_names = len(set(self.text[row, 1:]) - {""})
        return self.worded[row], distinct_names, int(self.after_gap[: row + 1].sum())

    def could_be_data(self, row: int) -> bool:
        return bool(self.numbers[row] and (self.wide[row] or not self.words[row]))

    def holds_units(self, row: int) -> bool:
        if self.numbers[row] and self.numeric.sum() <= 2:
            return False
        dashes = not self.numbers[row] and "-" in self.text[row, self.numeric]  # for "no unit"
        return bool(self.worded[row] or dashes) and not self.recurs(row)[~self.numeric].any()

    def recurs(self, row: int) -> Mask:
        """Which of the row's cells come again below, as data does and names do not."""
        again = (self.text[row + 1 :] == self.text[row]).any(axis=0)
        return np.asarray(again & (self.text[row] != ""))

    def _resembles_rows_below(self, row: int) -> bool:
        """Tells a first row with one bad cell from names that are partly numbers."""
        below, own = self.values[row + 1 :], self.values[row]
        within = (below <= own).any(axis=0) & (below >= own).any(axis=0)
        return bool(self.numbers[row] > self.words[row] and within.sum() > self.numbers[row] / 2)


def _counts_up(values: Floats, beside_words: bool) -> bool:
    """Whether numbers are names: years, wavelengths, or 0, 1, 2 as pandas writes them."""
    values = values[np.isfinite(values)]
    steps = np.diff(values)
    if not len(steps) or not ((steps > 0).all() or (steps < 0).all()):
        return False
    years = bool(((values >= 1900) & (values <= 2100) & (values % 1 == 0)).all())
    if (steps == 1).all() and values[0] % 1 == 0:
        return years or beside_words or len(values) >= (3 if values[0] == 0 else 5)
    return len(values) >= 3 if years else len(values) >= 6 and np.allclose(steps, steps[0])


def _head_of_text(top: _Top) -> Head:
    """With no numbers to go by, names are what does not come again further down."""
    first = int(np.argmax(top.wide))
    if top.wide[first:].mean() < 0.5:
        raise TableError(N_("This file reads as text, not as a table: its lines have no columns."))
    no_columns = top.columns[:0]
    if top.recurs(first).all():
        return Head(None, first, no_columns)
    return Head(first, first + 1, no_columns)
