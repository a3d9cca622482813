"""Taking in a file, and asking how to read it."""

import streamlit as st
from streamlit import runtime
from streamlit.delta_generator import DeltaGenerator

from reglab.data.tables import Table, example_csv
from reglab.data.tables.limits import FULL_LIMITS
from reglab.data.tables.loading import is_guess
from reglab.data.tables.workbook import is_workbook
from reglab.language import tr
from reglab.ui import uploads
from reglab.ui.budget import OverBudget
from reglab.ui.messages import literal
from reglab.ui.table import memory
from reglab.ui.table.source import Source, choose_reading
from reglab.ui.table.widgets import selecting

_ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1250", "cp1251", "gb18030", "big5", "shift_jis")
_SHOWN_NAMES = 30


def drop_zone(place: DeltaGenerator) -> None:
    """It is emptied after every file, so that the next file is a first one too."""
    key = f"table_file-{st.session_state.get('files_dropped', 0)}"

    def dropped() -> None:
        if file := st.session_state.pop(key, None):
            st.session_state["files_dropped"] = st.session_state.get("files_dropped", 0) + 1
            # Streamlit's own copy would be outside the budget, and outlive the visitor.
            runtime.get_instance().uploaded_file_mgr.remove_session_files(uploads.this_visitor())
            _open(file.name, file.getvalue())

    place.file_uploader(
        tr("A CSV, TSV, text or xlsx file"),
        key=key,
        on_change=dropped,
        max_upload_size=memory.LIMITS.file_bytes >> 20,
        label_visibility="collapsed",
    )


def offer_example() -> None:
    st.markdown(tr("Drop in a CSV, TSV, text or xlsx file, or start with the example."))
    with st.container(horizontal=True):
        st.button(
            tr("Try an example"),
            type="primary",
            on_click=lambda: _open("example.csv", example_csv()),
        )
        st.download_button(
            tr("Download the example"), example_csv, "example.csv", "text/csv", on_click="ignore"
        )


def state_limits() -> None:
    sentences = [str(memory.LIMITS)]
    if memory.LIMITS != FULL_LIMITS:
        sentences.append(tr("For a larger table, run reglab on your own computer."))
    sentences.append(
        tr("Your file stays in the server's memory: never on disk, in a log or a link.")
    )
    st.caption(" ".join(sentences))


def forget() -> None:
    uploads.forget(uploads.this_visitor())
    st.session_state.pop("has_table", None)


def go_back() -> None:
    if (source := uploads.current_source()) and source.previous:
        _admit(source.previous)


def ask_for_sheet(source: Source, table: Table | None, row: DeltaGenerator) -> None:
    sheets = table.sheets if table else source.sheets
    if len(sheets) > 1:
        shown = table.sheet if table else source.choices.sheet
        state = selecting(source, "sheet", sheets, shown, lambda sheet: choose_reading(sheet=sheet))
        row.selectbox(tr("Sheet"), width=150, **state)


def ask_for_encoding(source: Source, table: Table | None, row: DeltaGenerator) -> None:
    """Where it is a guess, the column names stand beside it: they show whether it is right."""
    encoding = source.choices.encoding or (table.encoding if table else None)
    if is_workbook(source.data) or (
        table and not (source.choices.encoding or is_guess(str(encoding)))
    ):
        return
    options = list(dict.fromkeys([*_ENCODINGS, encoding] if encoding else _ENCODINGS))
    state = selecting(source, "encoding", options, encoding, lambda it: choose_reading(encoding=it))
    row.selectbox(
        tr("Encoding"),
        placeholder=tr("Detected"),
        accept_new_options=True,
        width=130,
        **state,
    )
    if table:
        # Only letters past ASCII differ between encodings.
        names = sorted(table.frame.columns, key=str.isascii)[:_SHOWN_NAMES]
        beside = row.container(key="table_names", width=210, gap=None)
        beside.caption(tr("Do these names look right?"))
        beside.markdown(literal(", ".join(names)))


def _open(name: str, data: bytes) -> None:
    old = uploads.current_source()
    old = old and (old.previous or old)
    _admit(Source(name, data, previous=old and Source(old.name, old.data, old.choices)))


def _admit(source: Source) -> None:
    size = memory.to_admit(source.data) + (
        len(source.previous.data) >> 20 if source.previous else 0
    )
    try:
        uploads.admit(source, size)
    except OverBudget:
        st.session_state["file_refused"] = True
    else:
        st.session_state["has_table"], st.session_state["file_refused"] = True, False
