"""How much memory a table needs, and so how large one may be on this server.

The figures are measured peaks, rounded up. `python -m benchmarks.uploads` checks their sum.
"""

from math import comb

from starlette.formparsers import MultiPartParser
from streamlit import config

from reglab.data.tables import Limits, Table
from reglab.data.tables.limits import MAX_BYTES, MAX_CELLS, MAX_FEATURES
from reglab.data.tables.workbook import is_workbook
from reglab.study import ColumnSheet, PreparedTable
from reglab.ui import budget

_MB = 2**20
_FULL_BUDGET = 1000  # With this many megabytes, half holds the work on the largest table.


def limits_for(megabytes: float) -> Limits:
    share = min(megabytes / _FULL_BUDGET, 1.0)
    file_megabytes = min(int(share * MAX_BYTES / _MB), config.get_option("server.maxUploadSize"))
    return Limits(max(file_megabytes, 1) * _MB, int(share * MAX_CELLS), MAX_FEATURES)


LIMITS = limits_for(budget.MEGABYTES)
# The web server holds a file before reglab sees it, so it is the one to refuse a large file.
config.set_option("server.maxUploadSize", LIMITS.file_bytes // _MB)
# It would also pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


def to_admit(data: bytes) -> float:
    """A file is refused before it is read if its frame and its features would not fit."""
    return 3 * len(data) / _MB


def to_read(data: bytes) -> float:
    """A cell takes two bytes of a CSV file at least, and next to none of a workbook."""
    cells = LIMITS.cells if is_workbook(data) else min(len(data) / 2, LIMITS.cells)
    return for_cells(cells)


def to_prepare(sheet: ColumnSheet, degree: int) -> float:
    numbers = sum(column.kind == "number" for column in sheet.features)
    indicators = sum(it.values.nunique() for it in sheet.features if it.kind == "category")
    width = min(comb(numbers + degree, degree) + indicators, LIMITS.features)
    return for_cells(len(sheet.rows) * width + 50 * width)


def to_fit(data: PreparedTable) -> float:
    rows, features = len(data.y_train) + len(data.y_test), len(data.names)
    # Each λ of a path has a row of coefficients, and a score for each row.
    return for_cells(rows * features + 50 * features + 5 * rows)


def to_keep(data: bytes, table: Table | None, prepared: PreparedTable | None) -> float:
    size = len(data)
    if table is not None:
        size += table.frame.memory_usage(deep=True).sum() + 4_000 * table.frame.shape[1]
    if prepared is not None:
        # Four paths of 100 λ are remembered, each in two units.
        size += prepared.X_train.nbytes + prepared.X_test.nbytes + 6_400 * len(prepared.names)
        size += 64 * len(prepared.sheet.rows)
    return float(size / _MB + 0.25)


def for_cells(cells: float) -> float:
    """No table within the limits needs more than half the budget."""
    return min(5 + 95 * cells / 1e6, budget.MEGABYTES / 2)
