"""Regularized linear and logistic models: exact fits, paths, descent and cross-validation."""

from importlib import import_module
from typing import TYPE_CHECKING

from reglab.descent import Descent, descend
from reglab.evaluation.cross_validation import CrossValidation, cross_validate
from reglab.solvers import Fit, NoFiniteSolution, Path, SolverError, fit, path

if TYPE_CHECKING:
    from reglab.data.tables import read_table
    from reglab.notebook.scenes import scene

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
    "scene",
]

# Loaded on first use, because the solvers need none of what they bring in.
_LATE = {"read_table": "reglab.data.tables", "scene": "reglab.notebook.scenes"}


def __getattr__(name: str) -> object:
    if name in _LATE:
        return getattr(import_module(_LATE[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
