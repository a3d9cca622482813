"""What the parts of the page share."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from reglab.language import language
from reglab.ui.table.source import Source


def showing(source: Source, name: str, value: Any, act: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments of a widget that shows `value`, and calls `act` when the user changes it.

    Make `value` its default too. A value set through the session is sent in one run only, and if
    that run is interrupted, the browser reports the default as the user's choice.
    """
    versions = st.session_state.setdefault("widget_versions", Counter())
    stem = f"{name}-{source.id}-{language()}"
    if st.session_state.get(f"{stem}-{versions[name]}", value) != value:
        versions[name] += 1  # Something else has changed it, so the widget starts afresh.
    key = f"{stem}-{versions[name]}"
    return {"key": key, "on_change": lambda: act(st.session_state[key])}


def index_of(value: object, options: Sequence[object]) -> int | None:
    return options.index(value) if value in options else None
