"""A Scene: Plotly panels, the sweeps that move them, and the numbers read out beneath."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
lazy from plotly.graph_objects import Figure

from reglab.language import language, speaking
from reglab.player.standalone import scene_html
from reglab.scenes.encoding import encode
from reglab.scenes.jupyter import display_scene, frame_html
from reglab.scenes.swept import Sweep, Swept, Text, frame_of
lazy from reglab.scenes.still import still_figure

Mark = dict[str, Any]  # a Plotly trace whose arrays may be swept and whose colours are role names
# A title and a fixed range, and any of Plotly's type, side, tickvals, ticktext, showticklabels,
# showgrid and zeroline. Also the type "signed_log"; `means`, the quantity's name under the pointer
# where the title is not (None for no quantity); and `rows`, for a tag at each of 0, −1, −2…
Axis = dict[str, Any]


@dataclass(frozen=True)
class Label:
    """A name beside a point. The player moves it if `side` (a compass point, or "on") is taken."""

    text: str | Swept
    x: Any
    y: Any
    color: str = "ink"
    side: str = "ne"
    z: Any = None
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tag:
    """A name in the gutter opposite the y axis."""

    text: str
    y: float
    color: str = "ink"
    parts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Handles:
    """Points that the user drags to edit `setting`. A click moves the first, or `adds` one."""

    setting: str
    name: str
    points: Sequence[Sequence[float]]
    adds: bool = False


@dataclass(frozen=True)
class Panel:
    title: str | Text
    description: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    labels: Sequence[Label] = ()
    tags: Sequence[Tag] = ()
    gutter: Sequence[str] = ()  # text to leave room for, to line up with another panel's tags
    handles: Handles | None = None
    scrub: Swept | None = None  # the x of each position, where dragging moves a sweep
    tall: bool = False
    # One scale on both axes, by showing more along one of them or by leaving spare room blank.
    equal: Literal["extend", "crop"] | None = None
    id: str = ""  # for `panels=` in a link
    ahead: bool = True  # whether curves are drawn where their slider has not yet been


@dataclass(frozen=True)
class Scene:
    """`grid` is a CSS grid template whose areas a, b, c… take the panels in order.

    `formula` is LaTeX, or words with LaTeX between dollar signs.
    """

    panels: Sequence[Panel]
    grid: str
    sweeps: Sequence[Sweep]
    formula: str
    readouts: Sequence[Text] = ()
    note: Text = ()
    title: str = "reglab"
    check: Text = ()  # the verdict on a challenge
    # These are not sent to the player: tables go below the picture, facts are the numbers drawn.
    solve_at: Callable[[float], Scene] | None = None  # the same Scene with one more λ
    names: frozenset[str] = frozenset()  # of its panels and parts
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    facts: dict[str, NDArray[Any]] = field(default_factory=dict)
    language: str = field(default_factory=language)  # in which it was drawn

    def sweep(self, id: str) -> Sweep | None:
        return next((sweep for sweep in self.sweeps if sweep.id == id), None)

    def indices(self, position: Mapping[str, float]) -> dict[str, int]:
        """Each sweep's nearest position, which is its start unless `position` names it."""
        return {
            it.id: int(np.abs(it.values - position.get(it.id, it.start)).argmin())
            for it in self.sweeps
        }

    def position(self, asked: Mapping[str, float]) -> dict[str, float]:
        """The value on screen of every sweep."""
        at = self.indices(asked)
        return {sweep.id: float(sweep.values[at[sweep.id]]) for sweep in self.sweeps}

    def tables_at(self, position: Mapping[str, float]) -> dict[str, dict[str, Any]]:
        at = self.indices(position)
        return {
            title: {name: frame_of(column, at) for name, column in table.items()}
            for title, table in self.tables.items()
        }

    def figure(self, **position: float) -> Figure:
        """The picture at a position such as `lam=100, step=5`, as a Plotly figure."""
        for id, value in position.items():
            self._check(id, value)
        scene, position = self, {it.id: it.start for it in self.sweeps} | position
        for sweep in self.sweeps:
            if self.solve_at and sweep.exact and position[sweep.id] not in sweep.values:
                scene = self.solve_at(position[sweep.id])
        with speaking(self.language):
            return still_figure(scene, scene.indices(position))

    def _check(self, id: str, value: float) -> None:
        if not (sweep := self.sweep(id)):
            known = ", ".join(sweep.id for sweep in self.sweeps) or "none"
            raise ValueError(f"this picture has no slider {id!r}; it has {known}")
        (low, high), kind = sweep.limits, "number" if sweep.exact else "whole number"
        within = isinstance(value, Real) and low <= value <= high
        if not within or not (sweep.exact or value == round(value)):
            raise ValueError(f"{id} must be a {kind} from {low:g} to {high:g}, got {value!r}")

    def to_json(self) -> str:
        return encode(self)

    def to_html(self, plotly: str | None = None) -> str:
        """One file that plays this Scene with no server and no network.

        `plotly` is script that provides Plotly, in place of a copy of it.
        """
        with speaking(self.language):
            return scene_html(self.title, self.to_json(), plotly=plotly)

    def _repr_html_(self) -> str:
        return frame_html(self.title, self.to_html())

    def _ipython_display_(self) -> None:
        display_scene(self)

    def __repr__(self) -> str:
        return f"<Scene {self.title!r}>"


ONE = '"a" 1fr / 1fr'
PAIR = '"a b" 1fr / 1fr 1fr'
MAIN_AND_TWO = '"a b" 1fr "a c" 1fr / 3fr 2fr'
TWO_ROWS_OF_THREE = '"a c e" 3fr "b d f" 2fr / 1fr 1fr 1fr'
