"""The first screen of a lesson: its heading, and the player with its guide or its controls."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reglab.language import tr
from reglab.lecture.show import Place, Query, Show
from reglab.lecture.views import Viewed, encoded_at, view_of
from reglab.lessons.kit.lesson import Lesson, LessonError, Position
from reglab.lessons.kit.settings import Values
from reglab.scenes.scene import Scene
from reglab.solvers import NoFiniteSolution, SolverError
from reglab.ui.budget import OverBudget
from reglab.ui.messages import literal, progress_bar
from reglab.ui.player import current_request, play, redirect, wanted_query
from reglab.ui.share import link_to, share_button
from reglab.ui.uploads import current_upload


@dataclass(frozen=True)
class OnScreen:
    lesson: Lesson
    values: Values
    position: Position  # of every sweep
    outline: Scene
    guided: bool = False


def heading(title: str, lede: str) -> DeltaGenerator:
    """Returns the end of the title's row, for buttons."""
    row = st.container(key="heading", horizontal=True, vertical_alignment="center")
    row.title(title, anchor=False, width="content")
    row.markdown(lede, width="stretch")
    return row


def controls_row() -> DeltaGenerator:
    return st.container(key="controls", horizontal=True, vertical_alignment="bottom")


def lesson_screen(
    lesson: Lesson, title_row: DeltaGenerator | None = None, share: bool = True
) -> OnScreen | None:
    """Draws the first screen. Returns nothing if the settings have no picture."""
    request, upload = current_request(), current_upload()
    show = Show.of(lesson, upload)
    place = show.place(wanted_query())
    if place.table and upload and _is_new(upload.id) and "lam" in place.query:
        redirect(_without_lam(place))  # Each new model opens at its own best λ.
        place = show.place(wanted_query())
    title_row = title_row or heading(
        tr(lesson.title), "" if place.step else lesson.lede(place.values)
    )
    try:
        with progress_bar() as progress:
            place = replace(place, values=replace(place.values, progress=progress))
            if request.was is not None and not request.still:
                place = _on_the_slider(show, place, request.was)
            viewed = view_of(show, place, still=request.still, progress=progress)
    except OverBudget as refusal:
        st.error(literal(str(refusal)))
        return None
    link = partial(link_to, lesson.slug)
    play(show, f"{lesson.slug} {upload and upload.id}", place, viewed, lambda it: link(it.query))
    if share:
        with title_row:
            share_button(link(place.query), place, viewed)
    return _on_screen(place, viewed)


def _on_screen(place: Place, viewed: Viewed) -> OnScreen | None:
    if not (viewed.encoded and place.lesson):
        return None
    outline = viewed.encoded.outline
    return OnScreen(
        place.lesson, place.values, outline.position(place.position), outline, bool(place.step)
    )


def _is_new(upload: str) -> bool:
    """Whether this page has not shown that table before."""
    seen = st.session_state.setdefault("seen_uploads", {})
    last, seen[current_request().page] = seen.get(current_request().page), upload
    return bool(last != upload)


def _without_lam(place: Place) -> Query:
    return {id: text for id, text in place.query.items() if id != "lam"}


def _on_the_slider(show: Show, place: Place, was: Query) -> Place:
    """λ outlasts a change of setting, unless new data leaves it off the end of the slider."""
    same_data = show.place(was).values.items.get("data") == place.values.items.get("data")
    if "lam" not in place.query or same_data:
        return place
    try:
        sweep = encoded_at(replace(place, position={})).outline.sweep("lam")
    except LessonError, NoFiniteSolution, SolverError:
        return place
    if not sweep or sweep.values[0] <= place.position["lam"] <= sweep.values[-1]:
        return place
    notice = tr("λ has moved, because {lam:g} is outside its range for this data.")
    return replace(show.place(_without_lam(place)), notice=notice.format(lam=place.position["lam"]))
