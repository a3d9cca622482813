"""A setting is declared once. Its control, URL parameter and validation all follow from that."""

import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from reglab.language import tr
from reglab.model.progress import Report, unreported

if TYPE_CHECKING:  # Not lazy, because a dataclass would load it to read its annotations.
    from reglab.data.splits import Split


@dataclass
class Values:
    """A lesson's settings by name, and what else its Scene may draw on."""

    items: dict[str, Any] = field(default_factory=dict)
    upload: Split | None = None
    pins: tuple[float, ...] = ()  # λ that must be on the grid
    progress: Report = unreported

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["items"][name]
        except KeyError:
            raise AttributeError(name) from None


Options = Mapping[str, str]


def translated(options: Options) -> dict[str, str]:
    return {id: tr(name) for id, name in options.items()}


@dataclass(frozen=True)
class Setting:
    """`default` and `options` may be functions of the settings declared earlier.

    The label, the help and fixed options are marked with N_. Computed options come translated.
    """

    id: str
    label: str
    default: Any
    _: KW_ONLY
    help: str | None = None
    when: Callable[[Values], bool] = lambda values: True
    primary: bool = False  # above the picture, not under "More"
    carried: bool = False  # follows the user to other lessons that declare it
    resets: tuple[str, ...] = ()  # settings that lose their meaning when this one changes

    def default_for(self, values: Values) -> Any:
        return self.default(values) if callable(self.default) else self.default

    def parse(self, text: str, values: Values) -> Any:
        """The value that `text` spells, or a ValueError that says what is allowed."""
        raise NotImplementedError

    def dump(self, value: Any) -> str:
        return str(value)


def parse_number(text: str, low: float, high: float) -> float:
    try:
        number = float(text.replace("_", "?"))  # Python reads 1_2 as twelve.
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        raise ValueError(tr("a number from {low:g} to {high:g}").format(low=low, high=high))
    return number


def dump_number(number: float) -> str:
    return repr(float(number)).removesuffix(".0").replace("e+", "e")


@dataclass(frozen=True)
class Choice(Setting):
    options: Options | Callable[[Values], Options]
    buttons: bool = False

    def options_for(self, values: Values) -> Options:
        return self.options(values) if callable(self.options) else translated(self.options)

    def parse(self, text: str, values: Values) -> Any:
        if text not in self.options_for(values):
            raise ValueError(
                tr("one of {options}").format(options=", ".join(self.options_for(values)))
            )
        return text


@dataclass(frozen=True)
class Subset(Choice):
    def parse(self, text: str, values: Values) -> Any:
        chosen = [Choice.parse(self, part, values) for part in text.split(",") if part]
        return tuple(option for option in self.options_for(values) if option in chosen)

    def dump(self, value: Any) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Number(Setting):
    low: float
    high: float
    step: float = 1

    def parse(self, text: str, values: Values) -> Any:
        number = parse_number(text, self.low, self.high)
        if isinstance(self.step, float):
            return number
        if not number.is_integer():
            raise ValueError(tr("a whole number"))
        return int(number)

    def dump(self, value: Any) -> str:
        return dump_number(value)


@dataclass(frozen=True)
class Seed(Number):
    """Shown as a number, and as a "New sample" button."""


@dataclass(frozen=True)
class Rate(Number):
    """A number on a log scale, with `limit` marked: a function of the settings and of each λ."""

    limit: Callable[[Values, Any], Any] = lambda values, lams: math.inf


@dataclass(frozen=True)
class Flag(Setting):
    def parse(self, text: str, values: Values) -> Any:
        if text not in ("0", "1"):
            raise ValueError(tr("0 or 1"))
        return text == "1"

    def dump(self, value: Any) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Point(Setting):
    """A place in a picture, set by its handle and spelt `x_y`."""

    reach: float

    def parse(self, text: str, values: Values) -> Any:
        parts = text.split("_")
        if len(parts) != 2:
            raise ValueError(tr("two numbers joined by _"))
        return tuple(parse_number(part, -self.reach, self.reach) for part in parts)

    def dump(self, value: Any) -> str:
        return "_".join(map(dump_number, value))


@dataclass(frozen=True)
class MovedPoints(Point):
    """Data points that were dragged or added, each spelt `index_x_y`."""

    most: int = 60

    def parse(self, text: str, values: Values) -> Any:
        parts = [part.partition("_") for part in text.split(",") if part]
        if len(parts) > self.most:
            raise ValueError(tr("at most {count} points").format(count=self.most))
        places = {int(parse_number(i, 0, 999)): Point.parse(self, at, values) for i, _, at in parts}
        # Added points are numbered without gaps, so that a point's index is its handle's.
        kept = {index: at for index, at in places.items() if index < values.points}
        added = [places[index] for index in sorted(places.keys() - kept)]
        return (*sorted(kept.items()), *enumerate(added, values.points))

    def dump(self, value: Any) -> str:
        return ",".join(f"{index}_{Point.dump(self, place)}" for index, place in value)
