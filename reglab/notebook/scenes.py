"""`reglab.scene`: the picture that a link names, outside the app."""

from collections.abc import Mapping
from dataclasses import replace

from numpy.typing import ArrayLike

from reglab.language import LANGUAGES, language, speaking
from reglab.lecture.talk import expand
from reglab.lessons import TITLES, lesson_named
from reglab.lessons.kit.common import UPLOAD
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.links import check_query, split_link
from reglab.lessons.kit.settings import Values
from reglab.notebook.own_data import OwnData
from reglab.scenes.parts import Shown
from reglab.scenes.scene import Scene


def scene(
    link: str, X: ArrayLike | None = None, y: ArrayLike | None = None, loss: str | None = None
) -> Scene:
    """The Scene at a lesson's link, such as "descent?penalty=ridge&lam=100".

    With X and y, it is of that data. The loss is logistic if y has two values, unless it is given.
    """
    lesson, given = split_link(link)
    spoken = given["lang"] if given.get("lang") in LANGUAGES else language()
    own = None if X is None and y is None and loss is None else OwnData.of(X, y, loss)
    query = check_query(lesson, expand(lesson.slug, given), {}, table=bool(own))
    if own:
        _check_takes(lesson, given, own)
        query |= _numbered_features(query, own)
    values, position, faults = lesson.read(query, Values(upload=own))
    if faults:
        raise ValueError(faults[0])

    def solved(*more: float) -> Scene:
        with speaking(spoken):
            lams = [*([position["lam"]] if "lam" in position else []), *more]
            drawn = lesson.scene(values, lams, Shown.read(query))
        sweeps = [replace(it, start=position.get(it.id, it.start)) for it in drawn.sweeps]
        return replace(drawn, sweeps=sweeps, solve_at=solved)

    return solved()


def _check_takes(lesson: Lesson, given: Mapping[str, str], own: OwnData) -> None:
    def takes(lesson: Lesson) -> bool:
        values = lesson.read({"data": UPLOAD}, Values(upload=own))[0]
        return values.items.get("data") == UPLOAD

    if given.get("data", UPLOAD) != UPLOAD:
        raise ValueError(f"give either X and y or data={given['data']}, not both")
    if not takes(lesson):
        able = ", ".join(slug for slug in TITLES if takes(lesson_named(slug)))
        single = " with one feature" * (len(own.names) == 1)
        raise ValueError(f"/{lesson.slug} cannot draw your own data{single}; choose from {able}")


def _numbered_features(query: Mapping[str, str], own: OwnData) -> dict[str, str]:
    """The θ plane's axes go by column number in a link. Here a column's name does too."""
    named = (id for id in ("x", "y") if query.get(id) in own.names)
    return {id: f"c{own.names.index(query[id])}" for id in named}
