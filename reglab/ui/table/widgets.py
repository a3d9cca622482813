"""What the parts of the page share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from reglab.language import language
from reglab.ui.table.source import Source


def showing(source: Source, name: str, value: Any, act: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments of a widget that shows `value`, and calls `act` when the user changes it."""
    key = f"{name}-{source.id}-{language()}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: act(st.session_state[key])}
