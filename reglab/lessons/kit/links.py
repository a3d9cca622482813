"""Links to lessons: writing them and reading them."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode, urlsplit

from reglab.language import tr
from reglab.lessons import TITLES, lesson_named
from reglab.lessons.kit.common import UPLOAD
from reglab.lessons.kit.lesson import Lesson

_CLOUD_FRAME = "/~/+"  # Community Cloud serves the app in an iframe under this path.
_PAGES = (*TITLES, "your_data", "lecture", "glossary")
# Streamlit cuts "descent" off the address /double_descent, and leaves the rest in every address.
_REMNANTS = {a.removesuffix(b) for a in _PAGES for b in _PAGES if a != b and a.endswith(b)}
SHOWING = ("panels", "controls", "marks", "hide", "check", "angle")  # what every lesson takes
_OF_THE_PAGE = ("present", "lang", "embed", "embed_options")


def spell(query: Mapping[str, str]) -> str:
    return urlencode(query, safe=",/")


def parse_query(text: str) -> dict[str, str]:
    return dict(parse_qsl(text, keep_blank_values=True))


def public_link(address: str, prefix: str, slug: str, query: Mapping[str, str]) -> str:
    """The link to a lesson, from the browser's `address` and the server's path `prefix`.

    Without a prefix the app's root is read from the address, as a proxy may have added one.
    """
    parts = urlsplit(address)
    folders = parts.path.rstrip("/").split("/")
    for names in (_PAGES, _REMNANTS):
        if folders and folders[-1] in names:
            folders.pop()
    root = f"/{prefix.strip('/')}" if prefix else "/".join(folders)
    path = f"{root.replace(_CLOUD_FRAME, '', 1).rstrip('/')}/{slug}"
    return parts._replace(path=path, query=spell(query), fragment="").geturl()


def split_link(link: str) -> tuple[Lesson, dict[str, str]]:
    parts = urlsplit(link)
    return lesson_named(parts.path.rstrip("/").rpartition("/")[2]), parse_query(parts.query)


def check_query(
    lesson: Lesson, query: Mapping[str, str], base: Mapping[str, str], table: bool = False
) -> dict[str, str]:
    """What `query` adds to `base`. Unlike the address bar, this refuses what it would ignore.

    With `table`, the data will be the author's own, against which the settings are checked later.
    """
    known = [*(setting.id for setting in lesson.settings), *lesson.sweeps, *SHOWING]
    for name in (name for name in query if name not in (*known, *_OF_THE_PAGE)):
        fault = tr("/{lesson} has no setting {name!r}; it has {settings}")
        raise ValueError(fault.format(lesson=lesson.slug, name=name, settings=", ".join(known)))
    kept = {id: text for id, text in query.items() if id in known}
    if not table and (faults := lesson.read({**base, **kept})[2]):
        raise ValueError(faults[0])
    return kept | ({"data": UPLOAD} if table else {})
