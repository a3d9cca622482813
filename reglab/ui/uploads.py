"""A visitor's table. It and all that is drawn from it live in their session, nowhere else."""

import weakref
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import streamlit as st

from reglab.lessons.kit.store import SceneStore

if TYPE_CHECKING:
    from reglab.study import Problem, Tuned


@dataclass(repr=False)
class Upload:
    problem: "Problem"
    choices: object  # what the problem was prepared with
    scenes: SceneStore = field(default_factory=lambda: SceneStore(megabytes=8))
    tuned: "dict[str, Tuned]" = field(default_factory=dict)  # the latest of each penalty

    @property
    def lent(self) -> "Problem":
        """For callbacks, which Streamlit keeps until well after the table has been replaced."""
        problem: Problem = weakref.proxy(self.problem)
        return problem


def current_upload() -> Upload | None:
    upload: Upload | None = st.session_state.get("upload")
    return upload


def keep_upload(upload: Upload | None) -> None:
    replace_in_session("upload", upload)


def replace_in_session(key: str, value: object) -> None:
    """Assignment alone would keep the old value in memory until the next run."""
    st.session_state.pop(key, None)
    st.session_state[key] = value
