"""From a spreadsheet to a chosen model."""

from reglab.ui import shell
from reglab.ui.table.page import render

__all__ = ["render"]

if __name__ == "__main__":
    shell.run()
