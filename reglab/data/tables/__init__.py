"""Users' tables: reading them as people save them."""

from reglab.data.tables.example import example_csv
from reglab.data.tables.limits import Limits, TableError, TooLarge
from reglab.data.tables.loading import Table, load_table, read_table
from reglab.data.tables.workbook import sheet_names

__all__ = [
    "Limits",
    "Table",
    "TableError",
    "TooLarge",
    "example_csv",
    "load_table",
    "read_table",
    "sheet_names",
]
