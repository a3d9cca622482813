"""One memory budget for everything that visitors bring to the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

_MEGABYTES = 300
_changed = Condition()
_reserved: list[float] = []


class OverBudget(ValueError):
    """The server has no memory for this work. The message is for the visitor."""


@contextmanager
def reserve(megabytes: float) -> Iterator[None]:
    """Waits until the work fits beside what is running. Raises OverBudget if it never would."""
    if megabytes > _MEGABYTES:
        raise OverBudget("This server has too little memory. Run reglab on your own computer.")
    with _changed:
        _changed.wait_for(lambda: sum(_reserved) + megabytes <= _MEGABYTES)
        _reserved.append(megabytes)
    try:
        yield
    finally:
        with _changed:
            _reserved.remove(megabytes)
            _changed.notify_all()
