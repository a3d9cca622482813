"""Recognize rows of totals and averages, which would be wild outliers in a fit."""

import numpy as np
import pyarrow.compute as pc

from reglab.data.tables.grid import Grid, Indices, Mask, mask, matches
from reglab.data.tables.header import Head
from reglab.data.tables.numerals import read_numerals

_SUBTOTAL = r"(?:sub-?|grand )totals?\b.*|zwischensumme|小计"
_SUMMARY = (
    rf"(?:{_SUBTOTAL}|totals?|totale|totaal|sum|summe|suma|gesamt|итого|合计|总计|合計|平均值?"
    r"|mean|average|avg|median|mittelwert|moyenne|min|max|count|sd|std|std\.? ?dev)[.:]?"
)
_COLUMNS_TO_ADD_UP = 6


def summary_rows(grid: Grid, head: Head, rows: Indices) -> Mask:
    first = grid.first_cells(rows)
    labelled = matches(first, _SUMMARY)
    among_numbers = np.isin(grid.filled[rows].argmax(axis=1), head.numeric_columns)
    found = (labelled & among_numbers) | matches(first, _SUBTOTAL)
    # In a column of text, "Average" is a category unless it comes only at the very end.
    for index in reversed(range(len(rows))):
        if not labelled[index] or mask(pc.equal(first[:index], first[index]))[~found[:index]].any():
            break
        found[index] = True
    if not found[-1]:
        found[-1] = _adds_up(grid, head, np.r_[rows[:-1][~found[:-1]], rows[-1]])
    return np.asarray(found)


def _adds_up(grid: Grid, head: Head, rows: Indices) -> bool:
    """Whether the last row is the sum of the others, under any label or none."""
    columns = head.numeric_columns[grid.filled[rows[-1], head.numeric_columns]]
    columns = columns[-_COLUMNS_TO_ADD_UP:]
    if len(rows) < 5 or not len(columns):
        return False
    cells = read_numerals(grid.block(rows, columns))
    for reading in (cells.with_point, cells.with_comma):
        values = reading.reshape(len(columns), -1)
        above, last = values[:, :-1], values[:, -1]
        with np.errstate(over="ignore", invalid="ignore"):
            sums = np.isclose(np.nansum(above, axis=1), last, rtol=1e-3, atol=0)
        # A sum of few values, or one within their range, can match by chance.
        telling = ((np.abs(above) > 0).sum(axis=1) > 3) & ~(np.abs(above.T) >= abs(last)).any(0)
        if (sums & telling).sum() > np.isfinite(last).sum() / 2:
            return True
    return False
