"""Which rows of a grid are data, and why the others are not."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from reglab.data.tables.grid import Grid, Indices, Mask, mask, matches
from reglab.data.tables.header import Head
from reglab.data.tables.limits import TableError
from reglab.data.tables.numerals import read_numerals
from reglab.data.tables.summary_rows import TOTAL, summary_rows
from reglab.data.tables.wording import Finding, Message, quoted
from reglab.language import N_

_RULE = r"[-=:+–—]+"
_SHOWN_CELLS = 8


@dataclass(frozen=True, eq=False, repr=False)
class LeftOut:
    """Rows that are left out for one reason."""

    reason: Message
    lines: list[int]
    texts: list[str]
    """The start of each row."""
    can_return: bool = True


def data_rows(
    grid: Grid, head: Head, keep_lines: Collection[int], findings: list[Finding]
) -> tuple[Indices, tuple[LeftOut, ...]]:
    left_out = []
    kept = np.isin(grid.lines, list(keep_lines))

    def leave_out(rows: Indices, why: str, can_return: bool = True, warning: bool = False) -> None:
        if len(rows):
            columns = np.flatnonzero(grid.filled[rows].any(axis=0))[:_SHOWN_CELLS]
            cells = np.reshape(np.array(grid.block(rows, columns), object), (len(columns), -1))
            texts = [" | ".join(filter(None, row))[:120] for row in cells.T]
            left_out.append(LeftOut(Message(why), grid.lines[rows].tolist(), texts, can_return))
            note = Message(
                N_("Left out {place} ({start}). {reason}"),
                place=grid.place(rows),
                start=quoted(grid.first_cells(rows[:1])[0]),
                reason=Message(why),
            )
            findings.append(Finding(note, warning=warning))

    top = head.first_data_row if head.header is None else head.header
    leave_out(np.arange(top), N_("This is above the table."), can_return=False)
    rows = np.arange(top + (head.header is not None), len(grid.lines))
    for find, why in (
        (_units, N_("These are units or a second row of names.")),
        (_remarks, N_("This is a remark or a ruled line.")),
        (_repeated_headers, N_("These are the column names again.")),
        (summary_rows, N_("These are totals or other summaries of the other rows.")),
    ):
        if len(rows):
            found = find(grid, head, rows) & ~kept[rows]
            leave_out(rows[found], why, warning=find is summary_rows)
            rows = rows[~found]
    if not len(rows):
        raise TableError(N_("There are no rows of data below the first row."))
    _refuse_second_table(grid, head, rows)
    _warn_of_false_totals(grid, rows[~kept[rows]], findings)
    return rows, tuple(left_out)


def _units(grid: Grid, head: Head, rows: Indices) -> Mask:
    return rows < head.first_data_row


def _remarks(grid: Grid, head: Head, rows: Indices) -> Mask:
    """Ruled lines and comments anywhere, and footnotes below the table."""
    counts = grid.filled[rows].sum(axis=1)
    first = grid.first_cells(rows)
    alone = (counts == 1) & ~read_numerals(first).numeric & (counts.max() > 1)
    footnotes = np.logical_and.accumulate(alone[::-1])[::-1]
    ruled = matches(first, _RULE)
    for column in grid.columns:
        if not ruled.any():
            break
        ruled[ruled] = matches(grid.block(rows[ruled], column), f"|{_RULE}")
    return np.asarray(footnotes | ruled | (alone & matches(first, "#.*")))


def _repeated_headers(grid: Grid, head: Head, rows: Indices) -> Mask:
    """Files that were joined end to end keep each one's names."""
    same = np.full(len(rows), head.header is not None)
    for column in grid.columns:
        if head.header is None or not same.any():
            break
        name = grid.block(head.header, column)[0]
        same[same] = mask(pc.equal(grid.block(rows[same], column), name))
    return same


def _refuse_second_table(grid: Grid, head: Head, rows: Indices) -> None:
    after_gap = rows[1:][np.diff(grid.lines[rows]) > 1][:100]
    if len(head.numeric_columns) < 2 or not len(after_gap):
        return
    cells = read_numerals(grid.block(after_gap, head.numeric_columns))
    numbers = cells.numeric.reshape(-1, len(after_gap)).sum(axis=0)
    words = (~cells.numeric & ~cells.missing).reshape(-1, len(after_gap)).sum(axis=0)
    for row in after_gap[(numbers == 0) & (words > 1) & (after_gap < rows[-1])]:
        raise TableError(
            N_("A second table seems to begin at {place}. Keep one table in the file."),
            place=grid.place(row),
        )


def _warn_of_false_totals(grid: Grid, rows: Indices, findings: list[Finding]) -> None:
    called_total = rows[matches(grid.first_cells(rows), rf"(?:.* )?(?:{TOTAL}):?")]
    if 0 < len(called_total) <= len(rows) / 5:
        message = Message(
            N_(
                "Kept {place} ({start}) as data, since the other rows do not add up to it. "
                "If it is a total, delete it from the file."
            ),
            place=grid.place(called_total),
            start=quoted(grid.first_cells(called_total[:1])[0]),
        )
        findings.append(Finding(message, warning=True))
