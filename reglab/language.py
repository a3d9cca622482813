"""English or Chinese: the language being spoken, and the gettext catalogues that translate.

Each `zh.po` holds the messages of its own folder and of those below that have none.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

lazy from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "zh": "中文"}
_spoken = ContextVar("language", default="en")


def language() -> str:
    return _spoken.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def tr(message: str) -> str:
    """A whole sentence or label in the spoken language. Fill its {fields} afterwards."""
    return _catalogue(language()).get(message, message)


def ntr(singular: str, plural: str, count: int) -> str:
    """`tr` for a message whose English depends on a count."""
    return _catalogue(language()).get(singular, singular if count == 1 else plural)


def N_(message: str) -> str:
    """Marks a message in a constant, which goes through `tr` where it is shown."""
    return message


@cache
def _catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    return {
        message: translation
        for path in Path(__file__).parent.rglob(f"{code}.po")
        for message, translation in read_catalogue(path).items()
    }


def read_catalogue(path: Path) -> dict[str, str]:
    def first(forms: object) -> str:
        return str(forms[0] if isinstance(forms, list | tuple) else forms)

    with path.open(encoding="utf-8") as file:
        return {first(entry.id): first(entry.string) for entry in read_po(file) if entry.id}
