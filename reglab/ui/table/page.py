"""The page from top to bottom: the file, the target, the picture, the columns and the results."""

from contextlib import suppress
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reglab.data.tables import TableError
from reglab.data.tables.wording import as_notes
from reglab.language import ntr, tr
from reglab.lessons.your_data import LESSON
from reglab.study import ColumnSheet, PreparedTable
from reglab.study.target import is_skewed, usual_class
from reglab.ui import uploads
from reglab.ui.budget import OverBudget
from reglab.ui.lesson_page import controls_row, heading, lesson_screen
from reglab.ui.messages import literal
from reglab.ui.table import columns, files, results
from reglab.ui.table.source import Source, choose, choose_target
from reglab.ui.table.widgets import selecting, showing

_STYLE = Path(__file__).with_name("table.css")


def render() -> None:
    st.html(_STYLE)
    source = uploads.current_source()
    lede = literal(source.name[:60]) if source else tr("From a spreadsheet to a chosen model.")
    title_row = heading(tr(LESSON.title), lede)
    if source:
        files.drop_zone(title_row.container(key="small_zone", width=220))
        title_row.button(tr("Forget this table"), on_click=files.forget)
        _show(source, title_row)
    else:
        files.drop_zone(st.container(key="zone"))
        if st.session_state.get("file_refused"):
            st.error(str(OverBudget()))
        elif st.session_state.get("has_table"):
            st.info(tr("Your table was removed while you were away. Drop it in again."))
        files.offer_example()
    files.state_limits()


def _show(source: Source, title_row: DeltaGenerator) -> None:
    row = controls_row()
    first_screen, below = st.container(key="table_picture"), st.container(key="below")
    if st.session_state.pop("file_refused", False):
        st.toast(str(OverBudget()), duration="long")
    choices, table, sheet, upload = source.choices, None, None, None
    try:
        with first_screen.empty():
            table = source.table(choices)
            sheet = source.sheet(choices, table)
            upload = source.prepare(choices, sheet)
    except (TableError, OverBudget) as refusal:
        first_screen.error(literal(str(refusal)))
    if sheet:
        _ask_for_target(source, sheet, row)
    with suppress(TableError, OverBudget):  # The same refusal is already on the page.
        files.ask_for_sheet(source, table, row)
    files.ask_for_encoding(source, table, row)
    if source.previous:
        back = tr("Go back to {name}").format(name=literal(source.previous.name[:40]))
        row.button(back, on_click=files.go_back)
    if upload:
        _summarize(upload.data, row)
    if sheet:
        with below:
            columns.show(source, sheet, upload.data if upload else None)
    if upload:
        with first_screen:
            screen = lesson_screen(LESSON, title_row)
        if screen:
            with below:
                results.show(upload, screen)


def _ask_for_target(source: Source, sheet: ColumnSheet, row: DeltaGenerator) -> None:
    choices, classes = source.choices, sheet.classes
    names = [column.name for column in sheet.columns]
    state = selecting(source, "target", names, sheet.target.name, choose_target)
    row.selectbox(tr("Target: what to predict"), width=200, **state)
    if len(classes) > 2:
        positive = choices.positive if choices.positive in classes else usual_class(classes)
        state = selecting(source, "class", classes, positive, lambda name: choose(positive=name))
        row.selectbox(tr("Which class, against the rest?"), width=200, **state)
    elif sheet.target.kind == "number" and (choices.log_target or is_skewed(sheet.target)):
        row.toggle(
            tr("Predict its logarithm"),
            choices.log_target,
            help=tr("A few values of this target are very large, and would dominate the fit."),
            **showing(source, "log", choices.log_target, lambda on: choose(log_target=on)),
        )


def _summarize(data: PreparedTable, row: DeltaGenerator) -> None:
    """Two lines whatever the table, so that the picture keeps its room."""
    summary = row.container(key="table_summary", gap=None)
    sizes = tr("Training rows: {training:,}. Test rows: {test:,}. Features: {features:,}.")
    summary.caption(
        sizes.format(training=len(data.y_train), test=len(data.y_test), features=len(data.names))
    )
    if warnings := as_notes(finding for finding in data.findings if finding.warning):
        link = ntr("{count} warning", "{count} warnings", len(warnings)).format(count=len(warnings))
        summary.markdown(f":orange[:material/warning:] [{link}](#columns) {literal(warnings[0])}")
    else:
        link = tr("See and correct the columns")
        summary.markdown(f"[{link}](#columns)")
