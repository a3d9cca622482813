"""The talk on screen, with the next steps already in the browser."""

from functools import lru_cache

import streamlit as st

from reglab.lecture.slides import encoded_step, slides_and_scenes, talk_html
from reglab.lecture.talk import (
    BUILT_IN,
    Step,
    Talk,
    TalkError,
    decode_talk,
    pack,
    parse_talk,
    unpack,
)
from reglab.lessons.kit.settings import dump_number
from reglab.player import Place, scene_html
from reglab.ui.lesson_page import heading
from reglab.ui.messages import literal, progress_bar
from reglab.ui.player import play, position_query
from reglab.ui.share import share_button
from reglab.ui.visit import Visit, current_visit


@lru_cache(maxsize=1)
def _built_in() -> Talk:
    return parse_talk(BUILT_IN)


def lecture_screen(lede: str) -> None:
    visit = current_visit("lecture")
    row, packed = heading("Lecture", lede), visit.query.get("talk")
    with row:
        _own_talk_button(visit)
    try:
        text = unpack(packed) if packed else BUILT_IN
        talk = parse_talk(text) if packed else _built_in()
        place = _place(visit, talk)
        slides, scenes = slides_and_scenes(talk, range(place.at - 1, place.at + 3))
    except TalkError as mistake:
        st.error(literal(str(mistake)))
        visit.publish(visit.query)
        return
    with row:
        st.download_button(
            "Offline file", lambda: talk_html(talk), "lecture.html", "text/html", on_click="ignore"
        )
        _share(talk.steps[place.at], place)
    play(visit, slides, scenes, place, talk=True)
    query = {"at": str(place.at + 1), **({"shown": "1"} if place.shown else {})}
    visit.publish(
        query | position_query(visit, place.position) | ({"talk": packed} if packed else {})
    )


def _place(visit: Visit, talk: Talk) -> Place:
    numbers = {str(index + 1): index for index in range(len(talk.steps))}
    at = numbers.get(visit.query.get("at", ""), 0)
    lesson = talk.steps[at].link.lesson
    position = lesson.read({id: visit.query[id] for id in lesson.sweeps if id in visit.query})[1]
    return Place(at, visit.query.get("shown") == "1", position=position)


def _share(step: Step, place: Place) -> None:
    """The hall gets the lesson itself, as it stands on screen."""
    link = step.link
    played = {step.play.id: step.play.to} if step.play and place.shown else {}
    position = link.position | played | place.position

    query = link.lesson.query(link.values) | {id: dump_number(at) for id, at in position.items()}
    share_button(
        link.lesson.slug,
        query,
        lambda: scene_html(step.headline, encoded_step(step).json, position),
    )


def _own_talk_button(visit: Visit) -> None:
    with st.popover("Your own talk"):
        st.markdown("Paste lesson links under headlines. The ready-made talk shows how.")
        st.download_button(
            "The ready-made talk", BUILT_IN, "talk.md", "text/markdown", on_click="ignore"
        )
        file = st.file_uploader("Open a talk file", max_upload_size=1)
        st.caption("An opened talk is kept in the address, so that a reload keeps it.")
        if "talk" in visit.query:
            st.button("Back to the ready-made talk", on_click=visit.jump, args=({},))
        if file is None or st.session_state.get("opened_talk") == file.file_id:
            return
        try:
            text = decode_talk(file.getvalue())
            steps = parse_talk(text).steps
            with progress_bar("Checking the steps…", inline=True) as progress:
                for done, step in enumerate(steps):
                    progress(done / len(steps))
                    encoded_step(step)
        except TalkError as mistake:
            st.error(literal(str(mistake)))
            return
    st.session_state["opened_talk"] = file.file_id
    visit.jump({"talk": pack(text)})
    st.rerun()
