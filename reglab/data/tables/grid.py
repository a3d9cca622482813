"""A file's cells as text, before anything is known about its header or its columns."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from reglab.data.tables.limits import Limits, TableError
from reglab.data.tables.wording import Listed, Message
from reglab.language import N_

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

# Python strings take six times the room of Arrow's, so only this many exist at a time.
BATCH_CELLS = 100_000
_PADDING = " \t\r\n\0\u00a0\u2007\u2009\u200b\u202f\u3000\ufeff"


@dataclass(frozen=True)
class Grid:
    cells: pa.Array
    """Row after row, trimmed, and one empty cell at the end that stands for any absent one."""
    starts: Indices
    widths: Indices
    lines: Indices
    """Where each row is in the file, from 1. Blank rows are not kept."""
    filled: Mask
    separator: str | None = None
    """None for a sheet."""
    stored_numbers: Mask | None = None
    """The cells that a sheet holds as numbers, by line and column."""

    @property
    def columns(self) -> Indices:
        return np.arange(self.filled.shape[1])

    def block(self, rows: ArrayLike, columns: ArrayLike) -> pa.Array:
        """The cells of these rows, column after column."""
        row, column = np.atleast_1d(rows), np.atleast_1d(columns)[:, None]
        positions = np.where(column < self.widths[row], self.starts[row] + column, -1)
        return self.cells.take(positions.ravel() % len(self.cells))

    def row(self, row: int, columns: Indices) -> list[str]:
        return list(self.block(row, columns).to_pylist())

    def first_cells(self, rows: Indices) -> pa.Array:
        """Each row's first cell that is not empty."""
        return self.cells.take(self.starts[rows] + self.filled[rows].argmax(axis=1))

    def place(self, rows: ArrayLike) -> Message:
        """Such as "lines 3 and 7", in the word that the user's editor or spreadsheet has."""
        lines = self.lines[np.atleast_1d(rows)].tolist()
        if self.separator is None:
            template = N_("rows {numbers}") if len(lines) > 1 else N_("row {numbers}")
        else:
            template = N_("lines {numbers}") if len(lines) > 1 else N_("line {numbers}")
        return Message(template, numbers=Listed(lines))


def collect(rows: Iterable[tuple[int, list[str]]], separator: str | None, limits: Limits) -> Grid:
    """Gather (line, cells) pairs, and stop as soon as there are too many."""
    batches, lines, widths = [], [], []
    pending: list[str] = []
    widest = 0
    for line, row in rows:
        if not "".join(row).strip(_PADDING):
            continue
        lines.append(line)
        widths.append(len(row))
        widest = max(widest, len(row))
        limits.check_extent(len(lines), widest)
        pending += row
        if len(pending) >= BATCH_CELLS:
            batches.append(_trimmed(pending))
            pending = []
    if not lines:
        raise TableError(N_("The file is empty.") if separator else N_("The sheet is empty."))
    cells = pa.concat_arrays([*batches, _trimmed([*pending, ""])])
    width = np.array(widths)
    filled = np.zeros((len(lines), widest), dtype=bool)
    filled[np.arange(widest) < width[:, None]] = mask(pc.not_equal(cells, ""))[:-1]
    return Grid(cells, np.cumsum(width) - width, width, np.array(lines), filled, separator)


def mask(flags: pa.Array) -> Mask:
    return np.array(flags.fill_null(False), dtype=bool)


def matches(cells: pa.Array, pattern: str) -> Mask:
    """Which cells are, from start to end and in any letter case, of this form."""
    if not len(cells):  # Arrow would compile the pattern all the same.
        return np.zeros(0, dtype=bool)
    return mask(pc.match_substring_regex(cells, f"(?i)^(?:{pattern})$"))


def _trimmed(cells: list[str]) -> pa.Array:
    return pc.utf8_trim(pa.array(cells, pa.string()), _PADDING)
