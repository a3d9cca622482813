"""Choose the method for a problem, and run it down a list of λ."""

import numpy as np

from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.penalties import lams_in_effect
from reglab.model.progress import Progress
from reglab.solvers.design import Design
from reglab.solvers.errors import SolverError
from reglab.solvers.logistic import logistic_path
from reglab.solvers.problem import Problem
from reglab.solvers.separation import fit_free_terms
from reglab.solvers.squared import ridge_path, sparse_path


def solve(problem: Problem, lams: Array, progress: Progress = None) -> tuple[Array, Array]:
    """The intercepts and coefficients on the standardized columns, in the order of `lams`."""
    distinct, position = np.unique(-lams_in_effect(problem.penalty, lams), return_inverse=True)
    positive = -distinct[distinct < 0]
    parts = []
    if len(positive) < len(distinct):
        parts.append(_solve_design(problem, Design(problem, unpenalized=True), np.zeros(1), None))
    if len(positive):
        parts.insert(0, _solve_design(problem, Design(problem), positive, progress))
    intercepts, coefs = (np.concatenate(part)[position] for part in zip(*parts, strict=True))
    if not (np.isfinite(coefs).all() and np.isfinite(intercepts).all()):
        raise SolverError("the coefficients overflowed: rescale X or y")
    if progress:
        progress(1.0)
    return intercepts, coefs


def null_fit(problem: Problem, design: Design) -> tuple[Array, Array]:
    """The coefficients of the free terms alone, and the residual that they leave."""
    y, basis = problem.y, design.basis
    if problem.loss == "logistic":
        on_basis = fit_free_terms(problem, design)
    elif not problem.intercept:
        on_basis = y @ basis / len(y)
    else:
        centre = y[0] + (y - y[0]).mean()
        on_basis = (y - centre) @ basis / len(y)
        on_basis[0] = centre
    return on_basis, y - LOSSES[problem.loss].mean(basis @ on_basis)


def _solve_design(
    problem: Problem, design: Design, lams: Array, progress: Progress
) -> tuple[Array, Array]:
    start, residual = null_fit(problem, design)
    on_basis = np.tile(start, (len(lams), 1))
    if len(design.l1) == 0 or design.max_rank == 0:
        thetas = np.zeros((len(lams), len(design.l1)))
    elif problem.loss == "logistic":
        on_basis, thetas = logistic_path(problem, design, lams, start, progress)
    elif problem.penalty.l1 == 0:
        thetas = ridge_path(design, residual, lams)
    else:
        thetas = sparse_path(design, residual, lams, progress)
    return design.restore(on_basis, thetas)
