"""The view of a place in a show: its Scene, its controls and its words."""

import html
import re
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

import numpy as np

from reglab.language import tr
from reglab.lecture import controls
from reglab.lecture.show import Place, Show
from reglab.lecture.talk import Step
from reglab.lessons.kit.lesson import Lesson, LessonError
from reglab.lessons.kit.settings import Number, Point, Rate, dump_number
from reglab.lessons.kit.store import SHARED, Encoded
from reglab.model.progress import Report, unreported
from reglab.player.markup import MarkupError, line_html, markdown_html
from reglab.player.show import View
from reglab.scenes.parts import Shown, names_in
from reglab.scenes.swept import Sweep
from reglab.solvers import NoFiniteSolution, SolverError

_FILM_FRAMES = 14


@dataclass(frozen=True)
class Viewed:
    view: View
    encoded: Encoded | None = None
    scenes: dict[str, str] = field(default_factory=dict)  # all that the view names


def view_of(
    show: Show, place: Place, live: bool = True, still: bool = False, progress: Report = unreported
) -> Viewed:
    """`live` is whether Python can be asked again. A `still` has only the frame on screen."""
    view = _words(show, place.step, place.click) if place.step else View()
    if place.lesson is None:
        return Viewed(view)
    if place.step and place.step.data and not show.table(place.step):
        return Viewed(replace(view, failure=place.step.table_wanted()))
    place = replace(place, values=replace(place.values, progress=progress))
    view = _with_controls(view, place, live)
    try:
        encoded = _still(place) if still else encoded_at(place)
        film = [] if still else _film(place)
    except (LessonError, NoFiniteSolution, SolverError) as error:
        return Viewed(replace(view, failure=str(error)))
    named = names_in(place.link, "controls")
    view = replace(
        view,
        scene=encoded.id,
        sliders=[it.id for it in encoded.outline.sweeps if named is None or it.id in named],
        passed={it.id: _passed(place, it) for it in encoded.outline.sweeps},
        limits=_limits(place, encoded, view.controls),
        film=[(text, frame.id) for text, frame in film],
    )
    return Viewed(view, encoded, {it.id: it.json for it in (encoded, *(it for _, it in film))})


def check_step(place: Place, viewed: Viewed) -> None:
    """Raises a TalkError for what a step asks in vain, which the address bar would ignore."""
    step, lesson = place.step, place.lesson
    if not step or not lesson:
        return
    play, faults = step.clicks[place.click].play, lesson.read(place.link, place.values)[2]
    if step.data and not place.table:
        raise step.mistake(
            tr("/{lesson} takes no table of your own").format(lesson=lesson.slug), step.data
        )
    if faults or not viewed.encoded:
        raise step.mistake([*faults, viewed.view.failure][0].rstrip(".。"), lesson.slug)
    outline, ids = (
        viewed.encoded.outline,
        [it.id for it in lesson.settings if it.when(place.values)],
    )
    ids += [sweep.id for sweep in outline.sweeps]
    if play and play.id not in ids:
        fault = tr("with these settings there is no {slider} to play").format(slider=play.id)
        raise step.mistake(fault, f" to {play.to:g}")
    every_id = {*(it.id for it in lesson.settings), *lesson.sweeps}
    for asked, known in (
        (Shown.read(place.link).names(), outline.names - {""}),
        (set(names_in(place.link, "controls") or ()), every_id),
    ):
        for name in sorted(asked - known):
            fault = tr("this picture has nothing called {name!r}; it has {names}")
            raise step.mistake(fault.format(name=name, names=", ".join(sorted(known))), name)


def encoded_at(place: Place) -> Encoded:
    assert place.lesson
    # A step keeps one Scene through its clicks, so that a slider can play from one to the next.
    clicks = place.step.clicks if place.step else []
    lams = [float(click.sets["lam"]) for click in clicks if "lam" in click.sets]
    lams += [*place.pins, *([place.position["lam"]] if "lam" in place.position else [])]
    with place.table.fitting() if place.table else nullcontext():
        store = place.table.scenes if place.table else SHARED
        return store.get(place.lesson, place.values, lams, Shown.read(place.link))


def _passed(place: Place, sweep: Sweep) -> list[float]:
    earlier = (place.step.query(click) for click in range(place.click)) if place.step else ()
    return [float(query.get(sweep.id, sweep.start)) for query in earlier]


def _still(place: Place) -> Encoded:
    assert place.lesson
    with place.table.fitting() if place.table else nullcontext():
        store = place.table.scenes if place.table else SHARED
        return store.still(place.lesson, place.values, place.position, Shown.read(place.link))


