"""A lesson is a pure function from settings to a Scene."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Setting, Values, parse_number
from reglab.scenes.scene import Scene
from reglab.scenes.swept import LAM_LIMITS

Query = Mapping[str, str]
Position = dict[str, float]

LAM = {"lam": LAM_LIMITS}


class LessonError(ValueError):
    """These settings have no picture. The message says why, for the user."""


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    lede: Callable[[Values], str]  # one sentence: what to notice
    settings: Sequence[Setting]
    draw: Callable[[Values], Scene]
    recipes: Callable[[Values, Position], Sequence[Recipe]]
    presets: Mapping[str, str] = field(default_factory=dict)  # name → query string
    sweeps: Mapping[str, tuple[float, float]] = field(default_factory=lambda: LAM)  # their limits
    details: Callable[[Values, Position], str] | None = None  # Markdown, below the picture

    def read(self, query: Query, base: Values | None = None) -> tuple[Values, Position, list[str]]:
        """The settings and position in a query, and its faults, which fall back to defaults."""
        values = replace(base or Values(), items={})
        position, faults = {}, []
        for setting in self.settings:
            value = setting.default_for(values)
            try:
                value = setting.parse(query[setting.id], values) if setting.id in query else value
            except ValueError as allowed:
                faults.append(f"{setting.id} must be {allowed}")
            values.items[setting.id] = value
        for id in (id for id in self.sweeps if id in query):
            try:
                position[id] = parse_number(query[id], *self.sweeps[id])
            except ValueError as allowed:
                faults.append(f"{id} must be {allowed}")
        return values, position, faults

    def query(self, values: Values) -> dict[str, str]:
        """The settings that differ from their defaults."""
        changed = (s for s in self.settings if values.items[s.id] != s.default_for(values))
        return {setting.id: setting.dump(values.items[setting.id]) for setting in changed}

    def scene(self, values: Values, lams: Iterable[float] = ()) -> Scene:
        """The Scene for these settings, solved at each of `lams` too."""
        return replace(self.draw(replace(values, pins=tuple(lams))), title=self.title)
