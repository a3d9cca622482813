"""The player as a Streamlit component."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from reglab.lessons.kit.settings import dump_number
from reglab.player import Place, Slide, script, show_data, stylesheet
from reglab.ui.visit import Visit

Edit = dict[str, Any]


def play(
    visit: Visit,
    slides: list[Slide],
    scenes: dict[str, str],
    place: Place,
    *,
    talk: bool = False,
    on_edit: Callable[[Edit], None] | None = None,
) -> None:
    def moved() -> None:
        reported = st.session_state["player"]["place"]
        if reported and reported["revision"] == visit.revision:
            _record(visit, reported, talk)

    def edited() -> None:
        batch = st.session_state["player"]["edits"]
        if batch and on_edit:
            visit.answered = batch["id"]
            for edit in batch["edits"]:
                on_edit(edit)

    place = _opening_place(visit, tuple(scenes), replace(place, present=is_present(visit)))
    show = show_data(slides, {}, place, talk=talk) | {"order": list(scenes)}
    show.update(revision=visit.revision, answered=visit.answered, editable=on_edit is not None)
    # A line for each Scene, or Streamlit would quote and unquote all of that JSON again.
    data = "\n".join([json.dumps(show), *scenes.values()]).encode()
    # Plotly's styles are global, so the player stays out of a shadow root.
    mount = st.components.v2.component(
        "reglab_player", js=script("in_streamlit"), css=stylesheet(), isolate_styles=False
    )
    mount(key="player", data=data, on_place_change=moved, on_edits_change=edited)


def is_present(visit: Visit) -> bool:
    return visit.query.get("present") == "1"


def position_query(visit: Visit, position: dict[str, float]) -> dict[str, str]:
    query = {id: dump_number(value) for id, value in position.items()}
    return {**query, "present": "1"} if is_present(visit) else query


def _record(visit: Visit, place: dict[str, Any], talk: bool) -> None:
    if talk:
        visit.change(dict.fromkeys(("lam", "step", "degree")))
        visit.change({"at": str(place["at"] + 1), "shown": "1" if place["shown"] else None})
    visit.change({id: dump_number(value) for id, value in place["position"].items()})
    visit.change({"present": "1" if place["present"] else None})


def _opening_place(visit: Visit, scenes: tuple[str, ...], place: Place) -> Place:
    """While only the place changes, the message stays the same and is not sent again."""
    subject, opening = st.session_state.get("opening", (None, place))
    if subject != (visit.revision, scenes):
        opening = place
        st.session_state["opening"] = (visit.revision, scenes), place
    assert isinstance(opening, Place)
    return opening
