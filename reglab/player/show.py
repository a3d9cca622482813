"""What the player is given: slides, the encoded Scenes they name, and a place to open at."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Play:
    """An animation along the sweep `id`, up to the value `to`."""

    id: str
    to: float


@dataclass(frozen=True)
class Slide:
    scene: str
    headline: str
    position: dict[str, float] = field(default_factory=dict)
    question: str = ""
    answer: str = ""
    play: Play | None = None

    @property
    def reveals(self) -> bool:
        """Whether the slide takes a second click."""
        return bool(self.answer or self.play)


@dataclass(frozen=True)
class Place:
    at: int = 0
    shown: bool = False
    present: bool = False
    position: dict[str, float] = field(default_factory=dict)


def show_data(
    slides: Sequence[Slide], scenes: Mapping[str, str], place: Place, *, talk: bool = False
) -> dict[str, Any]:
    return {
        "slides": [{**asdict(slide), "reveals": slide.reveals} for slide in slides],
        "scenes": dict(scenes),
        "place": asdict(place),
        "talk": talk,
        "editable": False,
    }
