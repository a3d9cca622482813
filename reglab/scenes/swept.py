"""Arrays that vary along a Scene's sweeps, and the sweeps themselves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

import numpy as np

from reglab.language import N_
from reglab.model.arrays import Array

LAM_LIMITS = (1e-12, 1e15)
_COUNTED = {"step": N_("Step"), "degree": N_("Degree")}


@dataclass(frozen=True)
class Swept:
    """One frame of `values` for each position of the sweeps in `over`, which index its first axes.

    With `trail`, only the start of a frame is drawn, up to that sweep's position.
    """

    values: Any
    over: tuple[str, ...] = ("lam",)
    trail: str | None = None


@dataclass(frozen=True)
class Ragged:
    """Frames of different lengths, one for each position of a sweep."""

    frames: Sequence[Array]
    over: tuple[str, ...] = ("lam",)


def frame_of(array: Any, at: Mapping[str, int]) -> Any:
    """The frame at these positions. A sweep that has only one position is not among them."""
    if isinstance(array, Ragged):
        return array.frames[at.get(array.over[0], 0)]
    if not isinstance(array, Swept):
        return array
    frame = np.asarray(array.values)[tuple(at.get(id, 0) for id in array.over)]
    return frame[: at[array.trail] + 1] if array.trail else frame


@dataclass(frozen=True)
class Part:
    """A stretch of text that a link can withhold by its name."""

    name: str
    text: Text


# Fixed strings, swept words and swept numbers, read as one line.
Text = Sequence[str | Swept | Part]


def phrase(template: str, **fields: str | Swept | Part) -> Text:
    """A whole sentence, such as a translated one, with swept values in its {fields}."""
    pieces = Formatter().parse(template)
    return [it for text, name, _, _ in pieces for it in (text, fields[name] if name else "") if it]


@dataclass(frozen=True)
class Sweep:
    id: str
    name: str  # translated where it is shown
    values: Array
    start: float
    limits: tuple[float, float]
    rate: float  # positions a second at normal speed
    exact: bool = False  # whether a typed value between two positions is solved for
    jumps: dict[str, float] = field(default_factory=dict)


def lam_sweep(lams: Array, start: float, jumps: dict[str, float] | None = None) -> Sweep:
    nearest = float(lams[np.abs(np.log(lams / start)).argmin()])
    return Sweep("lam", "λ", lams, nearest, LAM_LIMITS, rate=18, exact=True, jumps=jumps or {})


def counting_sweep(id: str, last: int, start: int, rate: float) -> Sweep:
    return Sweep(id, _COUNTED[id], np.arange(last + 1.0), start, (0, last), rate)


def lam_grid(low: float, high: float, pins: Iterable[float] = (), about: int = 110) -> Array:
    """`pins`, and `about` log-spaced λ in three digits, so that a link names one exactly."""
    first, last = np.log10(low), np.log10(high)
    per_decade = min((2, 5, 10, 20, 30, 40), key=lambda n: abs(n * (last - first) - about))
    ticks = np.arange(np.floor(first * per_decade + 1e-9), np.ceil(last * per_decade - 1e-9) + 1)
    rounded = [float(f"{10 ** (tick / per_decade):.3g}") for tick in ticks]
    return np.unique([*rounded, *pins])
