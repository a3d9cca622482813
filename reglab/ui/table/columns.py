"""The column sheet, with the warnings above it and the rows that were left out below."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import streamlit as st

from reglab.data.tables.wording import Finding, as_notes
from reglab.language import N_, tr
from reglab.study import ColumnSheet, PreparedTable
from reglab.study.encoding import MISSING_CATEGORY
from reglab.study.sheet import Column
from reglab.ui import uploads
from reglab.ui.messages import literal
from reglab.ui.table import rows
from reglab.ui.table.source import Source, choose, choose_target
from reglab.ui.table.widgets import showing, widget_key

_ROLES = {"target": N_("target"), "feature": N_("feature"), "ignored": N_("ignored")}
_KINDS = {"number": N_("number"), "category": N_("category")}
_MOST_WARNINGS, _BARS, _VISIBLE_ROWS, _ROW_HEIGHT = 5, 12, 12, 32
_descriptions: WeakKeyDictionary[ColumnSheet, pd.DataFrame] = WeakKeyDictionary()


def show(source: Source, sheet: ColumnSheet, data: PreparedTable | None) -> None:
    findings = data.findings if data else sheet.findings
    st.header(tr("Columns"), anchor="columns")
    warnings = as_notes(finding for finding in findings if finding.warning)
    with st.container(key="table_warnings", gap="xsmall"):
        for warning in warnings[:_MOST_WARNINGS]:
            st.warning(literal(warning), icon=":material/warning:")
        _offer_to_keep_codes(source, sheet)
    _editor(source, sheet, findings)
    _options(source, sheet)
    about_the_file = as_notes(it for it in findings if it.column is None and not it.warning)
    st.caption(literal(" ".join([*warnings[_MOST_WARNINGS:][:_MOST_WARNINGS], *about_the_file])))
    rows.show(source, sheet)


def _offer_to_keep_codes(source: Source, sheet: ColumnSheet) -> None:
    coded = [it.name for it in sheet.columns if it.codes and it.role != "ignored"]
    if coded:
        kept = [name for name in source.choices.keep_codes if name in coded]
        st.multiselect(
            tr("Columns in which a code such as -999 is a real number"),
            coded,
            kept,
            placeholder=tr("None of them"),
            width=420,
            **showing(source, "codes", kept, lambda names: choose(keep_codes=tuple(names))),
        )


def _editor(source: Source, sheet: ColumnSheet, findings: Sequence[Finding]) -> None:
    if sheet not in _descriptions:
        _descriptions[sheet] = pd.DataFrame(map(_describe, sheet.columns))
    done = defaultdict(list)
    for finding in findings:
        done[finding.column].append(str(finding.message))
    frame = _descriptions[sheet].assign(done=[" ".join(done[it.name]) for it in sheet.columns])
    names, shown = frame["name"].tolist(), frame[["role", "kind"]].to_dict("records")

    # The editor lays its edits over the data, even those that no longer hold.
    current = widget_key(source, "columns", lambda key: bool(_pending(key, shown)))
    config = st.column_config
    st.data_editor(
        frame,
        key=current,
        on_change=lambda: _apply(names, _pending(current, shown)),
        hide_index=True,
        disabled=["name", "picture", "values", "missing", "done"],
        row_height=_ROW_HEIGHT,
        height=38 + _ROW_HEIGHT * min(len(frame), _VISIBLE_ROWS),
        column_config={
            "name": config.TextColumn(tr("Column"), pinned=True, width=150),
            "role": _menu(tr("Role"), _ROLES),
            "kind": _menu(tr("Kind"), _KINDS),
            "picture": config.BarChartColumn(
                tr("Distribution"), y_min=0, y_max=1, width=110, color="gray"
            ),
            "values": config.TextColumn(tr("Values"), width=170),
            "missing": config.NumberColumn(tr("Missing"), width=70),
            "done": config.TextColumn(tr("What was done"), width=900),
        },
        alt=tr("A row for each column. Double-click its role or its kind to change it."),
    )


def _menu(title: str, words: dict[str, str]) -> Any:
    return st.column_config.SelectboxColumn(
        title,
        options=list(words),
        format_func=lambda it: tr(words[str(it)]),
        required=True,
        width=100,
    )


def _describe(column: Column) -> dict[str, object]:
    known = column.values.dropna()
    if column.kind == "number" and len(known):
        numbers = known.to_numpy()
        scaled = numbers / (np.abs(numbers).max() or 1.0)  # The range of the raw ones may overflow.
        counts = np.histogram(scaled.round(9), _BARS)[0]
        values = f"{numbers.min():.8g} … {numbers.max():.8g}"
    else:
        common = column.values.astype("str").fillna(MISSING_CATEGORY).value_counts().head(_BARS)
        counts, values = common.to_numpy(), ", ".join(common.index)[:100]
    return {
        "name": column.name,
        "role": column.role,
        "kind": column.kind,
        "picture": (counts / counts.max(initial=1)).round(2).tolist(),
        "values": values,
        "missing": len(column.values) - len(known),
    }


def _pending(key: str, shown: list[dict[str, str]]) -> list[tuple[int, str, str]]:
    """The edits that differ from the sheet: a row, "role" or "kind", and the new value."""
    edits = st.session_state[key]["edited_rows"] if key in st.session_state else {}
    return [
        (int(row), field, value)
        for row, cells in edits.items()
        for field, value in cells.items()
        if int(row) < len(shown) and value and value != shown[int(row)][field]
    ]


def _apply(names: list[str], edits: list[tuple[int, str, str]]) -> None:
    for row, field, value in edits:
        if source := uploads.current_source():
            name, choices = names[row], source.choices
            if field == "kind":
                choose(kinds={**choices.kinds, name: value})
            elif value == "target":
                choose_target(name)
            else:
                # A target that gets another role leaves the choice of the next one to the guess.
                target = None if choices.target == name else choices.target
                choose(use={**choices.use, name: value == "feature"}, target=target)


def _options(source: Source, sheet: ColumnSheet) -> None:
    choices = source.choices
    others = [column.name for column in sheet.columns if column.role != "target"]
    st.caption(tr("A row for each column. Double-click its role or its kind to change it."))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        with st.container(horizontal=True, width="content"):
            for label, use in (
                (tr("Select all"), dict.fromkeys(others, True)),
                (tr("Select none"), dict.fromkeys(others, False)),
                (tr("Select as guessed"), {}),
            ):
                st.button(label, on_click=choose, kwargs={"use": use, "target": sheet.target.name})
        state = showing(source, "degree", choices.degree, lambda it: choose(degree=it))
        st.slider(tr("Polynomial degree"), 1, 6, choices.degree, width=200, **state)
        state = showing(source, "share", choices.test_percent, lambda it: choose(test_percent=it))
        st.slider(
            tr("Test share"), 5, 50, choices.test_percent, 5, format="%d%%", width=200, **state
        )
