"""One memory budget for everything that visitors bring to the server.

Tables that are kept between clicks may fill half of it. Work on them shares what is left, and
waits its turn.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, get_ident

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from reglab.language import tr

# Safe on a host with 690 MB, of which the server and its lessons need up to 360.
MEGABYTES = float(os.environ.get("REGLAB_MEMORY_MB", 200))
_LONGEST_WAIT, _TOAST_SECONDS, _POLL_SECONDS = 180, 4, 0.25


class OverBudget(ValueError):
    """The server has no memory for this. `str` gives a message for the visitor."""

    def __str__(self) -> str:
        return tr(
            "This server does not have enough free memory for that. Try again in a few minutes, "
            "or run reglab on your own computer."
        )


class Budget:
    def __init__(self, megabytes: float) -> None:
        self._total = megabytes
        self._kept: dict[str, float] = {}
        self._running: dict[int, tuple[str | None, float]] = {}  # by thread
        self._changed = Condition()

    def keep(self, visitor: str, megabytes: float) -> bool:
        """Sets what a visitor keeps between clicks, unless that is more than there is room for."""
        with self._changed:
            others = sum(self._kept.values()) - self._kept.get(visitor, 0.0)
            if megabytes and others + megabytes > self._total / 2:
                return False
            self._kept[visitor] = megabytes
            if not megabytes:
                del self._kept[visitor]
            self._changed.notify_all()
            return True

    @contextmanager
    def reserve(self, megabytes: float, visitor: str | None = None) -> Iterator[None]:
        """Waits until the work fits, and until the same visitor's earlier work has ended.

        Raises OverBudget at once if waiting would not help. An inner reservation is part of the
        outer one.
        """
        if get_ident() in self._running:
            yield
            return
        give_up, next_toast = time.monotonic() + _LONGEST_WAIT, time.monotonic() + 1
        while not self._start(megabytes, visitor):
            if time.monotonic() > give_up:
                raise OverBudget
            if get_script_run_ctx(suppress_warning=True):  # A download has no page to write on.
                # On any use of the session, Streamlit ends a run that a newer one replaces.
                st.session_state.get("waiting")
                if time.monotonic() > next_toast:
                    next_toast += _TOAST_SECONDS
                    st.toast(tr("Waiting for other work on this server to finish…"))
        try:
            yield
        finally:
            with self._changed:
                del self._running[get_ident()]
                self._changed.notify_all()

    def _start(self, megabytes: float, visitor: str | None) -> bool:
        def fits() -> bool:
            room = self._total - sum(self._kept.values())
            if megabytes > room:
                raise OverBudget
            running = self._running.values()
            overlaps = visitor is not None and any(owner == visitor for owner, _ in running)
            return not overlaps and megabytes + sum(size for _, size in running) <= room

        with self._changed:
            if started := self._changed.wait_for(fits, _POLL_SECONDS):
                self._running[get_ident()] = visitor, megabytes
            return started


_SERVER = Budget(MEGABYTES)
keep, reserve = _SERVER.keep, _SERVER.reserve
