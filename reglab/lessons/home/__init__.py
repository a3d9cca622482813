"""The front page's picture: the geometry lesson, with nothing to set."""

from dataclasses import replace

from reglab.lessons import geometry
from reglab.lessons.kit.settings import Point, Values
from reglab.scenes.scene import Scene


def _draw(values: Values) -> Scene:
    defaults = geometry.LESSON.read({}, values)[0]
    return geometry.LESSON.draw(replace(defaults, items=defaults.items | values.items))


LESSON = replace(
    geometry.LESSON,
    slug="home",
    title="reglab",
    lede=lambda values: (
        "Learn regularization by moving it: each picture is an exact "
        "solution that follows your hand."
    ),
    settings=[
        replace(it, when=lambda values: False)
        for it in geometry.LESSON.settings
        if isinstance(it, Point)
    ],
    draw=_draw,
    presets={},
)
