"""Measure a workbook without loading it.

Calamine makes a dense array from the first cell to the last and copies a shared string into every
cell that uses it, so a file of a few kilobytes can ask for more memory than the server has.
"""

import re

from reglab.data.tables.limits import MAX_ROWS, TableError, check_cells, check_extent, check_text
from reglab.data.tables.workbook_parts import WorkbookParts

# Cells that only carry formatting close themselves, and calamine skips them.
_CELL = re.compile(rb"""<c\b(?:[^>]*?\sr\s*=\s*["']([A-Za-z]+\d+))?[^>]*+(?<!/)>(?!</)""")
_ANY_CELL = re.compile(rb"<c\b")
_STRING_USE = re.compile(rb"""t=["']s["'][^>]*>\s*<v>(\d+)""")
_STRING_END = re.compile(rb"</si>|<si/>")
_TAG = re.compile(rb"<[\w/][^>]*>")
_STRING_OVERHEAD = 32  # bytes that calamine needs for even an empty string
_DIGITS = b"0123456789"
_LETTERS = bytes(range(ord("A"), ord("z") + 1))


class WorkbookSize:
    def __init__(self, parts: WorkbookParts) -> None:
        self._parts = parts
        self._string_sizes: list[int] = []
        for xml in parts.shared_strings():
            texts = _TAG.sub(b"", _STRING_END.sub(b"\0", xml))
            self._string_sizes += map(len, texts.split(b"\0")[:-1])
            check_text(_STRING_OVERHEAD * len(self._string_sizes))

    def extent(self, sheet: str) -> tuple[int, int]:
        """The last row and column in use. Raises as soon as they are past the limits."""
        self._count_values(sheet)
        rows = columns = cell_count = text_bytes = 0
        for xml, last_row in self._parts.rows(sheet):
            cells = _CELL.findall(xml)
            addresses = b" ".join(cells)
            numbers = set(addresses.translate(None, _LETTERS).split())
            letters = set(addresses.translate(None, _DIGITS).split())
            rows = max([rows, *map(int, numbers)])
            columns = max([columns, *map(_column_number, letters)])
            if b"" in cells:  # Addresses are optional: such a cell follows the one before.
                rows = max(rows, last_row)
                columns = max(columns, *(len(_ANY_CELL.findall(r)) for r in xml.split(b"<row")))
            cell_count += len(cells)
            _check_reach(rows, columns, cell_count)
            if self._string_sizes:
                text_bytes += sum(self._string_sizes[int(n)] for n in _STRING_USE.findall(xml))
                check_text(text_bytes)
        return rows, columns

    def _count_values(self, sheet: str) -> None:
        """Refuses most sheets that are too large, in a fifth of the time that measuring takes."""
        count = -2 * MAX_ROWS  # for the target, the header and titles
        for xml, _ in self._parts.rows(sheet):
            count += xml.count(b"</v>") + xml.count(b"</is>")
            check_cells(count)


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
