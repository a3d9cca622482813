"""Telling a caller what share of the work is done."""

from collections.abc import Callable

type Report = Callable[[float], None]
type Progress = Report | None


def unreported(done: float) -> None:
    """For a caller who is not listening."""


def between(progress: Progress, start: float, end: float) -> Report:
    """Reports a part of the job, which takes it from one share to the other."""
    if progress is None:
        return unreported
    return lambda done: progress(min(start + done * (end - start), end))


def part_of(progress: Progress, index: int, parts: int) -> Report:
    """Reports one of several equal parts."""
    return between(progress, index / parts, (index + 1) / parts)
