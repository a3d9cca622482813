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
from reglab.data.tables.numerals import CURRENCY, ERROR_CELL, Floats, Readings, read_numerals
from reglab.data.tables.wording import counted, listed, named, quoted

_UNREADABLE_SHARE, _UNREADABLE_FEW = 0.2, 3


@dataclass(frozen=True)
class _Doubt:
    """A column such as 1,234 and 5,678, which needs the rest of the file to be understood."""

    name: str
    example: str
    place: str
    with_point: Floats
    with_comma: Floats


def read_columns(grid: Grid, layout: Layout, notes: list[str]) -> pd.DataFrame:
    reader = _ColumnReader(grid, layout)
    columns = {
        name: reader.read(name, cells, readings)
        for name, (cells, readings) in zip(layout.names, _columns(grid, layout), strict=True)
    }
    for doubt in reader.doubts:
        columns[doubt.name] = reader.settle(doubt)
    notes += reader.notes()
    return pd.DataFrame(columns)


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
    def __init__(self, grid: Grid, layout: Layout) -> None:
        self._grid, self._rows = grid, layout.rows
        self._decimal_marks: set[str] = set()
        self._findings: dict[str, list[str]] = {}
        self.doubts: list[_Doubt] = []

    def read(self, name: str, cells: pa.Array, readings: Readings) -> "Floats | pd.Series":
        unit, fits_unit = _common_unit(readings)
        numbers = readings.numeric & fits_unit
        unreadable = ~numbers & ~readings.missing
        if unreadable.any():
            words = unreadable & ~matches(cells, ERROR_CELL)
            allowed = max(_UNREADABLE_SHARE * (~readings.missing).sum(), _UNREADABLE_FEW)
            if words.sum() > allowed or numbers.sum() <= words.sum() > 0:
                return self._as_text(name, cells, readings, words)
            self._report(
                "Cells that are not numbers count as missing",
                f"{counted(unreadable.sum(), 'cell')} of {quoted(name)} "
                f"({self._examples(cells, unreadable)})",
            )
        if unit == "%":
            self._report("Read percentages as fractions, so 5% is 0.05", quoted(name))
        elif unit:
            self._report("Read the numbers without their unit", f"{quoted(unit)} in {quoted(name)}")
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
                f"{quoted(doubt.example)} on {doubt.place}, in {quoted(doubt.name)}, could have "
                "a decimal mark or a thousands mark, and nothing in the file tells which. "
                "Save the column without thousands marks, or with one more decimal place."
            )
        values = doubt.with_point if decimal == "." else doubt.with_comma
        # Among whole numbers, as in 950 and 1.200, even a point may be a thousands mark.
        some_whole = ((doubt.with_point == doubt.with_comma) & (doubt.with_point != 0)).any()
        if mark != decimal or (not self._decimal_marks and (mark == "," or some_whole)):
            self._report(
                f"Read “{mark}” as a {'decimal' if mark == decimal else 'thousands'} mark",
                f"{quoted(doubt.name)} ({quoted(doubt.example)} on {doubt.place})",
            )
        return values

    def notes(self) -> list[str]:
        return [f"{finding}: {listed(cases)}." for finding, cases in self._findings.items()]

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
            self._report(
                "Decimal points and commas are mixed, and both were read",
                f"{quoted(name)} ({self._examples(cells, odd)})",
            )
        return np.where(odd, other, usual)

    def _as_text(self, name: str, cells: pa.Array, readings: Readings, words: Mask) -> pd.Series:
        if readings.numeric.sum() >= (~readings.missing).sum() / 2 > 0:
            self._report(
                "Read as text, because too many cells are not numbers in one unit",
                f"{quoted(name)} ({self._examples(cells, words)})",
            )
        text, respelled = read_text(cells)
        if respelled:
            self._report("Merged spellings of one value", f"{named(respelled)} in {quoted(name)}")
        return text

    def _examples(self, cells: pa.Array, which: Mask) -> str:
        indices = np.flatnonzero(which)
        shown = [f"{quoted(cells[i])} on {self._grid.place(self._rows[i])}" for i in indices[:3]]
        return ", ".join(shown) + (", …" if len(indices) > len(shown) else "")

    def _report(self, finding: str, case: str) -> None:
        self._findings.setdefault(finding, []).append(case)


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
        return unit, has_unit | (readings.with_point == 0)
    return "", bare
