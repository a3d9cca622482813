"""`reglab.scene`: the picture that a link names, outside the app."""

from dataclasses import replace

from reglab.language import LANGUAGES, language, speaking
from reglab.lecture.talk import expand
from reglab.lessons.kit.links import check_query, split_link
from reglab.scenes.parts import Shown
from reglab.scenes.scene import Scene


def scene(link: str) -> Scene:
    """The Scene at a lesson's link, such as "descent?penalty=ridge&lam=100"."""
    lesson, given = split_link(link)
    spoken = given["lang"] if given.get("lang") in LANGUAGES else language()
    query = check_query(lesson, expand(lesson.slug, given), {})
    values, position, _ = lesson.read(query)

    def solved(*more: float) -> Scene:
        with speaking(spoken):
            lams = [*([position["lam"]] if "lam" in position else []), *more]
            drawn = lesson.scene(values, lams, Shown.read(query))
        sweeps = [replace(it, start=position.get(it.id, it.start)) for it in drawn.sweeps]
        return replace(drawn, sweeps=sweeps, solve_at=solved)

    return solved()
