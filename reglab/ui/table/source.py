"""A visitor's file, what they have chosen for it, and what follows from those choices."""

import gc
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import streamlit as st

from reglab.data.tables import Table, load_table, sheet_names
from reglab.language import tr
from reglab.study import ColumnSheet, PreparedTable, column_sheet
from reglab.study.preparation import prepare_sheet
from reglab.ui import budget, uploads
from reglab.ui.table import memory


@dataclass(frozen=True)
class Choices:
    """The only record of them. A widget shows one, and changes it only when the user acts."""

    sheet: str | None = None
    encoding: str | None = None
    keep_lines: frozenset[int] = frozenset()
    target: str | None = None
    use: Mapping[str, bool] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)
    keep_codes: tuple[str, ...] = ()
    positive: str | None = None
    log_target: bool = False
    degree: int = 1
    test_percent: int = 20


@dataclass(eq=False, repr=False)
class Source:
    """Each step is redone only when its choices change. Its last result is freed first."""

    name: str
    data: bytes
    choices: Choices = field(default_factory=Choices)
    previous: Source | None = None
    """The file that this one replaces, until this one has been read."""
    visitor: str = field(default_factory=uploads.this_visitor)
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    upload: uploads.Upload | None = None
    _table: tuple[object, Table] | None = None
    _sheet: tuple[object, ColumnSheet] | None = None
    _prepared_with: Choices | None = None

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    @cached_property
    def sheets(self) -> tuple[str, ...]:
        with budget.reserve(memory.to_read(self.data), self.visitor):
            return sheet_names(self.data, memory.LIMITS)

    def table(self, choices: Choices) -> Table:
        key = choices.sheet, choices.encoding, choices.keep_lines
        if not (known := self._table) or known[0] != key:
            known = self._table = self._sheet = self.upload = None
            with self._replacing(memory.to_read(self.data), tr("Reading…")):
                if (
                    not (known := self._table) or known[0] != key
                ):  # An earlier run may have done it.
                    known = key, load_table(self.data, self.name, *key, memory.LIMITS)
                    self.previous = None
                    self._keep(known[1], None)
                    self._table = known
        return known[1]

    def sheet(self, choices: Choices, table: Table) -> ColumnSheet:
        key = choices.target, choices.use, choices.kinds, choices.keep_codes
        if not (known := self._sheet) or known[0] != key or known[1].table is not table:
            known = self._sheet = self.upload = None
            with budget.reserve(memory.for_cells(table.frame.size), self.visitor):
                known = self._sheet = key, column_sheet(table, *key)
        return known[1]

    def prepare(self, choices: Choices, sheet: ColumnSheet) -> uploads.Upload:
        upload = self.upload
        if upload is None or self._prepared_with != choices or upload.data.sheet is not sheet:
            upload = self.upload = None
            with self._replacing(memory.to_prepare(sheet, choices.degree), tr("Preparing…")):
                # A class or a logarithm waits, unused, while the target cannot have it.
                data = prepare_sheet(
                    sheet,
                    degree=choices.degree,
                    positive=choices.positive if choices.positive in sheet.classes else None,
                    test_share=choices.test_percent / 100,
                    log_target=choices.log_target and sheet.target.kind == "number",
                )
                self._keep(sheet.table, data)
                upload = uploads.Upload(data, self.visitor, memory.to_fit(data))
                self.upload, self._prepared_with = upload, choices
        return upload

    def _keep(self, table: Table, data: PreparedTable | None) -> None:
        try:
            uploads.resize(self, memory.to_keep(self.data, table, data))
        except budget.OverBudget:
            # Otherwise several tables could each hold half of what they need, and none be fitted.
            self._table = self._sheet = None
            uploads.resize(self, memory.to_keep(self.data, None, None))
            raise

    @contextmanager
    def _replacing(self, megabytes: float, doing: str) -> Iterator[None]:
        with st.spinner(doing, show_time=True), budget.reserve(megabytes, self.visitor):
            gc.collect()  # The stack of an earlier run may be in a cycle, and hold the last result.
            yield


def choose(**changes: Any) -> None:
    """For callbacks, which must not hold on to a table."""
    if source := uploads.current_source():
        source.choose(**changes)


def choose_target(name: str) -> None:
    choose(target=name, positive=None, log_target=False)


def choose_reading(**changes: Any) -> None:
    """Another sheet or encoding has other columns, so the choices about those start afresh."""
    if source := uploads.current_source():
        old = source.choices
        source.choices = Choices(degree=old.degree, test_percent=old.test_percent, **changes)
