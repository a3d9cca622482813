"""A workbook's zip archive, with a sheet cut into runs of rows that calamine can load one by one.

Calamine loads a sheet whole, at about 72 bytes a cell, which the largest table would not survive.
"""

import io
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from reglab.data.tables.limits import MAX_BYTES, UNPACKS_TOO_LARGE, TableError

_MOST_SHEET_BYTES = 10 * MAX_BYTES
_MOST_INDEX_BYTES = 2**21
_MOST_ELEMENT_BYTES = 2**22  # one row, or one shared string
_PIECE_BYTES = 2**21

_BOOK, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_NAMESPACE_PREFIX = re.compile(rb"<(/?)[^\s<>:!?]+:")
_ROW = re.compile(rb"""<row\b(?:[^>]*?\br\s*=\s*["'](\d+))?""")


class WorkbookParts:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._sheets = self._sheet_parts()
        # What cells refer to, and so what every piece of a sheet is loaded with.
        endings = ("_rels/.rels", "styles.xml", "sharedstrings.xml")
        common = [name for name in archive.namelist() if name.lower().endswith(endings)]
        self._require_at_most(common, MAX_BYTES)
        self._piece_bytes = max(_PIECE_BYTES, self._size(common) // 4)
        self._strings = [name for name in common if name.lower().endswith("sharedstrings.xml")]
        file = io.BytesIO()
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as bare:
            for name in {_BOOK, _LINKS, *common}:
                bare.writestr(name, archive.read(name))
        self.without_sheets = file.getvalue()

    def shared_strings(self) -> Iterator[bytes]:
        for part in self._strings:
            yield from self._chunks(part, b"<si", b"")

    def rows(self, sheet: str) -> Iterator[tuple[bytes, int]]:
        """The sheet's XML in runs of whole rows, each with the number of its last row."""
        part, last = self._sheets[sheet], 0
        self._require_at_most([part], _MOST_SHEET_BYTES)
        for xml in self._chunks(part, b"<row", b"</sheetData>"):
            for number in _ROW.findall(xml):
                last = int(number or last + 1)  # A row without a number follows the one before.
            yield xml, last

    def pieces(self, sheet: str) -> Iterator[io.BytesIO]:
        """Workbooks that each hold one run of the sheet's rows, at their own addresses."""
        opening = b""
        for xml, last in self.rows(sheet):
            file = io.BytesIO(self.without_sheets)
            with ZipFile(file, "a") as piece:
                piece.writestr(self._sheets[sheet], opening + xml)
            file.seek(0)
            yield file
            opening = b"<worksheet><sheetData>" + (b'<row r="%d"/>' % last if last else b"")

    def _sheet_parts(self) -> dict[str, str]:
        targets = {
            link.get("Id"): str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/")
            for link in self._index(_LINKS)
        }
        return {
            sheet.get("name", ""): targets[value]
            for sheet in self._index(_BOOK).iterfind(".//{*}sheet")
            for key, value in sheet.attrib.items()
            if key.endswith("}id") and value in targets
        }

    def _index(self, part: str) -> ElementTree.Element:
        self._require_at_most([part], _MOST_INDEX_BYTES)
        return ElementTree.fromstring(self._archive.read(part))

    def _size(self, parts: list[str]) -> int:
        return sum(self._archive.getinfo(part).file_size for part in parts)

    def _require_at_most(self, parts: list[str], size: int) -> None:
        if self._size(parts) > size:
            raise TableError(UNPACKS_TOO_LARGE)

    def _chunks(self, part: str, tag: bytes, ending: bytes) -> Iterator[bytes]:
        """The part's XML without namespace prefixes, cut before a `tag`.

        All but the last are given an `ending`, so that a part that was cut short is still noticed.
        """
        xml = b""
        with self._archive.open(part) as stream:
            while more := stream.read(self._piece_bytes):
                cut = max(xml.rfind(tag + b" "), xml.rfind(tag + b">"), 0)
                if len(xml) - cut > _MOST_ELEMENT_BYTES:
                    raise TableError(UNPACKS_TOO_LARGE)
                if cut:
                    yield xml[:cut] + ending
                xml = xml[cut:] + more
                if b":" in xml:
                    xml = _NAMESPACE_PREFIX.sub(rb"<\1", xml)
        yield xml
