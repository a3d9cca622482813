"""A talk file on disk, with the pictures and tables that lie beside it."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from reglab.data.splits import Split
from reglab.data.tables import load_table
from reglab.language import tr
from reglab.lecture.files import file_name, picture_address
from reglab.lecture.packing import decode_talk
from reglab.lecture.show import Show
from reglab.lecture.talk import Step, parse_talk
from reglab.lessons.kit.store import SceneStore
from reglab.study import prepare


@dataclass(frozen=True)
class _Table:
    data: Split
    scenes: SceneStore = field(default_factory=lambda: SceneStore(megabytes=32))

    def fitting(self) -> AbstractContextManager[None]:
        return nullcontext()


def show_from(file: Path) -> Show:
    def read(name: str) -> bytes | None:
        found = file.parent / name
        return found.read_bytes() if found.is_file() else None

    @cache
    def prepared(name: str, target: str) -> _Table:
        data = read(file_name(name))
        if data is None:
            raise ValueError(tr("{name} is not among the talk's files").format(name=name))
        return _Table(prepare(load_table(data, name), target or None))

    def table(step: Step | None) -> _Table | None:
        if not (step and step.data):
            return None
        try:
            return prepared(step.data, step.target)
        except ValueError as fault:
            raise step.mistake(
                str(fault).rstrip(".。"),
                step.target if step.target and step.target in str(fault) else step.data,
            ) from None

    return Show(
        None, parse_talk(decode_talk(file.read_bytes())), table, partial(picture_address, read)
    )
