"""Measure a workbook before it is loaded.

Calamine makes a dense array from the first cell to the last and copies a shared string into every
cell that uses it, so a file of a few kilobytes can ask for more memory than the computer has.
"""

from array import array
from functools import cache
from pathlib import PurePosixPath
from string import digits
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile, ZipInfo

from reglab.data.tables.limits import MAX_ROWS, Limits, TooLarge
from reglab.language import N_

# As multiples of the largest file. Text leaves room for 17 digits in every cell of a full sheet.
TEXT_ALLOWANCE, _XML_ALLOWANCE = 2, 10
_STRING_OVERHEAD = 32  # bytes that calamine needs for even an empty string
_INDEX_OVERHEAD = 25  # bytes in an element tree for each byte of XML


class WorkbookSize:
    def __init__(self, archive: ZipFile, limits: Limits) -> None:
        self._archive, self._limits = archive, limits
        # Calamine loads these as it opens the workbook.
        endings = (".rels", "workbook.xml", "styles.xml", "sharedstrings.xml")
        common = [part for part in archive.infolist() if part.filename.lower().endswith(endings)]
        limits.check_unpacked(sum(part.file_size for part in common), 1)
        self._string_sizes = array("q")
        for part in common:
            if part.filename.lower().endswith("sharedstrings.xml"):
                self._measure_strings(part)
        targets = {
            link.get("Id"): str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/")
            for link in self._index("xl/_rels/workbook.xml.rels")
        }
        self._sheet_parts = {
            sheet.get("name", ""): targets[value]
            for sheet in self._index("xl/workbook.xml").iterfind(".//{*}sheet")
            for key, value in sheet.attrib.items()
            if key.endswith("}id") and value in targets
        }

    def extent(self, sheet: str) -> tuple[int, int]:
        """The last row and column in use. Raises as soon as they are past the limits."""
        part = self._archive.getinfo(self._sheet_parts[sheet])
        self._limits.check_unpacked(part.file_size, _XML_ALLOWANCE)
        self._count_values(part)
        meter = _SheetMeter(self._string_sizes, self._limits)
        with self._archive.open(part) as xml:
            meter.parser.ParseFile(xml)
        meter.check()
        return meter.rows, meter.columns

    def _count_values(self, part: ZipInfo) -> None:
        """Refuses most sheets that are too large, in a tenth of the time that parsing takes."""
        count = -2 * MAX_ROWS  # for the target, the header and titles
        with self._archive.open(part) as xml:
            while chunk := xml.read(2**20):
                count += chunk.count(b"</v>") + chunk.count(b"</is>")
                self._limits.check_cells(count)

    def _index(self, part: str) -> ElementTree.Element:
        self._limits.check_unpacked(_INDEX_OVERHEAD * self._archive.getinfo(part).file_size, 1)
        return ElementTree.fromstring(self._archive.read(part))

    def _measure_strings(self, part: ZipInfo) -> None:
        sizes = self._string_sizes

        def start(tag: str, _: object) -> None:
            if _local(tag) == "si":
                sizes.append(0)
                self._limits.check_unpacked(_STRING_OVERHEAD * len(sizes), TEXT_ALLOWANCE)

        def text(content: str) -> None:
            if sizes:
                sizes[-1] += len(content.encode())

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        with self._archive.open(part) as xml:
            parser.ParseFile(xml)


class _SheetMeter:
    """Follows a sheet's XML. A row or cell without an address comes after the one before."""

    def __init__(self, string_sizes: array[int], limits: Limits) -> None:
        self._string_sizes, self._limits = string_sizes, limits
        self.rows = self.columns = 0
        self._row = self._column = self._values = self._text_bytes = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start

    def check(self) -> None:
        self._limits.check_unpacked(self._text_bytes, TEXT_ALLOWANCE)
        if self._values > self.rows * self.columns:
            raise ValueError("cells share an address")
        try:
            self._limits.check_extent(self.rows, self.columns)
        except TooLarge:
            if self._values > self.rows * self.columns / 4:
                raise
            raise TooLarge(
                N_(
                    "The sheet reaches to row {rows:,} and column {columns:,} but is mostly empty. "
                    "Delete the cells that lie far from the table, or copy it to a new sheet."
                ),
                rows=self.rows,
                columns=self.columns,
            ) from None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = _local(tag)
        if tag == "c":
            if address := attributes.get("r"):
                letters = address.rstrip(digits)
                self._row, self._column = int(address[len(letters) :]), _column_number(letters)
            else:
                self._column += 1
            kind = attributes.get("t")
            self.parser.CharacterDataHandler = (
                self._shared_text if kind == "s" else None if kind in (None, "n") else self._text
            )
        elif tag in ("v", "is"):  # A cell that only carries formatting has neither.
            self._values += 1
            self.rows, self.columns = max(self.rows, self._row), max(self.columns, self._column)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            self.check()

    def _shared_text(self, index: str) -> None:
        if index.strip().isdecimal():
            self._text_bytes += self._string_sizes[int(index)]

    def _text(self, content: str) -> None:
        self._text_bytes += len(content)


def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


@cache
def _column_number(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha() and len(letters) <= 3):
        raise ValueError("not a cell's address")
    return sum((ord(it) - 64) * 26**place for place, it in enumerate(reversed(letters.upper())))
