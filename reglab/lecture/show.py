"""A lesson with its guide, or a talk: what a query means in it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

from reglab.language import LANGUAGES, language, tr
from reglab.lecture.talk import Step, Talk, guide
from reglab.lessons.kit.common import UPLOAD
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.links import SHOWING
from reglab.lessons.kit.settings import Choice, Values
from reglab.lessons.kit.store import SceneStore
from reglab.player.markup import line_html
from reglab.player.show import Slide, show_data
lazy from reglab.data.splits import Split

Query = dict[str, str]


class OwnTable(Protocol):
    """A visitor's table, with the only store that may hold its Scenes."""

    @property
    def data(self) -> Split: ...
    @property
    def scenes(self) -> SceneStore: ...
    def fitting(self) -> AbstractContextManager[None]: ...


@dataclass(frozen=True)
class Place:
    query: Query  # as the address should spell it
    step: Step | None = None
    click: int = 0
    lesson: Lesson | None = None
    link: Query = field(default_factory=dict)  # the step's own link under the query
    values: Values = field(default_factory=Values)
    position: Position = field(default_factory=dict)
    table: OwnTable | None = None  # if the picture is of one
    notice: str = ""
    pins: tuple[float, ...] = ()  # more λ that its Scene must hold

    def lesson_query(self) -> Query:
        """A link to the lesson that shows this very picture."""
        assert self.lesson
        more = {id: self.link[id] for id in (*self.lesson.sweeps, *SHOWING) if id in self.link}
        return self.lesson.query(self.values) | more or {"guide": "0"}


def _no_file(name: str) -> str:
    raise ValueError(tr("{name} is not among the talk's files").format(name=name))


@dataclass(frozen=True)
class Show:
    """With a `lesson`, the talk is its guide, and a query that names no step is its full page."""

    lesson: Lesson | None
    talk: Talk | None
    table: Callable[[Step | None], OwnTable | None] = lambda step: None
    picture: Callable[[str], str] = _no_file  # a file's data address

    @classmethod
    def of(cls, lesson: Lesson, table: OwnTable | None = None) -> Show:
        return cls(lesson, guide(lesson.slug), lambda step: table)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.talk.steps if self.talk else ()

    def slide_query(self, number: int, click: int = 0) -> Query:
        place = {"guide" if self.lesson else "at": str(number)}
        return place | ({"shown": str(click)} if click else {})

    def slides(self) -> list[Slide]:
        return [
            Slide(
                self.slide_query(number, index),
                number,
                index,
                line_html(step.headline),
                "next" if not index else "check" if click.sets.get("check") == "1" else "answer",
                list(step.lesson.sweeps) if step.lesson else [],
                list(click.sets),
                click.play,
            )
            for number, step in enumerate(self.steps, 1)
            for index, click in enumerate(step.clicks)
        ]

    def data(self, id: str) -> dict[str, Any]:
        sweeps = list(self.lesson.sweeps) if self.lesson else []
        return show_data(id, sweeps, self.slides(), talk=not self.lesson)

    def place(self, query: Mapping[str, str]) -> Place:
        """Whatever is malformed falls back to its default."""
        number, click = self._step_in(query)
        step = self.steps[number - 1] if number else None
        address = self.slide_query(number, click) if step else {}
        lesson = step.lesson if step else self.lesson
        if lesson is None:
            return Place(address | _of_the_page(query), step, click)
        base, table = step.query(click) if step else {}, self.table(step)
        link = base | dict(query)
        values, position, _ = lesson.read(link, Values(upload=table.data if table else None))
        own = lesson.query(values)
        for setting in (it for it in lesson.settings if it.id in query):
            if setting.id in base and values.items[setting.id] is not None:
                text = setting.dump(values.items[setting.id])
                address |= {setting.id: text} if text != base[setting.id] else {}
            elif setting.id in own:
                address[setting.id] = own[setting.id]
        address |= {id: query[id] for id in (*position, *SHOWING) if id in query}
        if not step and (query.get("guide") == "0" or (self.steps and not address)):
            address = {"guide": "0", **address}
        link = {id: text for id, text in link.items() if id not in lesson.sweeps or id in position}
        private = table if values.items.get("data") == UPLOAD else None
        notice = "" if step and step.data else _replaced(lesson, values, link)
        address |= _of_the_page(query)
        return Place(address, step, click, lesson, link, values, position, private, notice)

    def _step_in(self, query: Mapping[str, str]) -> tuple[int, int]:
        """The step from 1, or 0 for the full page, and its click."""
        numbers = {str(number): number for number in range(1, len(self.steps) + 1)}
        bare = not self.lesson or not query.keys() & self._known()
        number = numbers.get(query.get("guide" if self.lesson else "at", ""), 0)
        number = number or int(bool(self.steps) and bare and query.get("guide") != "0")
        clicks = [str(it) for it in range(len(self.steps[number - 1].clicks))] if number else []
        return number, int(query["shown"]) if query.get("shown") in clicks else 0

    def _known(self) -> set[str]:
        assert self.lesson
        return {*(it.id for it in self.lesson.settings), *self.lesson.sweeps, *SHOWING, "present"}


def _of_the_page(query: Mapping[str, str]) -> Query:
    allowed = {"present": ("1", "light", "dark"), "lang": LANGUAGES}
    kept = {id: query[id] for id, texts in allowed.items() if query.get(id) in texts}
    return kept | {id: query[id] for id in ("course", "talk") if id in query}


def _replaced(lesson: Lesson, values: Values, link: Query) -> str:
    """Says so when a choice that was asked for is not among the options."""
    for setting in lesson.settings:
        asked, now = link.get(setting.id), values.items[setting.id]
        if type(setting) is Choice and asked not in (None, now) and setting.when(values):
            message = (
                tr(
                    "The uploaded table has expired, or was someone else's. This is {choice} "
                    "instead. You can upload the table again on the page Your data."
                )
                if asked == UPLOAD
                else tr(
                    "{setting} is now {choice}, because the earlier choice is not offered here."
                )
            )
            return message.format(
                setting=tr(setting.label), choice=setting.options_for(values)[now]
            )
    return ""


def with_language(query: Mapping[str, str]) -> Query:
    """For a link that goes to someone else, whose browser may prefer another language."""
    explicit = "lang" in query or language() != "en"
    return {**query, **({"lang": language()} if explicit else {})}
