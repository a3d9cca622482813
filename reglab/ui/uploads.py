"""Visitors' tables. Each is seen only by its own session, and is freed when its visitor has gone.

They are not in `st.session_state`, which Streamlit keeps for an unbounded time after a visit.
"""

import gc
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from threading import Event, RLock, Thread
from typing import TYPE_CHECKING

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from reglab.lessons.kit.store import SceneStore
from reglab.ui import budget

if TYPE_CHECKING:  # Not lazy, because a dataclass would load it to read its annotations.
    from reglab.study import PreparedTable, Tuned
    from reglab.ui.table.source import Source

_SCENE_MEGABYTES = 6
# Only the tables last drawn keep their Scenes, within an eighth of the budget.
_TABLES_WITH_SCENES = max(int(budget.MEGABYTES / 8 / _SCENE_MEGABYTES), 1)
# Seconds. Streamlit lets a browser reconnect for two minutes.
_GONE, _IDLE, _SWEEP = 120, 15 * 60, 15


@dataclass(eq=False, repr=False)
class Upload:
    """A visitor's table, as prepared."""

    data: PreparedTable
    visitor: str
    megabytes: float
    """What a fit needs while it runs."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    scenes: SceneStore = field(default_factory=lambda: SceneStore(_SCENE_MEGABYTES))
    tuned: dict[str, tuple[float, Tuned]] = field(default_factory=dict)
    """Each penalty's latest model, and the mix that it was asked for."""
    fitted_at: float = 0.0

    @contextmanager
    def fitting(self) -> Iterator[None]:
        """Solve anything of this table in here. May raise `reglab.ui.budget.OverBudget`."""
        with budget.reserve(self.megabytes, self.visitor):
            _drop_older_scenes(self)
            yield


@dataclass(eq=False, repr=False)
class _Visit:
    source: Source
    active_at: float = field(default_factory=time.monotonic)
    connected_at: float = field(default_factory=time.monotonic)


_lock = RLock()
_visits: dict[str, _Visit] = {}


def this_visitor() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def current_source() -> Source | None:
    if visit := _visits.get(this_visitor()):
        visit.active_at = visit.connected_at = time.monotonic()
    return visit.source if visit else None


def current_upload() -> Upload | None:
    return upload_of(this_visitor()) if current_source() else None


def upload_of(visitor: str) -> Upload | None:
    """For callbacks. Streamlit keeps those after their visitor has gone, so they hold no table."""
    visit = _visits.get(visitor)
    return visit.source.upload if visit else None


def admit(source: Source, megabytes: float) -> None:
    """Makes `source` its visitor's table. If that raises OverBudget, the last one stays."""
    with _lock:
        _keep(source.visitor, megabytes)
        _visits[source.visitor] = _Visit(source)
    _start_sweeping()


def resize(source: Source, megabytes: float) -> None:
    with _lock:
        visit = _visits.get(source.visitor)
        if visit and visit.source is source:  # A run may outlast the table that it began with.
            _keep(source.visitor, megabytes)


def forget(visitor: str) -> None:
    with _lock:
        _visits.pop(visitor, None)
        budget.keep(visitor, 0)
    gc.collect()  # The stack of one of their runs may be in a cycle, and hold the table.


def _keep(visitor: str, megabytes: float) -> None:
    """If there is no room, those who have disconnected or long been idle give up theirs."""
    long_ago = time.monotonic() - _IDLE
    absent = [
        other
        for other, visit in sorted(_visits.items(), key=lambda item: item[1].active_at)
        if other != visitor and (visit.active_at < long_ago or not _is_connected(other))
    ]
    while not budget.keep(visitor, megabytes):
        if not absent:
            raise budget.OverBudget
        forget(absent.pop(0))


def _is_connected(visitor: str) -> bool:
    return not runtime.exists() or runtime.get_instance().is_active_session(visitor)


def free_the_departed() -> None:
    now = time.monotonic()
    with _lock:
        for visitor in filter(_is_connected, _visits):
            _visits[visitor].connected_at = now
        gone = [visitor for visitor, visit in _visits.items() if now - visit.connected_at > _GONE]
        for visitor in gone:
            forget(visitor)


@cache
def _start_sweeping() -> None:
    """Streamlit tells nobody when a session has ended for good."""

    def sweep() -> None:
        while not Event().wait(_SWEEP):
            free_the_departed()

    Thread(target=sweep, daemon=True).start()


def _drop_older_scenes(latest: Upload) -> None:
    latest.fitted_at = time.monotonic()
    with _lock:
        uploads = [it for it in map(upload_of, _visits) if it and it.fitted_at]
    for upload in sorted(uploads, key=lambda it: it.fitted_at)[:-_TABLES_WITH_SCENES]:
        upload.scenes, upload.fitted_at = SceneStore(_SCENE_MEGABYTES), 0.0
