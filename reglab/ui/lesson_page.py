"""The first screen of a lesson: its heading, its controls and its picture."""

import time
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from reglab.lessons.kit.common import UPLOAD
from reglab.lessons.kit.lesson import Lesson, LessonError, Position
from reglab.lessons.kit.settings import Point, Values
from reglab.lessons.kit.store import SHARED, Encoded, SceneStore
from reglab.player import Place, Slide, scene_html
from reglab.scenes.scene import Scene
from reglab.solvers import NoFiniteSolution, SolverError
from reglab.ui.controls import Controls
from reglab.ui.messages import literal, progress_bar
from reglab.ui.player import Edit, play, position_query
from reglab.ui.share import share_button
from reglab.ui.uploads import current_upload
from reglab.ui.visit import Visit, current_visit

# Seconds. The browser handles what arrives together in one go, and would keep a new picture waiting
# while it redraws widgets and formulas.
_HEAD_START = 0.1


@dataclass(frozen=True)
class OnScreen:
    lesson: Lesson
    values: Values
    position: Position  # of every sweep
    outline: Scene


def heading(title: str, lede: str) -> DeltaGenerator:
    """Returns the end of the title's row, for buttons."""
    row = st.container(key="heading", horizontal=True, vertical_alignment="center")
    row.title(title, anchor=False, width="content")
    row.markdown(lede, width="stretch")
    return row


def controls_row() -> DeltaGenerator:
    return st.container(key="controls", horizontal=True, vertical_alignment="bottom")


def lesson_screen(
    lesson: Lesson, title_row: DeltaGenerator | None = None, row: DeltaGenerator | None = None
) -> OnScreen | None:
    """Draws the first screen. Returns nothing if the settings have no picture."""
    page = lesson.slug
    visit = current_visit(page, tuple(s.id for s in lesson.settings if s.carried))
    upload = current_upload()
    values, position, _ = lesson.read(visit.query, Values(upload=upload.data if upload else None))
    private = upload is not None and values.items.get("data") == UPLOAD
    title_row = title_row or heading(lesson.title, lesson.lede(values))
    encoded, failure = None, ""
    with progress_bar() as values.progress:
        try:
            encoded = _encoded(
                upload.scenes if upload and private else SHARED, lesson, visit, values, position
            )
        except (LessonError, NoFiniteSolution, SolverError) as error:
            failure = str(error)
    query = {**lesson.query(values), **position_query(visit, position)}
    sweeps = encoded.outline.sweeps if encoded else ()
    full_position = {sweep.id: position.get(sweep.id, sweep.start) for sweep in sweeps}

    row = row or controls_row()

    def draw_controls() -> None:
        controls = Controls(lesson, visit, values, full_position.get("lam", 1.0))
        with row:
            controls.draw()
        with title_row:
            controls.draw_presets()
            if encoded and page != "home":
                link = {key: text for key, text in query.items() if key != "present"}
                to_html = partial(scene_html, lesson.title, encoded.json, full_position)
                share_button(page, link, to_html, private)

    def draw_picture() -> None:
        if encoded:
            slides, scenes = [Slide(encoded.id, lesson.title)], {encoded.id: encoded.json}
            on_edit = partial(_apply, lesson, visit)
            play(visit, slides, scenes, Place(position=position), on_edit=on_edit)
        else:
            st.error(literal(failure))

    last, visit.scene_id = visit.scene_id, encoded.id if encoded else None
    if last in (None, visit.scene_id):  # On a new page, the controls take their room first.
        draw_controls()
        draw_picture()
    else:
        draw_picture()
        time.sleep(_HEAD_START)
        draw_controls()
    visit.publish(query)
    if visit.notice:
        st.toast(visit.notice)
        visit.notice = ""
    return OnScreen(lesson, values, full_position, encoded.outline) if encoded else None


def _encoded(
    store: SceneStore, lesson: Lesson, visit: Visit, values: Values, position: Position
) -> Encoded:
    sweep = store.get(lesson, values).outline.sweep("lam")
    if sweep:
        # λ survives a change of setting, unless new data leaves it off the end of the slider.
        low, high = ends = sweep.values[0], sweep.values[-1]
        if visit.lam_ends not in (None, ends) and not low <= position.get("lam", low) <= high:
            del position["lam"]
            visit.jump({key: text for key, text in visit.query.items() if key != "lam"})
        visit.lam_ends = ends
    return store.get(lesson, values, [position["lam"]] if "lam" in position else [])


def _apply(lesson: Lesson, visit: Visit, edit: Edit) -> None:
    old = lesson.read(visit.query)[0].items
    for setting in lesson.settings:
        if isinstance(setting, Point) and setting.id == edit["setting"]:
            try:
                new = setting.moved(old[setting.id], edit["index"], edit["x"], edit["y"])
                visit.change({setting.id: setting.dump(new)})
            except ValueError as refusal:
                visit.notice = str(refusal)
