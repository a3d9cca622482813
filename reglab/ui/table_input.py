"""From the visitor's file and choices to a problem that is ready to fit."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.delta_generator import DeltaGenerator

from reglab.data.tables import LIMITS, Table, TableError, example_csv, load_table, sheet_names
from reglab.data.tables.limits import MAX_BYTES
from reglab.data.tables.workbook import is_workbook
from reglab.study import default_target, prepare, target_classes
from reglab.study.selection import select_columns
from reglab.ui.memory import return_large_blocks
from reglab.ui.uploads import Upload, current_upload, keep_upload, replace_in_session

# The web server under Streamlit would pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 60
_MOST_CHIPS = 40
_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "gb18030",
    "big5",
    "shift_jis",
    "euc_kr",
)
# Choices outlive a visit to another page, and never reach the URL.
_KEPT: dict[str, Any] = {"persist_state": "session"}


@dataclass(repr=False)
class Source:
    name: str
    data: bytes
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    table: Table | None = None
    read_with: object = None
    memo: dict[object, Any] = field(default_factory=dict)  # answers about `table`


def choose_file(title_row: DeltaGenerator) -> Source | None:
    """The drop zone is large at first, and then makes room for the picture."""

    def uploaded() -> None:
        file = st.session_state["table_file"]
        _use(file and Source(file.name, file.getvalue()))

    source: Source | None = st.session_state.get("source")
    zone = title_row.container(key="small_zone", width=340) if source else st.container(key="zone")
    zone.file_uploader(
        "A CSV, TSV, text or xlsx file",
        key="table_file",
        on_change=uploaded,
        label_visibility="collapsed",
    )
    if source and not st.session_state["table_file"]:
        title_row.button("Forget this table", on_click=_use, args=(None,))
    return source


def offer_example() -> None:
    st.markdown(f"Drop in a CSV, TSV, text or xlsx file. {LIMITS}")
    st.markdown("Your file stays in this session's memory: never on disk, in a log or in a link.")
    with st.container(horizontal=True):
        st.button(
            "Try an example",
            type="primary",
            on_click=lambda: _use(Source("example.csv", example_csv())),
        )
        st.download_button(
            "Download the example", example_csv, "example.csv", "text/csv", on_click="ignore"
        )


def _use(source: Source | None) -> None:
    replace_in_session("source", source)
    keep_upload(None)
    st.session_state.get("visits", {}).pop("your_data", None)
    st.session_state["arriving"] = True
    st.query_params.clear()


def read(source: Source, options: DeltaGenerator) -> Table:
    """Asks for the sheet or the encoding in `options`, before anything can go wrong."""
    sheet = encoding = None
    if is_workbook(source.data):
        sheets = _remembered(source, "sheets", lambda: sheet_names(source.data))
        if len(sheets) > 1:
            sheet = options.selectbox(
                "Sheet",
                sheets,
                None,
                key=f"sheet-{source.id}",
                placeholder="First with a table",
                width=170,
                **_KEPT,
            )
    else:
        encoding = options.selectbox(
            "Encoding",
            _ENCODINGS,
            None,
            key=f"encoding-{source.id}",
            placeholder="Detected",
            accept_new_options=True,
            width=140,
            **_KEPT,
        )
    if source.table is None or source.read_with != (sheet, encoding):
        source.table, source.memo = None, {}
        keep_upload(None)
        return_large_blocks()
        with st.spinner("Reading…", show_time=True):
            source.table = load_table(source.data, source.name, sheet, encoding)
        source.read_with = sheet, encoding
    return source.table


def preview(table: Table) -> None:
    frame = table.frame
    columns = (
        frame.columns
        if frame.shape[1] <= _PREVIEW_COLUMNS
        else [*frame.columns[: _PREVIEW_COLUMNS - 1], frame.columns[-1]]
    )
    st.dataframe(
        frame[columns].head(_PREVIEW_ROWS),
        height=106,
        row_height=26,
        hide_index=True,
        alt="The first rows of your table",
    )


def pose(source: Source, table: Table, row: DeltaGenerator) -> Upload:
    """Draws the choices in `row`, and prepares the table again only when they change."""
    scope, columns = f"{source.id}-{source.read_with}", list(table.frame.columns)
    usual = _remembered(source, "target", lambda: default_target(table))
    target = row.selectbox(
        "Target: what to predict",
        columns,
        columns.index(usual),
        key=f"target-{scope}",
        width=190,
        **_KEPT,
    )
    scope += f"-{columns.index(target)}"
    classes, positive = (
        _remembered(source, ("classes", target), lambda: target_classes(table, target)),
        None,
    )
    if len(classes) > 2:
        positive = row.selectbox(
            "Which class, against the rest?", classes, key=f"class-{scope}", width=200, **_KEPT
        )
    with row.popover("Features and test rows"):
        others = [name for name in columns if name != target]
        usable = _remembered(source, ("usable", target), lambda: _usable(table, target))
        features = st.multiselect(
            "Features",
            others,
            placeholder="Every usable column",
            **_tucked("default", f"features-{scope}", usable),
        )
        degree = st.slider("Polynomial degree", 1, 6, **_tucked("value", f"degree-{source.id}", 1))
        share = st.slider(
            "Test share", 5, 50, step=5, format="%d%%", **_tucked("value", f"share-{source.id}", 20)
        )
    choices, upload = (scope, positive, features, degree, share), current_upload()
    if upload is None or upload.choices != choices:
        upload = None  # Frees the last problem before the next is built.
        keep_upload(None)
        named = None if target == usual else target  # so that the summary explains a default
        chosen = features if features and features != usable else None
        with st.spinner("Preparing…"):
            upload = Upload(prepare(table, named, chosen, degree, positive, share / 100), choices)
        keep_upload(upload)
    return upload


def _tucked(argument: str, key: str, first: object) -> dict[str, Any]:
    """A widget in a popover starts from its default when that opens, so the default follows it."""
    return {argument: st.session_state.get(key, first), "key": key, **_KEPT}


def _usable(table: Table, target: str) -> list[str]:
    """The features to list as chosen at first: none, meaning all, if they are too many."""
    try:
        return (
            list(select_columns(table.frame, target, None, [])[1])
            if table.frame.shape[1] <= _MOST_CHIPS
            else []
        )
    except TableError:
        return []  # prepare says why


def _remembered(source: Source, question: object, answer: Any) -> Any:
    if question not in source.memo:
        source.memo[question] = answer()
    return source.memo[question]
