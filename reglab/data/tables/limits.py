"""How large a table may be, and the error for one that cannot be used."""

MAX_BYTES = 50 * 2**20
MAX_ROWS = 200_000
MAX_FEATURES = 5_000
MAX_CELLS = 5_000_000
# A file may be wider than a model, since columns can be left out.
MAX_COLUMNS = 2 * MAX_FEATURES

LIMITS = (
    f"Up to {MAX_BYTES >> 20} MB, {MAX_ROWS:,} rows, {MAX_FEATURES:,} features after encoding "
    f"and expansion, and {MAX_CELLS // 10**6} million cells."
)
UNPACKS_TOO_LARGE = "The workbook unpacks to more than there is memory for. Save a part of it."

# Until the table has been found in the file, titles and blank columns need some room.
_SPARE_ROWS = 200
_SPARE_COLUMNS = 2


class TableError(ValueError):
    """A table cannot be used. The message is plain text for its owner."""


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(f"The file is larger than {MAX_BYTES >> 20} MB. Save a part of it.")


def check_text(size: int) -> None:
    """Leaves room for 17 digits in every cell of the largest sheet."""
    if size > 2 * MAX_BYTES:
        raise TableError(UNPACKS_TOO_LARGE)


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table past the limits. One column is the target, whose cells are not counted."""
    if rows > MAX_ROWS:
        raise TableError(f"The table has more than {MAX_ROWS:,} rows. Save a sample of them.")
    if columns > MAX_COLUMNS:
        raise TableError(
            f"The table has more than {MAX_COLUMNS:,} columns, and a model can have "
            f"{MAX_FEATURES:,} features. Save fewer columns."
        )
    check_cells(rows * (columns - 1))


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise TableError(
            f"The table has more than {MAX_CELLS // 10**6} million cells. "
            "Save fewer rows or columns."
        )


def check_extent(rows: int, columns: int) -> None:
    """Refuse a file that is too large to hold a table within the limits."""
    check_shape(max(rows - _SPARE_ROWS, 0), columns - _SPARE_COLUMNS)
