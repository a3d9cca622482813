"""Exact solvers for every loss and penalty."""

from reglab.solvers.errors import NoFiniteSolution, SolverError
from reglab.solvers.fitting import fit, path
from reglab.solvers.grids import default_lams, lam_max
from reglab.solvers.knots import support_changes
from reglab.solvers.results import Fit, Path
from reglab.solvers.ridge import degrees_of_freedom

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
