"""Encoded Scenes, remembered within a fixed number of bytes."""

import hashlib
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from cachetools import LRUCache, cached

from reglab.language import language
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.settings import Values
from reglab.scenes.encoding import encode
from reglab.scenes.parts import Shown
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Swept


@dataclass(frozen=True)
class Encoded:
    id: str
    json: str
    outline: Scene  # without its arrays

    def size(self) -> int:
        columns = (column for table in self.outline.tables.values() for column in table.values())
        swept = (np.asarray(column.values) for column in columns if isinstance(column, Swept))
        return len(self.json) + sum(values.nbytes for values in swept)


@dataclass(frozen=True)
class _Order:
    lesson: Lesson
    values: Values
    shown: Shown
    pins: tuple[float, ...] = ()
    still: Position | None = None

    def key(self) -> object:
        still = None if self.still is None else tuple(self.still.items())
        settings = tuple(self.values.items.items())
        return language(), self.lesson.slug, settings, self.shown, self.pins, still


class SceneStore:
    """Visitors who ask for one Scene at the same moment share a single computation."""

    def __init__(self, megabytes: int) -> None:
        cache: LRUCache[object, Encoded] = LRUCache(megabytes << 20, Encoded.size)
        # Threads that solve side by side spend most of their time handing over the interpreter.
        turn = threading.Lock()

        @cached(cache, key=_Order.key, condition=threading.Condition())
        def encoded(order: _Order) -> Encoded:
            with turn:
                return _encode(order)

        self._encoded: Callable[[_Order], Encoded] = encoded

    def get(
        self, lesson: Lesson, values: Values, lams: Iterable[float] = (), shown: Shown | None = None
    ) -> Encoded:
        """The Scene on its usual grid, or with `lams` added where they fall between its points."""
        order = _Order(lesson, values, shown or Shown())
        usual = self._encoded(order)
        sweep = usual.outline.sweep("lam")
        pins = tuple(sorted({lam for lam in lams if sweep and lam not in sweep.values}))
        return self._encoded(replace(order, pins=pins)) if pins else usual

    def still(self, lesson: Lesson, values: Values, position: Position, shown: Shown) -> Encoded:
        """Only the frame at `position`, for while another slider is on the move."""
        pins = (position["lam"],) if "lam" in position else ()
        return self._encoded(_Order(lesson, values, shown, pins, position))


def _encode(order: _Order) -> Encoded:
    scene = order.lesson.scene(order.values, order.pins, order.shown)
    json = encode(scene, None if order.still is None else scene.indices(order.still))
    id = hashlib.sha256(json.encode()).hexdigest()[:16]
    return Encoded(id, json, replace(scene, panels=(), readouts=(), note=(), check=(), facts={}))


SHARED = SceneStore(megabytes=32)  # Never given a Scene of a visitor's table.
