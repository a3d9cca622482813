"""Regularized linear and logistic models: exact fits, paths, descent and cross-validation."""

from typing import TYPE_CHECKING

from reglab.descent import Descent, descend
from reglab.evaluation.cross_validation import CrossValidation, cross_validate
from reglab.solvers import Fit, NoFiniteSolution, Path, SolverError, fit, path

if TYPE_CHECKING:
    from reglab.data.tables import read_table

__all__ = [
    "CrossValidation",
    "Descent",
    "Fit",
    "NoFiniteSolution",
    "Path",
    "SolverError",
    "cross_validate",
    "descend",
    "fit",
    "path",
    "read_table",
]


def __getattr__(name: str) -> object:
    if name == "read_table":  # On first use, because it brings in pandas.
        from reglab.data.tables import read_table

        return read_table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
