"""A talk on screen. The browser fetches the rest of it meanwhile, and then needs no server."""

import hashlib
from dataclasses import replace
from pathlib import PurePosixPath

import streamlit as st

from reglab.language import N_, language, speaking, tr
from reglab.lecture.export import talk_html, viewed_slides
from reglab.lecture.files import MOST_PICTURE_MB, PICTURE_TYPES, picture_address
from reglab.lecture.packing import decode_talk, pack, unpack
from reglab.lecture.show import Place, Query, Show
from reglab.lecture.talk import (
    COURSES,
    Step,
    Talk,
    TalkError,
    parse_talk,
    ready_made,
    ready_made_file,
)
from reglab.lecture.views import view_of
from reglab.ui.budget import MEGABYTES, OverBudget, reserve
from reglab.ui.lesson_page import heading
from reglab.ui.messages import literal, progress_bar
from reglab.ui.player import current_request, play, redirect, wanted_query
from reglab.ui.share import app_address, link_to, share_button
from reglab.ui.uploads import Upload, current_upload, this_visitor, upload_of

_TALK_NAMES = {"first": N_("First course"), "deeper": N_("Going deeper")}
_MOST_PICTURES_MB = 8
_MB_A_SCENE = 1.4  # twice the largest, while an offline file is built


def lecture_screen() -> None:
    lede = tr("PageDown and PageUp move through the talk. P is projector mode; ? lists the keys.")
    row = heading(tr("Lecture"), lede)
    with row:
        _talks_button(wanted_query())
    query, upload = wanted_query(), current_upload()
    try:
        talk = parse_talk(unpack(query["talk"])) if "talk" in query else ready_made(_course(query))
        show = _show(talk, st.session_state.get("talk_pictures", {}), strict=False)
        place = show.place(query)
        viewed = view_of(show, place, still=current_request().still)
        content = (
            query.get("talk"),
            _course(query),
            st.session_state.get("opened_talk"),
            upload and upload.id,
        )
        play(show, hashlib.sha256(repr(content).encode()).hexdigest()[:16], place, viewed, _link)
    except (TalkError, OverBudget) as mistake:
        st.error(literal(str(mistake)))
        return
    with row:
        _offline_button(show)
        share_button(_link(place), place, viewed)


def _course(query: Query) -> str:
    return query["course"] if query.get("course") in COURSES else COURSES[0]


def _show(talk: Talk, pictures: dict[str, bytes], strict: bool) -> Show:
    def picture(name: str) -> str:
        try:
            return picture_address(lambda it: pictures.get(PurePosixPath(it).name), name)
        except ValueError:
            if strict:
                raise
            return "data:,"  # Pictures do not outlast a reload. Their descriptions show instead.

    def table(step: Step | None) -> Upload | None:
        upload = upload_of(visitor) if step and step.data else None
        return (
            upload
            if upload and step and step.target in ("", upload.data.sheet.target.name)
            else None
        )

    visitor = this_visitor()  # The offline file is built later, and must not keep the table alive.
    return Show(None, talk, table, picture)


def _link(place: Place) -> str:
    """The hall gets the lesson itself, as it stands on screen, unless it is of a table."""
    if not place.lesson or place.table:
        return ""
    spoken = {"lang": place.query["lang"]} if "lang" in place.query else {}
    return link_to(place.lesson.slug, place.lesson_query() | spoken)


def _offline_button(show: Show) -> None:
    spoken, app = language(), app_address()
    clicks = ((step.lesson, click) for step in show.steps for click in step.clicks if step.lesson)
    scenes = sum(
        1 for lesson, click in clicks if not click.play or click.sets.keys() - lesson.sweeps.keys()
    )
    megabytes = 15 + _MB_A_SCENE * scenes

    def build() -> bytes:
        with speaking(spoken), reserve(megabytes):
            return talk_html(show, app)

    obstacles = [it.table_wanted() for it in show.steps if it.data and not show.table(it)]
    obstacles += [str(OverBudget())] * (megabytes > MEGABYTES)
    own_data = any(step.data for step in show.steps)
    warning = tr("The file holds pictures drawn from your table.") if own_data else None
    st.download_button(
        tr("Offline file"),
        build,
        "lecture.html",
        "text/html",
        help=literal(obstacles[0]) if obstacles else warning,
        on_click="ignore",
        disabled=bool(obstacles),
    )


def _talks_button(query: Query) -> None:
    def go(to: Query) -> None:
        redirect(to | {id: query[id] for id in ("lang",) if id in query}, push=True)

    for course, name in _TALK_NAMES.items():
        if ("talk" in query or course != _course(query)) and st.button(tr(name), key=course):
            go({"course": course} if course != COURSES[0] else {})
            st.rerun()
    popover = st.popover(tr("Your own talk"), key="own_talk", on_change="rerun")
    with popover:
        st.markdown(
            tr("Write steps with headlines, text and links. The ready-made talk shows how.")
        )
        text = ready_made_file(_course(query)).read_text(encoding="utf-8")
        st.download_button(
            tr("The ready-made talk"), text, "talk.md", "text/markdown", on_click="ignore"
        )
        files = st.file_uploader(
            tr("Open a talk file, with its pictures"),
            accept_multiple_files=True,
            max_upload_size=MOST_PICTURE_MB,
            key=f"talk_files_{st.session_state.get('opened_talk')}",
        )
        st.caption(tr("An opened talk's text is kept in the address, so that a reload keeps it."))
        try:
            opened = _open({file.name: file.getvalue() for file in files})
        except (TalkError, OverBudget) as mistake:
            st.error(literal(str(mistake)))
            return
    if opened:
        st.session_state["opened_talk"] = files[-1].file_id  # which also empties the uploader
        del st.session_state["own_talk"]
        go({"talk": opened})
        st.rerun()


def _open(files: dict[str, bytes]) -> str:
    """The packed talk among these files, once every step of it has been shown to work."""
    pictures = {
        name: data
        for name, data in files.items()
        if PurePosixPath(name).suffix.lower() in PICTURE_TYPES
    }
    talks = [
        data
        for name, data in files.items()
        if name not in pictures and not name.lower().endswith((".csv", ".xlsx"))
    ]
    if not talks:
        return ""
    if sum(map(len, pictures.values())) > _MOST_PICTURES_MB << 20:
        raise TalkError(
            tr("A talk's pictures have at most {size} MB.").format(size=_MOST_PICTURES_MB)
        )
    text = decode_talk(talks[-1])
    show = _show(parse_talk(text), pictures, strict=True)
    # A step whose table is not open yet says so when it is shown.
    ready = (step for step in show.steps if not step.data or show.table(step))
    show = replace(show, talk=Talk("", tuple(ready)))
    count = len(show.slides())
    with progress_bar(tr("Checking the steps…"), inline=True) as progress:
        for done, _ in enumerate(viewed_slides(show, live=True), 1):
            progress(done / count)
    st.session_state["talk_pictures"] = pictures
    return pack(text)
