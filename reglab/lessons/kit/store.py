"""Encoded Scenes, remembered within a fixed number of bytes."""

import hashlib
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from cachetools import LRUCache, cached

from reglab.lessons.kit.lesson import Lesson
from reglab.lessons.kit.settings import Values
from reglab.scenes.scene import Scene


@dataclass(frozen=True)
class Encoded:
    id: str
    json: str
    outline: Scene  # without its arrays


class SceneStore:
    """Visitors who ask for one Scene at the same moment share a single computation."""

    def __init__(self, megabytes: int) -> None:
        cache: LRUCache[object, Encoded] = LRUCache(megabytes << 20, lambda it: len(it.json))
        # Threads that solve side by side spend most of their time handing over the interpreter.
        turn = threading.Lock()

        @cached(cache, key=_key, condition=threading.Condition())
        def encoded(lesson: Lesson, values: Values, pins: tuple[float, ...]) -> Encoded:
            with turn:
                return _encode(lesson, values, pins)

        self._encoded: Callable[[Lesson, Values, tuple[float, ...]], Encoded] = encoded

    def get(self, lesson: Lesson, values: Values, lams: Iterable[float] = ()) -> Encoded:
        """The Scene on its usual grid, or with `lams` added where they fall between its points."""
        usual = self._encoded(lesson, values, ())
        sweep = usual.outline.sweep("lam")
        pins = tuple(sorted({lam for lam in lams if sweep and lam not in sweep.values}))
        return self._encoded(lesson, values, pins) if pins else usual


def _key(lesson: Lesson, values: Values, pins: tuple[float, ...]) -> object:
    return lesson.slug, tuple(values.items.items()), pins


def _encode(lesson: Lesson, values: Values, pins: tuple[float, ...]) -> Encoded:
    scene = lesson.scene(values, pins)
    json = scene.to_json()
    id = hashlib.sha256(json.encode()).hexdigest()[:16]
    return Encoded(id, json, replace(scene, panels=(), readouts=(), note=(), facts={}))


SHARED = SceneStore(megabytes=32)  # Never given a Scene of a visitor's table.
