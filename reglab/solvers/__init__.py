"""Exact solvers for every loss and penalty."""

from reglab.solvers.errors import NoFiniteSolution, SolverError
from reglab.solvers.fitting import fit, path
from reglab.solvers.freedom import degrees_of_freedom
from reglab.solvers.grids import default_lams, lam_max
from reglab.solvers.results import Fit, Path
from reglab.solvers.support import support_changes

__all__ = [
    "Fit",
    "NoFiniteSolution",
    "Path",
    "SolverError",
    "default_lams",
    "degrees_of_freedom",
    "fit",
    "lam_max",
    "path",
    "support_changes",
]
