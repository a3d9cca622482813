"""Messages about a table. They are worded when shown, and stay short whatever the table holds."""

from collections.abc import Iterable
from dataclasses import dataclass

from reglab.language import tr

_LONGEST_QUOTE = 40
_LONGEST_LIST = 6


class Message:
    """`str` gives it in the language spoken at that moment. Mark the template with `N_`."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.template, self.fields = template, fields

    def __str__(self) -> str:
        return tr(self.template).format(**self.fields)


class Listed:
    """The first few items, and how many more there are. `unseen` counts any not given."""

    def __init__(self, items: Iterable[object], unseen: int = 0) -> None:
        every = list(items)
        self._shown = every if len(every) <= _LONGEST_LIST else every[: _LONGEST_LIST - 1]
        self._more = len(every) - len(self._shown) + unseen

    def __str__(self) -> str:
        words = [str(item) for item in self._shown]
        if self._more:
            return tr("{items} and {count:,} more").format(items=_commas(words), count=self._more)
        if len(words) < 2:
            return "".join(words)
        return tr("{items} and {last}").format(items=_commas(words[:-1]), last=words[-1])


@dataclass(frozen=True)
class Finding:
    """Something that was done to the table, or to one column of it."""

    message: Message
    column: str | None = None
    warning: bool = False
    """Whether the model may be wrong unless the user looks."""


def as_notes(findings: Iterable[Finding]) -> tuple[str, ...]:
    """Sentences. Columns of which the same is said share one."""
    columns: dict[str, list[str]] = {}
    for finding in findings:
        names = columns.setdefault(str(finding.message), [])
        names += [] if finding.column is None else [finding.column]
    return tuple(
        tr("{columns}: {note}").format(columns=named(names), note=note) if names else note
        for note, names in columns.items()
    )


class Sentences:
    """The notes of these findings, as one paragraph."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self._findings = list(findings)

    def __str__(self) -> str:
        return " ".join(as_notes(self._findings)[:_LONGEST_LIST])


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    return f"“{text[:_LONGEST_QUOTE]}{'…' if len(text) > _LONGEST_QUOTE else ''}”"


def named(names: Iterable[object]) -> Listed:
    return Listed(map(quoted, names))


def _commas(words: list[str]) -> str:
    return tr(", ").join(words)
