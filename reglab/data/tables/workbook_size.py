"""Measure a workbook without loading it.

Calamine makes a dense array from the first cell to the last and copies a shared string into every
cell that uses it, so a file of a few kilobytes can ask for more memory than the server has.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

from reglab.data.tables.limits import MAX_BYTES, MAX_SHEET_CELLS, TableError, check_extent

_MOST_SHEET_BYTES = 6 * MAX_BYTES
_MOST_INDEX_BYTES = 2**21
# Measured: what calamine needs for a cell while it loads a sheet.
_CELL_BYTES = 72
_MOST_MEMORY = int(1.03 * MAX_SHEET_CELLS * _CELL_BYTES)  # with room for a target and a header
_CHUNK_BYTES = 2**19

_OPEN = rb"<(?:\w+:)?"
# Cells that only carry formatting close themselves, and calamine skips them.
_CELL = re.compile(_OPEN + rb"""c(?:\s(?:[^>]*?\br=["']([A-Za-z]+)(\d+))?[^>]*)?(?<!/)>(?!</)""")
_ROW = re.compile(_OPEN + rb"""row\b(?:[^>]*?\br=["'](\d+))?""")
_ANY_CELL = re.compile(_OPEN + rb"c[\s/>]")
_STRING_USE = re.compile(rb"""t=["']s["'][^>]*>\s*""" + _OPEN + rb"v>(\d+)")
_STRING_END = re.compile(rb"</(?:\w+:)?si>|" + _OPEN + rb"si/>")
_TOO_LARGE = "The workbook unpacks to more than there is memory for. Save the sheet as CSV."


class WorkbookSize:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = self._sheet_parts()
        self._string_sizes: list[int] = []
        for name in archive.namelist():
            if name.lower().endswith("styles.xml"):
                self._require_at_most(name, MAX_BYTES)
            elif name.lower().endswith("sharedstrings.xml"):
                self._require_at_most(name, MAX_BYTES)
                for chunk in self._chunks(name, b"si>"):
                    self._string_sizes += map(len, _STRING_END.split(chunk)[:-1])

    def extent(self, sheet: str) -> tuple[int, int]:
        """The last row and column in use. Raises as soon as they are past the limits."""
        part = self._parts[sheet]
        self._require_at_most(part, _MOST_SHEET_BYTES)
        rows = columns = cell_count = text_bytes = 0
        for chunk in self._chunks(part, b"row>"):
            cells = _CELL.findall(chunk)
            letters = {letter for letter, _ in cells}
            numbers = {number for _, number in cells}
            if b"" in letters:  # Addresses are optional: such a cell follows the one before.
                pieces = _ROW.split(chunk)
                rows += len(pieces) // 2
                numbers.update(pieces[1::2])
                columns = max(columns, *(len(_ANY_CELL.findall(row)) for row in pieces[::2]))
            rows = max([rows, *(int(number) for number in numbers if number)])
            columns = max([columns, *map(_column_number, letters)])
            cell_count += len(cells)
            _check_reach(rows, columns, cell_count)
            text_bytes += self._text_bytes(chunk, len(cells))
            if text_bytes > 2 * MAX_BYTES or cell_count * _CELL_BYTES + text_bytes > _MOST_MEMORY:
                raise TableError(_TOO_LARGE)
        return rows, columns

    def _text_bytes(self, chunk: bytes, cell_count: int) -> int:
        shared = sum(self._string_sizes[int(use)] + 16 for use in _STRING_USE.findall(chunk))
        if b"is>" not in chunk and b'"str"' not in chunk:
            return shared
        # Text in the cells themselves is at most what the shortest markup leaves over.
        return shared + max(len(chunk) - 25 * cell_count, 0)

    def _sheet_parts(self) -> dict[str, str]:
        targets = {
            link.get("Id"): str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/")
            for link in self._index("xl/_rels/workbook.xml.rels")
        }
        return {
            sheet.get("name", ""): targets[value]
            for sheet in self._index("xl/workbook.xml").iterfind(".//{*}sheet")
            for key, value in sheet.attrib.items()
            if key.endswith("}id") and value in targets
        }

    def _index(self, part: str) -> ElementTree.Element:
        self._require_at_most(part, _MOST_INDEX_BYTES)
        return ElementTree.fromstring(self._archive.read(part))

    def _require_at_most(self, part: str, size: int) -> None:
        if self._archive.getinfo(part).file_size > size:
            raise TableError(_TOO_LARGE)

    def _chunks(self, part: str, boundary: bytes) -> Iterator[bytes]:
        """The part's XML in pieces that end at a boundary, so that no tag is cut in two."""
        rest = b""
        with self._archive.open(part) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                whole, end, rest = (rest + chunk).rpartition(boundary)
                if len(rest) > 8 * _CHUNK_BYTES:
                    raise TableError(_TOO_LARGE)
                yield whole + end
        yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-5:-1]))


def _check_reach(rows: int, columns: int, cell_count: int) -> None:
    try:
        check_extent(rows, columns)
    except TableError:
        if cell_count > rows * columns / 4:
            raise
        raise TableError(
            f"The sheet reaches to row {rows:,} and column {columns:,} but is mostly empty. "
            "Delete the cells that lie far from the table, or copy the table to a new sheet."
        ) from None
