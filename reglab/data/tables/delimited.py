"""From the bytes of a CSV, TSV or text file to a grid."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from statistics import median_low

from reglab.data.tables.grid import Grid, collect
from reglab.data.tables.limits import MAX_COLUMNS, Limits, TableError, TooLarge
from reglab.data.tables.wording import quoted
from reglab.data.text import detect_encoding
from reglab.language import N_

SPACES, WIDE_GAPS = " ", "  "
# On a tie the earlier one wins: commas and spaces also occur inside numbers and words.
_SEPARATORS = ("\t", ";", "|", ",", "，", SPACES, WIDE_GAPS)
_SAMPLE_LINES, _SAMPLE_CHARACTERS, _SAMPLE_COLUMNS = 200, 2**20, 50
_LONGEST_LINE = 2**21
# A spreadsheet may save all of its million rows, as bare separators.
_MOST_LINES = 1_100_000

_NUMBER = re.compile(r"\W{0,2}\d+(?:[.' \u00a0\u202f]\d{3})*(?:[.,]\d+)?(?:[eE][-+]?\d+)?\W{0,2}")
_UNSPLIT = re.compile(r"[\t;|,，]|^[-+\d.]+ +[-+\d. ]+$")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]|\x00[^\x00]\x00")
_OTHER_FORMAT = re.compile(r"\s*(?:<(?:[?!]|(?i:html|table)\b)|\[?\s*\{\s*[\"\\]|\[\s*\[|%PDF-)")
_NOT_A_TABLE = N_(
    "This file is not a table. Save it as CSV or as an Excel workbook (.xlsx), "
    "or name its encoding if it is CSV already."
)


def encoding_of(data: bytes) -> str:
    encoding = detect_encoding(data)
    if encoding is None:
        raise TableError(_NOT_A_TABLE)
    return encoding


def read_delimited(data: bytes, encoding: str, limits: Limits) -> Grid:
    sample = _sample(_lines(data, encoding, limits))
    start = "".join(sample)[:4096]
    if _OTHER_FORMAT.match(start) or len(_CONTROL.findall(start)) > len(start) / 50:
        raise TableError(_NOT_A_TABLE)
    lines = _lines(data, encoding, limits)
    if declared := re.match(r'"?sep=(.)"?\r?$', start.splitlines()[0] if start else ""):
        separator = declared[1]
        lines = ("" if number == 0 else line for number, line in enumerate(lines))
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fitness(sample, candidate))
    return collect(_rows(lines, separator), separator, limits)


def _lines(data: bytes, encoding: str, limits: Limits) -> Iterator[str]:
    """Decode as the lines are needed, so that the file is never in memory twice."""
    try:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding)
        for number, line in enumerate(iter(lambda: stream.readline(_LONGEST_LINE), ""), 1):
            if number > _MOST_LINES:
                limits.check_extent(number, 1)
            if len(line) == _LONGEST_LINE:
                raise TooLarge(
                    N_("Line {line} is too long for a table of at most {columns:,} columns."),
                    line=number,
                    columns=MAX_COLUMNS,
                )
            # macOS stores an accent apart from its letter; DOS ended a file with Ctrl-Z.
            yield unicodedata.normalize("NFC", line.lstrip("\ufeff\x1a"))
    except LookupError:
        refusal = N_("{encoding} is not the name of a text encoding.")
        raise TableError(refusal, encoding=quoted(encoding)) from None
    except UnicodeError:
        refusal = N_("The file is not in {encoding}. Name another encoding.")
        raise TableError(refusal, encoding=quoted(encoding)) from None


def _sample(lines: Iterable[str]) -> list[str]:
    sample, size = [], 0
    for line in islice((line for line in lines if line.strip()), _SAMPLE_LINES):
        sample.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS:
            break
    return sample


def _fitness(sample: list[str], separator: str) -> float:
    """High when the rows come out equally wide and no cell looks like several."""
    rows = []
    with suppress(TableError):  # The sample may end inside a quoted cell.
        for _, row in _rows(sample, separator):
            rows.append(row)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return -1.0
    width, agreeing = widths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row[:_SAMPLE_COLUMNS]]
    unsplit = sum(
        bool(_UNSPLIT.search(cell.replace(separator, "_")))
        and not (len(cell) < 40 and _NUMBER.fullmatch(cell))
        for cell in cells
    )
    # Words with spaces between them are in most tables, so spaces must win clearly.
    handicap = 0.1 if separator in (SPACES, WIDE_GAPS) else 0.0
    return agreeing / len(rows) - unsplit / len(cells) - handicap


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == SPACES:  # NumPy writes "# " before the header.
        lines = (" ".join(line.removeprefix("# ").split()) for line in lines)
    elif separator == WIDE_GAPS:
        lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and _swallowed_rows(row, separator):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(
            N_(
                'Line {line} has a quotation mark (") that is not closed, or an endless cell. '
                "Close or remove the mark."
            ),
            line=line,
        ) from None


def _swallowed_rows(row: list[str], separator: str) -> bool:
    """Whether a record of several lines is really rows that a stray quotation mark joined."""
    marks = [line.count(separator) for line in separator.join(row).splitlines() if line]
    # Joined rows each have a full set of separators. A cell with line breaks shares one set.
    return len(marks) > 1 and marks[0] > 0 and median_low(marks[1:]) == marks[0] >= len(row) - 1