def _film(place: Place) -> list[tuple[str, Encoded]]:
    """The pictures on the way, where a click plays a slider that needs Python."""
    step, lesson = place.step, place.lesson
    play = step.clicks[place.click].play if step else None
    if not (step and lesson and play) or play.id in lesson.sweeps or play.id in place.query:
        return []
    (setting,) = (it for it in lesson.settings if it.id == play.id and isinstance(it, Number))
    start = lesson.read(step.query(place.click - 1), place.values)[0].items[play.id]
    if isinstance(setting, Rate):
        stops = [float(f"{it:.3g}") for it in np.geomspace(start, play.to, _FILM_FRAMES + 1)]
    else:
        spaced = np.linspace(start, play.to, _FILM_FRAMES + 1) / setting.step
        stops = [round(round(it) * setting.step, 6) for it in spaced]
    texts = [dump_number(stop) for stop in dict.fromkeys(stops) if stop != play.to]
    frames = (lesson.read(place.link | {play.id: text}, place.values)[0] for text in texts)
    return [
        (text, _still(replace(place, values=it))) for text, it in zip(texts, frames, strict=True)
    ]


def _with_controls(view: View, place: Place, live: bool) -> View:
    lesson, values, step = place.lesson, place.values, place.step
    assert lesson
    named = names_in(place.link, "controls")
    played = [click.play.id for click in step.clicks if click.play] if step else []
    asked = named if named is not None and live else played if step or named is not None else None
    shown = [it for it in lesson.settings if it.when(values) and (asked is None or it.id in asked)]
    if asked is not None:
        markup = controls.chosen_controls(values, shown, live)
    else:
        markup = (
            controls.page_controls(lesson, values, shown) if live else controls.presets_only(lesson)
        )
    effects = controls.effects(lesson, values)
    if place.link.get("check") == "1" and step:  # Other data, or another rate, is checked afresh.
        effects = {id: changes | {"shown": None} for id, changes in effects.items()}
    base = step.query(place.click) if step else {}
    defaults = {
        it.id: it.dump(value)
        for it in lesson.settings
        if (value := values.items[it.id]) is not None
    }
    return replace(
        view,
        name=_file_name(lesson, lesson.query(values)),
        values=defaults | {id: base[id] for id in (*lesson.sweeps, "angle") if id in base},
        handles={it.id: _handle(it) for it in shown if isinstance(it, Point) and live},
        effects=effects,
        controls=markup,
        headline=view.headline if step else html.escape(tr(lesson.title)),
    )


def _handle(setting: Point) -> dict[str, float]:
    return {"reach": setting.reach, "most": getattr(setting, "most", 1)}


def _file_name(lesson: Lesson, query: dict[str, str]) -> str:
    brief = (f"{id}={text}" for id, text in query.items() if len(text) <= 16)
    return re.sub(r"[^\w=.,-]", "", "_".join([f"reglab-{lesson.slug}", *brief]))


def _limits(place: Place, encoded: Encoded, markup: str) -> dict[str, list[tuple[float, float]]]:
    """Each rate's limit at each λ, or 0 where there is none."""
    assert place.lesson
    sweep = encoded.outline.sweep("lam")
    lams = sweep.values if sweep else np.zeros(1)

    def along(rate: Rate) -> list[tuple[float, float]]:
        limits = np.nan_to_num(
            np.broadcast_to(rate.limit(place.values, lams), lams.shape), posinf=0
        )
        return list(zip(lams.tolist(), limits.tolist(), strict=True))

    rates = (it for it in place.lesson.settings if isinstance(it, Rate))
    return {it.id: along(it) for it in rates if f'name="{it.id}"' in markup}


def _words(show: Show, step: Step, click: int) -> View:
    prose = any(kind == "markdown" for it in step.clicks for kind, _ in it.words)
    layout = "alone" if not step.lesson else "beside" if prose or show.lesson else "above"
    texts = ["".join(_piece(show, step, *piece) for piece in it.words) for it in step.clicks]
    if layout == "beside":
        text = "".join(texts[: click + 1])
    else:
        # Every click's words are laid out from the start, so that nothing moves when they appear.
        spoken = [index for index in range(click + 1) if texts[index]]
        seen = spoken[-1:] if layout == "above" else spoken
        text = "".join(
            f"<div{'' if index in seen else ' class=rl-unseen'}>{words}</div>"
            for index, words in enumerate(texts)
            if words
        )
    notes = "".join(f"<p>{line_html(note)}</p>" for note in step.notes)
    return View(layout=layout, headline=line_html(step.headline), text=text, notes=notes)


def _piece(show: Show, step: Step, kind: str, text: str) -> str:
    if kind != "markdown":
        return f'<p class="rl-{kind}">{line_html(text)}</p>'

    def picture(name: str) -> str:
        try:
            return show.picture(name)
        except ValueError as fault:
            raise MarkupError(str(fault), "![") from None

    try:
        return markdown_html(text, picture)
    except MarkupError as fault:
        raise step.mistake(fault, fault.source) from None
