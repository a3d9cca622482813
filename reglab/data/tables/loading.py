"""From a file to a data frame, with an account of what was done to it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow as pa

from reglab.data.tables.columns import read_columns
from reglab.data.tables.delimited import encoding_of, read_delimited
from reglab.data.tables.grid import Indices
from reglab.data.tables.layout import find_layout
from reglab.data.tables.limits import MAX_BYTES, TableError, check_bytes
from reglab.data.tables.wording import quoted
from reglab.data.tables.workbook import is_workbook, read_sheet


@dataclass(frozen=True, eq=False, repr=False)  # No repr, so that a log cannot show the contents.
class Table:
    name: str
    frame: pd.DataFrame
    """Each column is float64 or text, with NaN where a value is missing."""
    lines: Indices
    """For each row of the frame, its line in the file or its row in the sheet, from 1."""
    notes: tuple[str, ...]
    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None


def load_table(
    data: bytes, name: str, sheet: str | int | None = None, encoding: str | None = None
) -> Table:
    """Read CSV, TSV, text or xlsx. The content tells which, since names often mislead."""
    check_bytes(len(data))
    if not data:
        raise TableError("The file is empty.")
    notes: list[str] = []
    if is_workbook(data):
        grid, sheet, sheets = read_sheet(data, sheet)
        encoding = None
        if len(sheets) > 1:
            notes.append(f"Read the sheet {quoted(sheet)}, one of {len(sheets)}.")
    else:
        if not encoding:
            encoding = encoding_of(data)
            if not encoding.startswith(("ascii", "utf")):
                notes.append(f"Read the text as {encoding}. If it looks wrong, name its encoding.")
        grid, sheet, sheets = read_delimited(data, encoding), None, ()
    layout = find_layout(grid, notes)
    frame = read_columns(grid, layout, notes)
    lines = grid.lines[layout.rows]
    # Arrow keeps freed memory for itself, and the fits that follow need it.
    del grid
    pa.default_memory_pool().release_unused()
    return Table(name, frame, lines, tuple(notes), sheets, sheet, encoding)


def read_table(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, text or xlsx file as people save them.

    `frame.attrs["notes"]` says what was left out or interpreted. A file that is ambiguous, too
    large or not a table raises `TableError`, a `ValueError`.
    """
    content: bytes | str
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    else:
        content = source.read(MAX_BYTES + 1)
    if isinstance(content, str):
        content, encoding = content.encode(), "utf_8"
    table = load_table(content, "table", sheet, encoding)
    table.frame.attrs["notes"] = table.notes
    return table.frame
