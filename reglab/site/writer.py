"""Writes the pages in each language, with one copy of the player and a file for each Scene."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from plotly.offline import get_plotlyjs

from reglab.language import LANGUAGES, language, speaking, tr
from reglab.lecture.export import app_link, qr_html, viewed_slides
from reglab.lecture.show import Place, Show
from reglab.lecture.talk import COURSES, glossary, ready_made
from reglab.lecture.views import Viewed, view_of
from reglab.lessons import LESSONS, Listed, home, lesson_named
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.links import parse_query, spell
from reglab.player.assets import javascript, stylesheet
from reglab.player.markup import markdown_html
from reglab.player.show import View
from reglab.player.standalone import file_data

_HERE = Path(__file__).parent
_MARKER = "assets/reglab.js"
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"), autoescape=True, trim_blocks=True
)


class SiteError(ValueError):
    """The site cannot be written there."""


def write_site(
    folder: Path,
    app: str = "",
    lessons: Sequence[Listed] = LESSONS,
    talks: Sequence[str] = COURSES,
    report: Callable[[str], None] = lambda page: None,
) -> None:
    """`app` is the address of a running app, to which each step then links."""
    visible = [it for it in folder.glob("*") if not it.name.startswith(".")]
    if visible and not (folder / _MARKER).exists():
        raise SiteError(f"{folder} holds other files. Name a new or empty folder.")
    site = _Site(folder, app, lessons, talks, report)
    style = stylesheet() + (_HERE / "site.css").read_text(encoding="utf-8")
    site.write(_MARKER, f'(() => {{\n"use strict";\n{javascript("in_file")}}})();\n')
    site.write("assets/reglab.css", style)
    site.write("assets/plotly.min.js", get_plotlyjs())
    site.write(".nojekyll", "")  # GitHub Pages then serves the files as they are.
    for code in LANGUAGES:
        with speaking(code):
            site.write_pages()
    for stale in set(folder.glob("scenes/*.js")) - site.written:
        stale.unlink()


@dataclass(frozen=True)
class _Script:
    title: str
    caveat: str
    code: str


@dataclass
class _Site:
    folder: Path
    app: str
    lessons: Sequence[Listed]
    talks: Sequence[str]
    report: Callable[[str], None]
    written: set[Path] = field(default_factory=set)

    @property
    def root(self) -> str:
        """English pages are at the top, and the others in a folder of their language."""
        return "" if language() == "en" else "../"

    def write(self, name: str, text: str) -> None:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        self.written.add(file)

    def write_pages(self) -> None:
        front = Show.of(home.LESSON)
        words = markdown_html("\n\n".join(home.introduction()))
        data = self._data(front, {"": (place := front.place({}), view_of(front, place, False))}, "")
        talks = {it: ready_made(it).title for it in self.talks}
        self._page("index", "home", tr(home.HEADLINE), data=data, words=words, talks=talks)
        self._page("glossary", "glossary", tr("Glossary"), words=markdown_html(glossary()))
        for listed, following in zip(self.lessons, [*self.lessons[1:], None], strict=True):
            self._lesson(lesson_named(listed.slug), following)
        for course, title in talks.items():
            show = Show(None, ready_made(course))
            views = {spell(it.query): (it, viewed) for it, viewed in viewed_slides(show)}
            self._page(f"talk-{course}", "talk", title, data=self._data(show, views, "at=1"))

    def _lesson(self, lesson: Lesson, following: Listed | None) -> None:
        show = Show.of(lesson)
        views = {spell(place.query): (place, viewed) for place, viewed in viewed_slides(show)}
        scripts: list[_Script] = []
        for name, query, place in _full_pages(show, lesson):
            views[query] = place, (viewed := view_of(show, place, live=False))
            scripts += _scripts(name, place, viewed)
        data = self._data(show, views, "guide=1")
        self._page(
            lesson.slug, "lesson", tr(lesson.title), data=data, scripts=scripts, following=following
        )

    def _data(self, show: Show, views: Mapping[str, tuple[Place, Viewed]], opening: str) -> str:
        listed: dict[str, View] = {}
        for query, (place, viewed) in views.items():
            link = app_link(self.app, place, place.query if show.lesson else None)
            listed[query] = replace(viewed.view, app=link, qr="" if show.lesson else qr_html(link))
            for id, scene in viewed.scenes.items():
                self.write(f"scenes/{id}.js", f'reglabScene("{id}", {json.dumps(scene)});\n')
        return file_data(show.data("site"), listed, opening, f"{self.root}scenes/")

    def _page(self, name: str, template: str, title: str, **fields: object) -> None:
        page = _TEMPLATES.get_template(f"{template}.jinja").render(
            fields,
            tr=tr,
            name=name,
            title=title,
            root=self.root,
            spoken=language(),
            languages=LANGUAGES,
            lessons=self.lessons,
        )
        file = f"{name}.html" if language() == "en" else f"{language()}/{name}.html"
        self.write(file, page)
        self.report(file)


def _full_pages(show: Show, lesson: Lesson) -> Iterator[tuple[str, str, Place]]:
    """The opening picture and each preset's. Presets that differ only in λ share one Scene."""
    queries = {
        tr("The opening picture"): "",
        **{tr(it): text for it, text in lesson.presets.items()},
    }
    places = {
        name: show.place({"guide": "0", **parse_query(text)}) for name, text in queries.items()
    }
    for name, place in places.items():
        alike = (it for it in places.values() if it.values.items == place.values.items)
        pins = tuple(it.position["lam"] for it in alike if "lam" in it.position)
        yield name, queries[name], replace(place, pins=pins)


def _scripts(name: str, place: Place, viewed: Viewed) -> list[_Script]:
    assert place.lesson and viewed.encoded
    position = viewed.encoded.outline.position(place.position)
    recipes = place.lesson.recipes(place.values, position)
    return [_Script(name, recipe.caveat(), recipe.script()) for recipe in recipes]
