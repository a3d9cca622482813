"""A visitor's table. It and all that is drawn from it live in their session, nowhere else."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import RLock
from typing import TYPE_CHECKING

import streamlit as st

from reglab.lessons.kit.store import SceneStore

if TYPE_CHECKING:
    from reglab.study import Problem, Tuned


@dataclass(repr=False)
class Upload:
    data: "Problem"
    choices: object  # what the problem was prepared with
    scenes: SceneStore = field(default_factory=lambda: SceneStore(megabytes=8))
    tuned: "dict[str, Tuned]" = field(default_factory=dict)  # the latest of each penalty
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # new with each preparation
    _turn: RLock = field(default_factory=RLock)

    @contextmanager
    def fitting(self) -> Iterator[None]:
        """Solve anything of this table in here. May raise `reglab.ui.budget.OverBudget`."""
        with self._turn:
            yield


def current_upload() -> Upload | None:
    upload: Upload | None = st.session_state.get("upload")
    return upload


def keep_upload(upload: Upload | None) -> None:
    replace_in_session("upload", upload)


def replace_in_session(key: str, value: object) -> None:
    """Assignment alone would keep the old value in memory until the next run."""
    st.session_state.pop(key, None)
    st.session_state[key] = value
