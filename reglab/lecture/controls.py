"""A lesson's controls and presets as the player's markup, derived from its settings."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from reglab.language import tr
from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.links import parse_query
from reglab.lessons.kit.settings import (
    Choice,
    Flag,
    Number,
    Point,
    Rate,
    Seed,
    Setting,
    Subset,
    Values,
)
from reglab.player.assets import template

_RATE_DIGITS = (
    1,
    1.1,
    1.2,
    1.3,
    1.5,
    1.6,
    1.8,
    2,
    2.2,
    2.5,
    2.8,
    3,
    3.5,
    4,
    4.5,
    5,
    5.5,
    6,
    7,
    8,
    9,
)
_OPTIONS_TRIED = 8  # enough to see whether a default depends on a choice

Changes = dict[str, str | None]


@dataclass(frozen=True)
class Control:
    kind: str
    id: str
    label: str
    help: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    attributes: Mapping[str, object] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:8]


def page_controls(lesson: Lesson, values: Values, shown: Sequence[Setting]) -> str:
    """The primary settings in a row, and the rest behind one button."""
    row = [_in_row(it, values) for it in shown if it.primary or isinstance(it, Seed)]
    more = [_control(it, values) for it in shown if not it.primary]
    return _markup(row, more, _presets(lesson))


def chosen_controls(values: Values, shown: Sequence[Setting], live: bool) -> str:
    """Those that a link names. Without Python they only show their values."""
    row = [_in_row(it, values) for it in shown if not isinstance(it, Point)]
    idle = [replace(it, attributes={**it.attributes, "disabled": ""}) for it in row]
    return _markup(row if live else idle)


def presets_only(lesson: Lesson) -> str:
    """Without Python, each preset starts from the defaults, where its picture is known."""
    return _markup(presets=_presets(lesson, afresh=True))


def _markup(
    row: Sequence[Control] = (), more: Sequence[Control] = (), presets: Sequence[Control] = ()
) -> str:
    return template("controls").render(row=row, more=more, presets=presets).strip()


def _in_row(setting: Setting, values: Values) -> Control:
    if isinstance(setting, Seed):
        next_seed = {"data-next": setting.id, "data-modulo": int(setting.high) + 1}
        return Control("button", setting.id, tr("New sample"), attributes=next_seed)
    return _control(setting, values)


def _control(setting: Setting, values: Values) -> Control:
    control = Control(
        "switch", setting.id, tr(setting.label), tr(setting.help) if setting.help else ""
    )
    if isinstance(setting, Choice):
        kind = (
            "checkbox" if isinstance(setting, Subset) else "radio" if setting.buttons else "select"
        )
        return replace(control, kind=kind, options=setting.options_for(values))
    if isinstance(setting, Rate):
        rates = (float(f"{digit}e{power}") for power in range(-6, 3) for digit in _RATE_DIGITS)
        ladder = [setting.dump(rate) for rate in rates if setting.low <= rate <= setting.high]
        steps = {"max": len(ladder) - 1, "data-ladder": ",".join(ladder)}
        return replace(control, kind="range", attributes=steps)
    if isinstance(setting, Number):
        ends = {"min": setting.low, "max": setting.high, "step": setting.step}
        return replace(
            control, kind="number" if isinstance(setting, Seed) else "range", attributes=ends
        )
    if isinstance(setting, Point):
        forget = {"data-change": json.dumps({setting.id: None}), "data-resets": setting.id}
        return replace(control, kind="button", attributes=forget)
    assert isinstance(setting, Flag)
    return control


def _presets(lesson: Lesson, afresh: bool = False) -> list[Control]:
    def item(name: str, query: str) -> Control:
        change = json.dumps(preset_changes(lesson, query, afresh))
        return Control(
            "button", "", tr(name), attributes={"role": "menuitem", "data-change": change}
        )

    return [item(name, query) for name, query in lesson.presets.items()]


def preset_changes(lesson: Lesson, preset: str, afresh: bool = False) -> Changes:
    """A preset that names only positions changes only those, in the view that it was written for.

    Any other starts from the defaults, but keeps the visitor's own points unless it names data.
    """
    named = parse_query(preset)
    if named and named.keys() <= lesson.sweeps.keys() and not afresh:
        return {**{it.id: None for it in lesson.settings if it.id == "view"}, **named}
    carried = {it.id for it in lesson.settings if it.carried}
    kept = set() if afresh or carried & named.keys() else carried
    everything = (*(it.id for it in lesson.settings), *lesson.sweeps)
    return {**{id: None for id in everything if id not in kept}, **named}


def effects(lesson: Lesson, values: Values) -> dict[str, Changes]:
    """What else each setting changes: those that it resets, and those whose default would move."""
    dependent = [it for it in lesson.settings if callable(it.default)]
    found: dict[str, Changes] = {}
    for setting in lesson.settings:
        options = setting.options_for(values) if type(setting) is Choice else {}
        others = [
            replace(values, items=values.items | {setting.id: option})
            for option in islice(options, _OPTIONS_TRIED)
        ]
        kept = {
            it.id: it.dump(values.items[it.id])
            for it in dependent
            if it is not setting
            and any(it.default_for(other) != it.default_for(values) for other in others)
        }
        found[setting.id] = {**kept, **dict.fromkeys(setting.resets)}
    return found
