"""From a file to a data frame, with an account of what was done to it."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow as pa

from reglab.data.tables.columns import read_columns
from reglab.data.tables.delimited import encoding_of, read_delimited
from reglab.data.tables.grid import Indices
from reglab.data.tables.layout import find_layout
from reglab.data.tables.limits import FULL_LIMITS, MAX_BYTES, Limits, TableError
from reglab.data.tables.rows import LeftOut
from reglab.data.tables.wording import Finding, Message, as_notes, quoted
from reglab.data.tables.workbook import is_workbook, read_sheet
from reglab.language import N_


@dataclass(frozen=True, eq=False, repr=False)  # No repr, so that a log cannot show the contents.
class Table:
    name: str
    frame: pd.DataFrame
    """Each column is float64 or text, with NaN where a value is missing."""
    lines: Indices
    """For each row of the frame, its line in the file or its row in the sheet, from 1."""
    strays: Mapping[str, pd.Series]
    """The text of cells that stand among numbers and are none, by column and row of the frame."""
    left_out: tuple[LeftOut, ...]
    kept_lines: frozenset[int]
    findings: tuple[Finding, ...]
    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None
    limits: Limits

    @property
    def notes(self) -> tuple[str, ...]:
        return as_notes(self.findings)


def load_table(
    data: bytes,
    name: str,
    sheet: str | int | None = None,
    encoding: str | None = None,
    keep_lines: Collection[int] = (),
    limits: Limits = FULL_LIMITS,
) -> Table:
    """Read CSV, TSV, text or xlsx. The content tells which, since names often mislead.

    `keep_lines` are data, even if they look like totals or remarks.
    """
    limits.check_bytes(len(data))
    if not data:
        raise TableError(N_("The file is empty."))
    findings: list[Finding] = []
    if is_workbook(data):
        grid, sheet, sheets = read_sheet(data, sheet, limits)
        encoding = None
        if len(sheets) > 1:
            which = N_("Read the sheet {sheet}, one of {count}.")
            findings.append(Finding(Message(which, sheet=quoted(sheet), count=len(sheets))))
    else:
        if not encoding:
            encoding = encoding_of(data)
            if is_guess(encoding):
                guess = N_("Read the text as {encoding}. If it looks wrong, name its encoding.")
                findings.append(Finding(Message(guess, encoding=encoding)))
        grid, sheet, sheets = read_delimited(data, encoding, limits), None, ()
    layout = find_layout(grid, keep_lines, findings)
    limits.check_shape(len(layout.rows), len(layout.columns))
    frame, strays = read_columns(grid, layout, findings)
    lines = grid.lines[layout.rows]
    # Arrow keeps freed memory for itself, and the fits that follow need it.
    del grid
    pa.default_memory_pool().release_unused()
    return Table(
        name=name,
        frame=frame,
        lines=lines,
        strays=strays,
        left_out=layout.left_out,
        kept_lines=frozenset(keep_lines),
        findings=tuple(findings),
        sheets=sheets,
        sheet=sheet,
        encoding=encoding,
        limits=limits,
    )


def is_guess(encoding: str) -> bool:
    """Bytes are not valid Unicode by chance, but they fit many older encodings."""
    return not encoding.startswith(("ascii", "utf"))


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
