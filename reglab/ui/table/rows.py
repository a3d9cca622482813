"""The first rows of the table, and the rows that were left out."""

from itertools import islice

import pandas as pd
import streamlit as st

from reglab.language import language, tr
from reglab.study import ColumnSheet
from reglab.ui.table.source import Source, choose

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _MOST_LEFT_OUT = 20, 60, 500


def show(source: Source, sheet: ColumnSheet) -> None:
    kept = source.choices.keep_lines
    count = sum(len(group.lines) for group in sheet.left_out)
    if count or kept:
        st.subheader(tr("Rows left out: {count:,}").format(count=count), anchor=False)
        _left_out(source, sheet)
    with st.expander(tr("The first rows, as they were read")):
        frame = sheet.table.frame.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
        st.dataframe(frame, hide_index=True, alt=tr("The first rows, as they were read"))


def _left_out(source: Source, sheet: ColumnSheet) -> None:
    kept = source.choices.keep_lines
    can_return = {line for group in sheet.left_out if group.can_return for line in group.lines}
    listed = pd.DataFrame(
        [
            (line, text, str(group.reason))
            for group in sheet.left_out
            for line, text in islice(zip(group.lines, group.texts, strict=True), _MOST_LEFT_OUT)
        ],
        columns=[tr("Row in the file"), tr("Content"), tr("Why")],
    )
    selected: set[int] = set()
    if len(listed):
        lines = listed.iloc[:, 0].tolist()
        event = st.dataframe(
            listed,
            key=f"left_out-{source.id}-{language()}-{hash(tuple(lines))}",
            on_select="rerun",
            hide_index=True,
            height=38 + 35 * min(len(listed), 6),
            alt=tr("The rows that were left out"),
        )
        selected = {lines[row] for row in event["selection"]["rows"]} & can_return
    with st.container(horizontal=True):
        for label, lines_to_keep, useful in (
            (tr("Put the selected rows back"), kept | selected, selected),
            (tr("Put all back"), kept | can_return, can_return),
            (tr("Leave them out again"), frozenset(), kept),
        ):
            changes = {"keep_lines": lines_to_keep}
            st.button(label, disabled=not useful, on_click=choose, kwargs=changes)
