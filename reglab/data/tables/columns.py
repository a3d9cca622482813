"""Decide whether each column holds numbers or text, and read it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from reglab.data.tables.categories import read_text
from reglab.data.tables.grid import BATCH_CELLS, Grid, Mask, mask, matches
from reglab.data.tables.layout import Layout
from reglab.data.tables.limits import TableError
from reglab.data.tables.numerals import CURRENCY, INFINITY, Floats, Readings, read_numerals
from reglab.data.tables.wording import Finding, Listed, Message, named, quoted
from reglab.language import N_

_STRAY_SHARE, _STRAY_FEW = 0.2, 3
_FEW_VALUES = 20  # A column with no more than these may be labels that begin with a digit.
_EXAMPLES = 3


@dataclass(frozen=True)
class _Doubt:
    """A column such as 1,234 and 5,678, which needs the rest of the file to be understood."""

    name: str
    example: str
    place: Message
    with_point: Floats
    with_comma: Floats


def read_columns(
    grid: Grid, layout: Layout, findings: list[Finding]
) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    """The frame, and the text of the stray cells in its columns of numbers."""
    reader = _ColumnReader(grid, layout, findings)
    columns = {
        name: reader.read(name, cells, readings)
        for name, (cells, readings) in zip(layout.names, _columns(grid, layout), strict=True)
    }
    for doubt in reader.doubts:
        columns[doubt.name] = reader.settle(doubt)
    return pd.DataFrame(columns), reader.strays


def numbers_in(text: pd.Series) -> tuple[Floats, pd.Series]:
    """A column of text as numbers, because the user says so, and the cells that are none."""
    readings = read_numerals(pa.array(text.fillna("").to_numpy(object), pa.string()))
    unit, fits_unit = _common_unit(readings)
    either = (readings.with_point, readings.with_comma)
    values = max(either, key=lambda reading: np.isfinite(reading).sum())
    values = np.where(fits_unit, values / (100 if unit == "%" else 1), np.nan)
    return values, text[np.isnan(values) & ~readings.missing]


def _columns(grid: Grid, layout: Layout) -> Iterator[tuple[pa.Array, Readings]]:
    """Several columns are parsed at once: in a wide table the calls cost more than the cells."""
    height = len(layout.rows)
    step = max(BATCH_CELLS // height, 1)
    for first in range(0, len(layout.columns), step):
        batch = layout.columns[first : first + step]
        cells = grid.block(layout.rows, batch)
        readings = read_numerals(cells)
        if grid.stored_numbers is not None:
            stored = grid.stored_numbers[np.ix_(grid.lines[layout.rows], batch)].T.ravel()
            readings.with_comma[stored] = readings.with_point[stored]
        for start in range(0, len(cells), height):
            yield cells[start : start + height], readings[start : start + height]


class _ColumnReader:
    def __init__(self, grid: Grid, layout: Layout, findings: list[Finding]) -> None:
        self._grid, self._rows, self._findings = grid, layout.rows, findings
        self._decimal_marks: set[str] = set()
        self.doubts: list[_Doubt] = []
        self.strays: dict[str, pd.Series] = {}

    def read(self, name: str, cells: pa.Array, readings: Readings) -> Floats | pd.Series:
        unit, fits_unit = _common_unit(readings)
        numbers = readings.numeric & fits_unit
        if 2 * readings.bounds.sum() >= numbers.sum():  # such as "<=50K" and ">50K"
            numbers &= ~readings.bounds
        strays = ~numbers & ~readings.missing
        if strays.any():
            words = strays & ~matches(cells, INFINITY)
            if _is_text(cells, numbers, words, unit):
                return self._as_text(name, cells, readings, words)
            self.strays[name] = pd.Series(cells.filter(strays), np.flatnonzero(strays), "str")
            self._report(name, N_("Some cells are not numbers: {cells}."), cells, strays)
        if readings.bounds.any():
            self._report(name, N_("Read a bound as its number: {cells}."), cells, readings.bounds)
        if readings.errors.any():
            template = N_("Spreadsheet errors count as missing: {cells}.")
            self._report(name, template, cells, readings.errors)
        if unit == "%":
            self._note(name, Message(N_("Read percentages as fractions, so 5% is 0.05.")))
        elif unit:
            template = N_("Read the numbers without their unit {unit}.")
            self._note(name, Message(template, unit=quoted(unit)))
        scale = np.where(numbers, 100.0 if unit == "%" else 1.0, np.nan)
        return self._as_numbers(
            name, cells, readings.with_point / scale, readings.with_comma / scale
        )

    def settle(self, doubt: _Doubt) -> Floats:
        mark = "," if "," in doubt.example else "."
        separator = self._grid.separator
        if len(self._decimal_marks) == 1:
            (decimal,) = self._decimal_marks
        elif separator == "," or (mark == "." and separator != ";"):
            decimal = "."
        elif separator == ";" and mark == ",":
            decimal = ","
        else:
            raise TableError(
                N_(
                    "{cell} on {place}, in {column}, could have a decimal mark or a thousands "
                    "mark, and nothing in the file tells which. Save the column without thousands "
                    "marks, or with one more decimal place."
                ),
                cell=quoted(doubt.example),
                place=doubt.place,
                column=quoted(doubt.name),
            )
        # Among whole numbers, as in 950 and 1.200, even a point may be a thousands mark.
        some_whole = ((doubt.with_point == doubt.with_comma) & (doubt.with_point != 0)).any()
        if mark != decimal or (not self._decimal_marks and (mark == "," or some_whole)):
            template = (
                N_("Read “{mark}” as a decimal mark, as in {cell} on {place}.")
                if mark == decimal
                else N_("Read “{mark}” as a thousands mark, as in {cell} on {place}.")
            )
            fields = {"mark": mark, "cell": quoted(doubt.example), "place": doubt.place}
            self._note(doubt.name, Message(template, **fields))
        return doubt.with_point if decimal == "." else doubt.with_comma

    def _as_numbers(self, name: str, cells: pa.Array, point: Floats, comma: Floats) -> Floats:
        only_point = np.isfinite(point) & np.isnan(comma)
        only_comma = np.isfinite(comma) & np.isnan(point)
        if not only_point.any() and not only_comma.any():
            for index in np.flatnonzero(np.isfinite(point) & (point != comma))[:1]:
                place = self._grid.place(self._rows[index])
                self.doubts.append(_Doubt(name, cells[index].as_py(), place, point, comma))
            return point
        if only_comma.sum() > only_point.sum():
            decimal, usual, other, odd = ",", comma, point, only_point
        else:
            decimal, usual, other, odd = ".", point, comma, only_comma
        self._decimal_marks.add(decimal)
        if odd.any():
            template = N_("Decimal points and commas are mixed, and both were read: {cells}.")
            self._report(name, template, cells, odd)
        return np.where(odd, other, usual)

    def _as_text(self, name: str, cells: pa.Array, readings: Readings, words: Mask) -> pd.Series:
        text, respelled = read_text(cells)
        if (readings.numeric & ~readings.bounds).sum() >= (~readings.missing).sum() / 2 > 0:
            template = N_("Read as text, since not all cells are numbers in one unit: {cells}.")
            # With many values it was probably meant as numbers, and now it cannot be used.
            self._report(name, template, cells, words, warning=text.nunique() > _FEW_VALUES)
        if respelled:
            template = N_("Merged {spellings} with a more common spelling.")
            self._note(name, Message(template, spellings=named(respelled)))
        return text

    def _report(
        self, name: str, template: str, cells: pa.Array, which: Mask, warning: bool = False
    ) -> None:
        indices = np.flatnonzero(which)
        shown = [
            Message(N_("{cell} on {place}"), cell=quoted(cells[i]), place=self._grid.place(row))
            for i, row in zip(indices[:_EXAMPLES], self._rows[indices], strict=False)
        ]
        examples = Listed(shown, unseen=len(indices) - len(shown))
        self._findings.append(Finding(Message(template, cells=examples), name, warning))

    def _note(self, name: str, message: Message) -> None:
        self._findings.append(Finding(message, name))


def _is_text(cells: pa.Array, numbers: Mask, words: Mask, unit: str) -> bool:
    """Whether the words among the numbers are values of the column, and not a few slips."""
    if not words.any():
        return False
    filled = numbers | words
    if words.sum() >= numbers.sum() or words.sum() > max(_STRAY_SHARE * filled.sum(), _STRAY_FEW):
        return True
    distinct = len(cells.filter(filled).unique())
    if distinct > min(_FEW_VALUES, filled.sum() / 2):
        return False
    # "1Fam" beside "Duplex", or 1, 2 and "studio" more than once.
    lettered = unit.isalpha() and not re.fullmatch(CURRENCY, unit)
    return lettered or len(cells.filter(words).unique()) < int(words.sum())


def _common_unit(readings: Readings) -> tuple[str, Mask]:
    """The column's unit, and the cells that can be taken to be in it."""
    bare = mask(pc.equal(readings.units, ""))
    if bare.all():
        return "", bare
    counts = readings.units.filter(~bare).value_counts()
    unit = counts[int(np.argmax(counts.field("counts")))]["values"].as_py()
    has_unit = mask(pc.equal(readings.units, unit))
    if re.fullmatch(CURRENCY, unit):
        return unit, has_unit | bare
    # 900 beside 5k, or 0.2 beside 5%, is on another scale. Zero is the same on all.
    if has_unit.sum() > (bare & readings.numeric & (readings.with_point != 0)).sum():
        return unit, has_unit | (bare & (readings.with_point == 0))
    return "", bare
