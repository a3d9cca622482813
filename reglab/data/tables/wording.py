"""Pieces of the sentences in notes and messages, kept short whatever the table holds."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40
_LONGEST_LIST = 6


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    return f"“{text[:_LONGEST_QUOTE]}{'…' if len(text) > _LONGEST_QUOTE else ''}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    if len(words) > _LONGEST_LIST:
        words[_LONGEST_LIST - 1 :] = [f"{len(words) - _LONGEST_LIST + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def named(names: Iterable[object]) -> str:
    return listed(map(quoted, names))
