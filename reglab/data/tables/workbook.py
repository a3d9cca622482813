"""From a sheet of an Excel workbook to a grid."""

import io
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from reglab.data.tables.grid import Grid, collect
from reglab.data.tables.limits import TableError, check_bytes, check_text
from reglab.data.tables.wording import named, quoted
from reglab.data.tables.workbook_parts import WorkbookParts
from reglab.data.tables.workbook_size import WorkbookSize

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A sheet with fewer rows is more likely a cover or a list of notes than the data.
_ROWS_OF_A_TABLE = 10
_DAMAGE = (BadZipFile, CalamineError, EOFError, LookupError, ParseError, RuntimeError, zlib.error)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def sheet_names(data: bytes) -> tuple[str, ...]:
    """The sheets to choose from, hidden ones last. Empty unless the file is a workbook."""
    if not is_workbook(data):
        return ()
    with _opened(data) as (_, _, names):
        return names


def read_sheet(data: bytes, sheet: str | int | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The grid, the name of its sheet, and the names of all sheets."""
    with _opened(data) as (parts, size, names):
        name, (height, width) = _choose(names, sheet, size)
        stored = np.zeros((height + 1, width), dtype=bool)

        def rows() -> Iterator[tuple[int, list[str]]]:
            text_bytes = 0
            for line, first, cells in _cells(parts, name):
                stored[line, first : first + len(cells)] = [type(cell) is float for cell in cells]
                texts = [""] * first + [_text(cell) for cell in cells]
                texts += [""] * (width - len(texts))
                text_bytes += len("".join(texts).encode())
                check_text(text_bytes)
                yield line, texts

        grid = collect(rows(), separator=None)
    return replace(grid, stored_numbers=stored), name, names


def _cells(parts: WorkbookParts, sheet: str) -> Iterator[tuple[int, int, Sequence[object]]]:
    """Each row's number, how many empty cells it starts with, and the rest of its cells."""
    line = 0
    for piece in parts.pieces(sheet):
        with CalamineWorkbook.from_filelike(piece) as book:
            content = book.get_sheet_by_name(sheet, load_merged_cells=False)
        if content.start:
            top, first = content.start
            if top < line:
                raise ValueError("rows are out of order")
            rows: Sequence[Sequence[object]] = content.to_python(preserve_errors=True)
            for line, cells in enumerate(rows, top + 1):
                yield line, first, cells


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[WorkbookParts, WorkbookSize, tuple[str, ...]]]:
    check_bytes(len(data))
    if data.startswith(_OLD_OFFICE):
        raise TableError(
            "This is an old Office file (.xls) or one with a password. "
            "Save it as .xlsx without a password, or as CSV."
        )
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            parts = WorkbookParts(archive)
            size = WorkbookSize(parts)
            yield parts, size, _worksheets(parts)
    except TableError:
        raise
    except (*_DAMAGE, ValueError):
        raise TableError(
            "This file is not an Excel workbook (.xlsx), or it is damaged. "
            "Save the table again as .xlsx or CSV."
        ) from None


def _worksheets(parts: WorkbookParts) -> tuple[str, ...]:
    with CalamineWorkbook.from_filelike(io.BytesIO(parts.without_sheets)) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def _choose(
    names: tuple[str, ...], wanted: str | int | None, size: WorkbookSize
) -> tuple[str, tuple[int, int]]:
    if isinstance(wanted, int) and 0 <= wanted < len(names):
        wanted = names[wanted]
    if wanted is not None:
        if wanted not in names:
            raise TableError(f"There is no sheet {quoted(wanted)}, only {named(names)}.")
        return str(wanted), size.extent(str(wanted))
    extents = {}
    for name in names:
        rows, columns = extents[name] = size.extent(name)
        if rows >= _ROWS_OF_A_TABLE and columns > 1:
            return name, (rows, columns)
    return max(extents.items(), key=lambda item: item[1][0] * (item[1][1] - 1))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, CellError):
        return cell.value
    return unicodedata.normalize("NFC", str(cell))
