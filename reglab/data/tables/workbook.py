"""From a sheet of an Excel workbook to a grid."""

import io
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from reglab.data.tables.grid import Grid, collect
from reglab.data.tables.limits import FULL_LIMITS, Limits, TableError
from reglab.data.tables.wording import named, quoted
from reglab.data.tables.workbook_size import TEXT_ALLOWANCE, WorkbookSize
from reglab.language import N_

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A sheet with fewer rows is more likely a cover or a list of notes than the data.
_ROWS_OF_A_TABLE = 10
_BAD_ARCHIVE = (BadZipFile, EOFError, RuntimeError, zlib.error)
_BAD_CONTENT = (CalamineError, ExpatError, LookupError, ParseError, ValueError)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def sheet_names(data: bytes, limits: Limits = FULL_LIMITS) -> tuple[str, ...]:
    """The sheets to choose from, hidden ones last. Empty unless the file is a workbook."""
    if not is_workbook(data):
        return ()
    with _opened(data, limits) as (book, _):
        return _worksheets(book)


def read_sheet(
    data: bytes, sheet: str | int | None, limits: Limits
) -> tuple[Grid, str, tuple[str, ...]]:
    """The grid, the name of its sheet, and the names of all sheets."""
    with _opened(data, limits) as (book, size):
        names = _worksheets(book)
        name, (height, width) = _choose(names, sheet, size)
        stored = np.zeros((height + 1, width), dtype=bool)

        def rows() -> Iterator[tuple[int, list[str]]]:
            text_bytes = 0
            for line, cells in _rows(book.get_sheet_by_name(name, load_merged_cells=True)):
                stored[line, : len(cells)] = [type(cell) is float for cell in cells]
                texts = [_text(cell) for cell in cells]
                text_bytes += len("".join(texts).encode())
                limits.check_unpacked(text_bytes, TEXT_ALLOWANCE)
                yield line, texts

        grid = collect(rows(), None, limits)
    return replace(grid, stored_numbers=stored), name, names


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, Sequence[object]]]:
    """Each row's number and its cells from column A. A merged cell counts in each of its rows."""
    if sheet.end is None:
        return
    merges = defaultdict(list)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        merges[top].append((column, bottom))
    width = sheet.end[1] + 1
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    running: list[tuple[int, int, object]] = []
    for index, row in enumerate(rows):
        cells: list[object] = [*[""] * (width - len(row)), *row]
        running = [merge for merge in running if merge[1] >= index]
        for column, _, value in running:
            cells[column] = value
        running += [(it, bottom, cells[it]) for it, bottom in merges.get(index, ()) if it < width]
        yield index + 1, cells


@contextmanager
def _opened(data: bytes, limits: Limits) -> Iterator[tuple[CalamineWorkbook, WorkbookSize]]:
    limits.check_bytes(len(data))
    if data.startswith(_OLD_OFFICE):
        raise TableError(
            N_(
                "This is an old Office file (.xls) or one with a password. "
                "Save it as .xlsx without a password, or as CSV."
            )
        )
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            size = WorkbookSize(archive, limits)
            with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
                yield book, size
    except TableError:
        raise
    except (*_BAD_ARCHIVE, *_BAD_CONTENT):
        raise TableError(
            N_(
                "This file is not an Excel workbook (.xlsx), or it is damaged. "
                "Save the table again as .xlsx or CSV."
            )
        ) from None


def _worksheets(book: CalamineWorkbook) -> tuple[str, ...]:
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
            raise TableError(
                N_("There is no sheet {sheet}, only {sheets}."),
                sheet=quoted(wanted),
                sheets=named(names),
            )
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
