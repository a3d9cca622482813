"""Naming the parts of a Scene, so that a link can show some and withhold the rest."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reglab.scenes.scene import Label, Mark, Panel, Scene, Tag
from reglab.scenes.swept import Part, Text

_AREAS = "abcdefghi"
# Parts that every Scene has: its formula, the buttons that jump to a marked position, and the
# stretch of each curve that its slider has not yet been to.
_BUILT_IN = frozenset({"formula", "best", "ahead"})


def part[Item: (Mark, Label, Tag)](name: str, *items: Item) -> list[Item]:
    """Marks, labels or tags as the part `name`. For text there is `Part`."""
    return [_named(item, name) for item in items]


def _named(item: Any, name: str) -> Any:
    if isinstance(item, dict):
        return item | {"parts": (*item.get("parts", ()), name)}
    return replace(item, parts=(*item.parts, name))


@dataclass(frozen=True)
class Shown:
    """What a link asks to see. None is everything."""

    panels: tuple[str, ...] | None = None  # columns, each of which may stack panels as "a/b"
    marks: tuple[str, ...] | None = None
    hide: tuple[str, ...] = ()
    check: bool = False

    @classmethod
    def read(cls, query: Mapping[str, str]) -> Shown:
        panels, marks, hide = (names_in(query, key) for key in ("panels", "marks", "hide"))
        return cls(panels, marks, hide or (), query.get("check") == "1")

    def has(self, *parts: str) -> bool:
        listed = self.marks is None or set(parts) - {"ahead", "formula"} <= set(self.marks)
        return listed and not set(parts) & set(self.hide)

    def names(self) -> set[str]:
        panels = (id for column in self.panels or () for id in column.split("/"))
        return {*panels, *(self.marks or ()), *self.hide}


def names_in(query: Mapping[str, str], key: str) -> tuple[str, ...] | None:
    return tuple(name for name in query[key].split(",") if name) if key in query else None


def only(scene: Scene, shown: Shown) -> Scene:
    """The Scene with only what is shown. Its `names` are all that a link could have named."""
    names = {*_BUILT_IN, *(panel.id for panel in scene.panels)}

    def has(parts: Sequence[str]) -> bool:
        names.update(parts)
        return shown.has(*parts)

    def text(items: Text) -> Text:
        kept: list[Any] = []
        for item in items:
            inner = text(item.text) if isinstance(item, Part) else [item]
            kept += inner if not isinstance(item, Part) or has([item.name]) else []
        return kept

    def trimmed(panel: Panel) -> Panel:
        return replace(
            panel,
            title=panel.title if isinstance(panel.title, str) else text(panel.title),
            marks=[mark for mark in panel.marks if has(mark.get("parts", ()))],
            labels=[label for label in panel.labels if has(label.parts)],
            tags=[tag for tag in panel.tags if has(tag.parts)],
            ahead=shown.has("ahead"),
        )

    panels, grid = _arranged([trimmed(panel) for panel in scene.panels], shown.panels)
    return replace(
        scene,
        panels=panels,
        grid=grid or scene.grid,
        sweeps=[it if shown.has("best") else replace(it, jumps={}) for it in scene.sweeps],
        formula=scene.formula if shown.has("formula") else "",
        readouts=[kept for readout in scene.readouts if (kept := text(readout))],
        note=text(scene.note),
        names=frozenset(names),
    )


def _arranged(panels: list[Panel], asked: Iterable[str] | None) -> tuple[list[Panel], str]:
    unplaced = {panel.id: panel for panel in panels if panel.id}
    stacks = (
        [unplaced.pop(id) for id in column.split("/") if id in unplaced] for column in asked or ()
    )
    columns = [stack for stack in stacks if stack]
    if not columns:
        return panels, ""
    letters, count = iter(_AREAS), math.lcm(*map(len, columns))
    areas = [[next(letters) for _ in column] for column in columns]
    rows = (" ".join(it[row * len(it) // count] for it in areas) for row in range(count))
    widths = " ".join("3fr" if column[0].tall else "2fr" for column in columns)
    template = " ".join(f'"{row}" 1fr' for row in rows)
    return [panel for column in columns for panel in column], f"{template} / {widths}"
