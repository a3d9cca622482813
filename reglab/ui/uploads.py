"""A visitor's table. It and all that is drawn from it live in their session, nowhere else."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import streamlit as st

from reglab.lessons.store import SceneStore

if TYPE_CHECKING:
    from reglab.study import Problem, Tuned


@dataclass(repr=False)
class Upload:
    problem: "Problem"
    choices: object  # what the problem was prepared with
    scenes: SceneStore = field(default_factory=lambda: SceneStore(megabytes=8))
    tuned: "dict[str, Tuned]" = field(default_factory=dict)  # the latest of each penalty


def current_upload() -> Upload | None:
    upload: Upload | None = st.session_state.get("upload")
    return upload


def keep_upload(upload: Upload | None) -> None:
    st.session_state["upload"] = upload
