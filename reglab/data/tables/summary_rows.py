"""Recognize rows of totals and averages, which would be wild outliers in a fit.

Only arithmetic shows that a row is one. A label such as "Total" or "Max" says which statistic to
try, and lets a few rows be enough to go by.
"""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from reglab.data.tables.grid import Grid, Indices, Mask, mask
from reglab.data.tables.header import Head
from reglab.data.tables.numerals import Floats, read_numerals

TOTAL = (
    r"(?:sub-?|grand ?)?total(?:s|e|es)?|totaal|sum|\w*summe|suma|gesamt\w*|итого|всего"
    r"|[小合总總][计計]"
)
_MEAN = r"mean|average|avg|overall|mittelwert|durchschnitt|moyenne|promedio|平均值?"
_OTHER_STATISTICS: dict[str, Callable[[Floats], object]] = {
    "median|中位数": lambda rows: np.nanmedian(rows, axis=0),
    "min|minimum|最小值": lambda rows: np.nanmin(rows, axis=0),
    "max|maximum|最大值": lambda rows: np.nanmax(rows, axis=0),
    "count|计数": lambda rows: np.isfinite(rows).sum(axis=0),
    "sd|std|stdev|deviation|标准差": lambda rows: [np.nanstd(rows, 0, ddof=it) for it in (0, 1)],
}
_WORDS = "|".join([TOTAL, _MEAN, *_OTHER_STATISTICS])
_LABEL = rf"(?i)(?:^|[^\pL])(?:{_WORDS})(?:$|[^\pL])|[小合总]计$"
_LABEL_COLUMNS, _NUMBER_COLUMNS = 4, 8
_GROUPS = 200  # how many groups back a total may reach, besides to the top
_FEWEST_TERMS = 4  # A sum of fewer values can match by chance.
_TRIES = 5  # A label that has failed this often is a category.
_ROUNDING = 1e-3  # A total of rounded values is often worked out from the exact ones.


def summary_rows(grid: Grid, head: Head, rows: Indices) -> Mask:
    labels = _labels(grid, rows)
    if not len(head.numeric_columns):
        return np.zeros(len(rows), dtype=bool)
    values = _numbers(grid, head, rows, [*labels, len(rows) - 1])
    found = np.zeros(len(rows), dtype=bool)
    # Summaries may stand above their rows too, and hide a grand total until they are gone.
    for turn, direction in enumerate((1, -1, 1)):
        rest = np.flatnonzero(~found)[::direction]
        their_labels = {at: labels[row] for at, row in enumerate(rest.tolist()) if row in labels}
        with np.errstate(all="ignore"):
            found[rest] = _below_their_rows(values[rest], their_labels)
        if turn == 1 and not found[rest].any():
            break
    # "Average" is a category if most rows that have it are no averages.
    uses, hits = Counter(labels.values()), Counter(labels[it] for it in labels if found[it])
    found[[row for row, label in labels.items() if hits[label] <= uses[label] / 2]] = False
    return found


def _labels(grid: Grid, rows: Indices) -> dict[int, str]:
    """By position among `rows`, the cells near the left edge that name a statistic."""
    labels: dict[int, str] = {}
    for column in np.flatnonzero(grid.filled[rows].any(axis=0))[:_LABEL_COLUMNS][::-1]:
        cells = grid.block(rows, column)
        named = mask(pc.match_substring_regex(cells, _LABEL))
        labels.update(
            zip(np.flatnonzero(named).tolist(), cells.filter(named).to_pylist(), strict=True)
        )
    return labels


def _numbers(grid: Grid, head: Head, rows: Indices, likely: list[int]) -> Floats:
    """A few columns of numbers: by preference those that the `likely` rows fill."""
    used = grid.filled[np.ix_(rows[likely], head.numeric_columns)].any(axis=0)
    columns = []
    for column in head.numeric_columns[np.argsort(used, kind="stable")][-_NUMBER_COLUMNS:]:
        cells = read_numerals(grid.block(rows, column))
        readings = [cells.with_point, cells.with_comma][:: -1 if grid.separator == ";" else 1]
        columns.append(max(readings, key=lambda values: np.isfinite(values).sum()))
    return np.column_stack(columns)


def _below_their_rows(values: Floats, labels: dict[int, str]) -> Mask:
    """The rows that summarize the rows of data above them, back to the top or to a summary."""
    found = np.zeros(len(values), dtype=bool)
    plain = np.nan_to_num(values)
    terms = np.stack([plain, np.isfinite(values), plain != 0], axis=1)
    running = np.cumsum(terms, axis=0) - terms  # sum, count and non-zero count above each row
    in_summaries = np.zeros(terms.shape[1:])
    # The first row may be a grand total, which is known only once the others are.
    starts, at_starts = [0], [in_summaries, terms[0]]
    failures: Counter[str | None] = Counter()
    for row in sorted({*labels, *_large_rows(values)}):
        label = labels.get(row)
        if failures[label] >= _TRIES and label is not None:
            label = None
        own, so_far = values[row], running[row] - in_summaries
        sums, counts, non_zero = (so_far - [at_starts[0], *at_starts[-_GROUPS:]]).swapaxes(0, 1)
        filled = np.isfinite(own).sum()
        agree = np.isclose(sums, own, rtol=_ROUNDING, atol=0) & (own != 0)
        telling = (agree & (non_zero >= _FEWEST_TERMS)).sum(axis=1).max()
        found[row] = telling > filled / 2 and (telling > 1 or row == len(values) - 1)
        if label is not None and filled and not found[row]:
            if re.search(f"(?i){TOTAL}|{_MEAN}", label):  # One row often has some of each.
                statistics = np.where(counts > 0, [sums, sums / counts], np.nan)
            else:
                groups = [values[start:row][~found[start:row]] for start in {0, starts[-1]}]
                statistics = np.stack([_named_statistic(label, it) for it in groups], axis=1)
            found[row] = _agrees(own, statistics)
            failures[label] += not found[row]
        if found[row]:
            in_summaries = in_summaries + terms[row]
            starts.append(row + 1)
            at_starts.append(so_far)
    return found


def _large_rows(values: Floats) -> list[int]:
    """The only rows that are worth adding up without a label: the last, and any that stand out."""
    own = values[3:]
    above = np.nan_to_num([values[first : first + len(own)] for first in range(3)])
    large = (above >= 0).all(axis=0) & (own >= above.sum(axis=0)) & (own > 0)
    stand_out = 2 * large.sum(axis=1) >= np.maximum(np.isfinite(own).sum(axis=1), 3)
    return [*(np.flatnonzero(stand_out) + 3).tolist(), len(values) - 1]


def _named_statistic(label: str, rows: Floats) -> Floats:
    """Two readings of it for each column, since a standard deviation has two."""
    result = np.full((2, rows.shape[1]), np.nan)
    known = np.isfinite(rows).sum(axis=0) > 1
    for words, statistic in _OTHER_STATISTICS.items():
        if known.any() and re.search(f"(?i){words}", label):
            result[:, known] = statistic(rows[:, known])
    return result


def _agrees(own: Floats, statistics: Floats) -> bool:
    """Whether, for some group, most of the row's numbers are a statistic as the row rounds it."""
    exact_at = np.array([np.round(own, places) == own for places in range(16)])
    half_a_digit = np.where(exact_at.any(axis=0), 0.5 * 10.0 ** -exact_at.argmax(axis=0), 0)
    close = np.abs(statistics - own) <= np.maximum(half_a_digit, _ROUNDING * np.abs(own))
    return bool(close.any(axis=0).sum(axis=1).max() > np.isfinite(own).sum() / 2)
