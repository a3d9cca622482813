"""Progress, and messages that may quote a visitor's own text."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from reglab.language import tr
from reglab.model.progress import Report

_PATIENCE = 0.4  # seconds before a progress bar appears
_WORD_JOINER = "\u2060"


def literal(text: str) -> str:
    """Markdown that shows `text` as it is."""
    # Addresses, emoji codes and arrows are found after escapes are read, so they are broken up.
    unlinked = re.sub(
        r"(:(?=\S)|@|www(?=\.)|[<>-](?=[-=>]))", rf"\1{_WORD_JOINER}", text, flags=re.I
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(unlinked.split()))


@contextmanager
def progress_bar(text: str = "", inline: bool = False) -> Iterator[Report]:
    slot = st.empty() if inline else st.container(key="progress").empty()
    due = first_due = time.monotonic() + _PATIENCE

    def report(fraction: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            slot.progress(min(max(fraction, 0.0), 1.0), text or tr("Solving…"))
            due = time.monotonic() + 0.1

    yield report
    if due > first_due:
        slot.empty()
