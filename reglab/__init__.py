"""Regularized linear and logistic models: exact fits, paths, descent and cross-validation."""

from reglab.descent import Descent, descend
from reglab.evaluation.cross_validation import CrossValidation, cross_validate
from reglab.solvers import Fit, NoFiniteSolution, Path, SolverError, fit, path
lazy from reglab.data.tables import read_table
lazy from reglab.notebook.scenes import scene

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
