"""Links to lessons: writing them, reading them, and the Scene that one names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from reglab.lessons import TITLES, lesson_named
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.settings import Values
from reglab.scenes.scene import Scene

_CLOUD_FRAME = "/~/+"  # Community Cloud serves the app in an iframe under this path.
_PAGES = (*TITLES, "your_data", "lecture")
_DISPLAY_PARAMETERS = ("present", "embed", "embed_options")


def public_link(address: str, prefix: str, slug: str, query: Mapping[str, str]) -> str:
    """The link to a lesson, from the browser's `address` and the server's path `prefix`.

    Without a prefix the app's root is read from the address, as a proxy may have added one.
    """
    parts = urlsplit(address)
    root, _, last = parts.path.rstrip("/").rpartition("/")
    root = f"/{prefix.strip('/')}" if prefix else root if last in _PAGES else parts.path
    path = f"{root.replace(_CLOUD_FRAME, '', 1).rstrip('/')}/{slug}"
    return parts._replace(path=path, query=urlencode(query, safe=","), fragment="").geturl()


@dataclass(frozen=True)
class Link:
    lesson: Lesson
    values: Values
    position: Position


def read_link(link: str) -> Link:
    """Unlike the address bar, this refuses anything that it would have to ignore."""
    parts = urlsplit(link)
    lesson = lesson_named(parts.path.rstrip("/").rpartition("/")[2])
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    values, position, faults = lesson.read(query)
    known = [*values.items, *lesson.sweeps]
    for name in (name for name in query if name not in (*known, *_DISPLAY_PARAMETERS)):
        faults.append(f"/{lesson.slug} has no setting {name!r}; it has {', '.join(known)}")
    if faults:
        raise ValueError(faults[0])
    return Link(lesson, values, position)


def scene(link: str) -> Scene:
    """The Scene at a lesson's link, such as "descent?penalty=ridge&lam=100"."""
    named = read_link(link)
    lams = [named.position["lam"]] if "lam" in named.position else []
    drawn = named.lesson.scene(named.values, lams)
    sweeps = [replace(it, start=named.position.get(it.id, it.start)) for it in drawn.sweeps]
    return replace(drawn, sweeps=sweeps)
