"""How large a table may be, and the errors for one that cannot be used."""

from dataclasses import dataclass

from reglab.data.tables.wording import Message
from reglab.language import N_, tr

MAX_BYTES = 50 * 2**20
MAX_ROWS = 200_000
MAX_FEATURES = 5_000
MAX_CELLS = 5_000_000
# A file may be wider than a model, since columns can be left out.
MAX_COLUMNS = 2 * MAX_FEATURES

# Until the table has been found in the file, titles and blank columns need some room.
_SPARE_ROWS = 200
_SPARE_COLUMNS = 2


class TableError(ValueError):
    """A table cannot be used. `str` gives plain text for its owner, in the spoken language."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.message = Message(template, **fields)
        super().__init__(template)

    def __str__(self) -> str:
        return str(self.message)


class TooLarge(TableError):
    """The table is past a limit."""


@dataclass(frozen=True)
class Limits:
    """The limits that a server with little memory lowers."""

    file_bytes: int = MAX_BYTES
    cells: int = MAX_CELLS
    features: int = MAX_FEATURES

    def __str__(self) -> str:
        return tr(
            "A table can have up to {megabytes} MB, {rows:,} rows, {cells:,} cells, and "
            "{features:,} features after encoding and expansion."
        ).format(
            megabytes=self.file_bytes >> 20, rows=MAX_ROWS, cells=self.cells, features=self.features
        )

    def check_bytes(self, size: int) -> None:
        if size > self.file_bytes:
            raise TooLarge(
                N_("The file is larger than {megabytes} MB. Save a part of it."),
                megabytes=self.file_bytes >> 20,
            )

    def check_unpacked(self, size: int, times_the_file: int) -> None:
        if size > times_the_file * self.file_bytes:
            raise TooLarge(
                N_("The workbook unpacks to more than there is memory for. Save a part of it.")
            )

    def check_shape(self, rows: int, columns: int) -> None:
        """One column is the target, whose cells are not counted."""
        if rows > MAX_ROWS:
            raise TooLarge(
                N_("The table has more than {rows:,} rows. Save a sample of them."), rows=MAX_ROWS
            )
        if columns > MAX_COLUMNS:
            raise TooLarge(
                N_("The table has more than {columns:,} columns. Save fewer columns."),
                columns=MAX_COLUMNS,
            )
        self.check_cells(rows * (columns - 1))

    def check_cells(self, count: int) -> None:
        if count > self.cells:
            raise TooLarge(
                N_("The table has more than {cells:,} cells. Save fewer rows or columns."),
                cells=self.cells,
            )

    def check_extent(self, rows: int, columns: int) -> None:
        """Refuse a file that is too large to hold a table within the limits."""
        spare_rows = min(_SPARE_ROWS, rows // 10)  # In a wide table each is thousands of cells.
        self.check_shape(rows - spare_rows, columns - _SPARE_COLUMNS)


FULL_LIMITS = Limits()
