"""From a user's table to compared models and downloads."""

from reglab.study.downloads import coefficients_csv, path_csv, predictions_csv
from reglab.study.preparation import prepare
from reglab.study.prepared import PreparedTable
from reglab.study.scripting import script, script_zip
from reglab.study.sheet import ColumnSheet, column_sheet
from reglab.study.tuning import Tuned, tune

__all__ = [
    "ColumnSheet",
    "PreparedTable",
    "Tuned",
    "coefficients_csv",
    "column_sheet",
    "path_csv",
    "predictions_csv",
    "prepare",
    "script",
    "script_zip",
    "tune",
]
