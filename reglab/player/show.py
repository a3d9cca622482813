"""What the player is given: a show's slides, and the view of each query."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from reglab.player.assets import template


@dataclass(frozen=True)
class Play:
    """An animation of the slider `id`, up to the value `to`."""

    id: str
    to: float


@dataclass(frozen=True)
class Slide:
    """One click of a guide or a talk."""

    query: Mapping[str, str]
    step: int  # from 1
    click: int  # from 0
    headline: str  # HTML
    button: str  # what the button that leads here says: "next", "answer" or "check"
    sweeps: Sequence[str]
    sets: Sequence[str]  # the parameters that this click changes
    play: Play | None


@dataclass(frozen=True)
class View:
    """All that is on screen for one query, at any position of its sweeps."""

    scene: str = ""
    failure: str = ""  # why there is no Scene
    name: str = "reglab"  # for saved pictures
    values: Mapping[str, str] = field(default_factory=dict)  # of what the query leaves out
    sliders: Sequence[str] = ()  # the sweeps that show
    passed: Mapping[str, Sequence[float]] = field(
        default_factory=dict
    )  # by each, in earlier clicks
    handles: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    # What a change of each setting does to others: None forgets one, and a text keeps its value.
    effects: Mapping[str, Mapping[str, str | None]] = field(default_factory=dict)
    limits: Mapping[str, Sequence[tuple[float, float]]] = field(default_factory=dict)  # by λ
    film: Sequence[tuple[str, str]] = ()  # a played setting's values, and their Scenes
    layout: str = ""  # of the words: "above" or "beside" the picture, or "alone"
    app: str = ""  # the same picture in a running app
    # HTML:
    controls: str = ""
    headline: str = ""
    text: str = ""
    notes: str = ""
    qr: str = ""

    def data(self) -> dict[str, Any]:
        scenes = [id for id in (self.scene, *(id for _, id in self.film)) if id]
        return vars(self) | {"scenes": scenes}


def show_data(
    id: str, sweeps: Sequence[str], slides: Sequence[Slide] = (), talk: bool = False
) -> dict[str, Any]:
    """`sweeps` are those of the full page."""
    return {
        "id": id,
        "markup": template("player").render(slides=slides, talk=talk),
        "place": "at" if talk else "guide",
        "talk": talk,
        "sweeps": list(sweeps),
        "slides": [{**asdict(slide), "headline": None} for slide in slides],
    }
