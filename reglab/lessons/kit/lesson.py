"""A lesson is a pure function from settings to a Scene."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reglab.language import tr
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Setting, Values, parse_number
from reglab.scenes.parts import Shown, only
from reglab.scenes.scene import Scene
from reglab.scenes.swept import LAM_LIMITS, Text

Query = Mapping[str, str]
Position = dict[str, float]

LAM = {"lam": LAM_LIMITS}


class LessonError(ValueError):
    """These settings have no picture. The message says why, for the user."""


@dataclass(frozen=True)
class Lesson:
    """The title and the presets' names are marked with N_, and translated where they are shown."""

    slug: str
    title: str
    lede: Callable[[Values], str]  # one sentence: what to notice
    settings: Sequence[Setting]
    draw: Callable[[Values], Scene]
    recipes: Callable[[Values, Position], Sequence[Recipe]]
    presets: Mapping[str, str] = field(default_factory=dict)  # name → query string
    sweeps: Mapping[str, tuple[float, float]] = field(default_factory=lambda: LAM)  # their limits
    details: Callable[[Values, Position], str] | None = None  # Markdown, below the picture
    # Says at each position whether it answers the guide's challenge, and gives a hint if not.
    challenge: Callable[[Values, Scene], Text] | None = None

    def read(self, query: Query, base: Values | None = None) -> tuple[Values, Position, list[str]]:
        """The settings and position in a query, and its faults, which fall back to defaults."""
        values = replace(base or Values(), items={})
        position, faults = {}, []
        for setting in self.settings:
            value = setting.default_for(values)
            try:
                value = setting.parse(query[setting.id], values) if setting.id in query else value
            except ValueError as allowed:
                faults.append(_fault(setting.id, allowed))
            values.items[setting.id] = value
        for id in (id for id in self.sweeps if id in query):
            try:
                position[id] = parse_number(query[id], *self.sweeps[id])
            except ValueError as allowed:
                faults.append(_fault(id, allowed))
        return values, position, faults

    def query(self, values: Values) -> dict[str, str]:
        """The settings that differ from their defaults."""
        changed = (s for s in self.settings if values.items[s.id] != s.default_for(values))
        return {setting.id: setting.dump(values.items[setting.id]) for setting in changed}

    def scene(
        self, values: Values, lams: Iterable[float] = (), shown: Shown | None = None
    ) -> Scene:
        """The Scene for these settings, solved at each of `lams` too."""
        shown = shown or Shown()
        scene = replace(self.draw(replace(values, pins=tuple(lams))), title=tr(self.title))
        if shown.check and self.challenge:
            scene = replace(scene, check=self.challenge(values, scene))
        return only(scene, shown)


def _fault(id: str, allowed: ValueError) -> str:
    return tr("{name} must be {allowed}").format(name=id, allowed=allowed)
