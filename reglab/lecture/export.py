"""A show's views solved beforehand, for where there is no Python: the offline file and the site."""

import html
from collections.abc import Iterator, Mapping
from dataclasses import replace

import segno

from reglab.lecture.show import Place, Show, with_language
from reglab.lecture.views import Viewed, check_step, view_of
from reglab.lessons import TITLES
from reglab.lessons.kit.links import spell
from reglab.player.show import View
from reglab.player.standalone import file_data, standalone_html


def viewed_slides(show: Show, live: bool = False) -> Iterator[tuple[Place, Viewed]]:
    """Raises a TalkError at the first step that cannot be shown."""
    for slide in show.slides():
        place = show.place(slide.query)
        viewed = view_of(show, place, live)
        check_step(place, viewed)
        yield place, viewed


def talk_html(show: Show, app: str = "") -> bytes:
    """`app` is the address of a running app, for each step's link and QR code."""
    assert show.talk
    views: dict[str, View] = {}
    scenes: dict[str, str] = {}
    for place, viewed in viewed_slides(show):
        link = app_link(app, place)
        views[spell(place.query)] = replace(viewed.view, app=link, qr=qr_html(link))
        scenes |= viewed.scenes
    data = file_data(show.data("talk"), views, spell(show.slide_query(1) | {"present": "1"}))
    return standalone_html(show.talk.title, data, (scenes.popitem() for _ in range(len(scenes))))


def app_link(app: str, place: Place, query: Mapping[str, str] | None = None) -> str:
    """To the same picture in the app. A picture of someone's own table has none."""
    if not (app and place.lesson and place.lesson.slug in TITLES) or place.table:
        return ""
    query = with_language(place.lesson_query() if query is None else query)
    return f"{app.rstrip('/')}/{place.lesson.slug}?{spell(query)}"


def qr_html(link: str) -> str:
    if not link:
        return ""
    code = segno.make(link, error="l", micro=False, mask=0).svg_inline(omitsize=True, border=2)
    return f"{code}<p>{html.escape(link)}</p>"
