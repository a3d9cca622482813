"""What the parts of the page share."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from reglab.language import language
from reglab.ui.table.source import Source


def widget_key(source: Source, name: str, is_stale: Callable[[str], bool]) -> str:
    """A widget whose state no longer agrees with the choices starts afresh, under a new key."""
    versions = st.session_state.setdefault("widget_versions", Counter())
    stem = f"{name}-{source.id}-{language()}"
    if is_stale(f"{stem}-{versions[name]}"):
        versions[name] += 1
    return f"{stem}-{versions[name]}"


def showing(source: Source, name: str, value: Any, act: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments of a widget that shows `value`, and calls `act` when the user changes it.

    Make `value` its default too. A value set through the session is sent in one run only, and if
    that run is interrupted, the browser reports the default as the user's choice.
    """
    key = widget_key(source, name, lambda key: st.session_state.get(key, value) != value)
    return {"key": key, "on_change": lambda: act(st.session_state[key])}


def selecting(
    source: Source, name: str, options: Sequence[Any], value: Any, act: Callable[[Any], None]
) -> dict[str, Any]:
    """`showing` for a select box, with its options and its default."""
    index = options.index(value) if value in options else None
    return {"options": options, "index": index, **showing(source, name, value, act)}
