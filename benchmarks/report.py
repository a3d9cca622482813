"""Markdown tables on standard output."""

from collections.abc import Iterable


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*names: str) -> None:
    print()
    row(names)
    row(["---"] * len(names))
