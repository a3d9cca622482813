"""Choose the method for a problem, and run it down a list of λ."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.penalties import lams_in_effect
from reglab.solvers.active_set import ActiveSet
from reglab.solvers.design import Design
from reglab.solvers.errors import SolverError
from reglab.solvers.linalg import compress, principal_axes
from reglab.solvers.newton import newton_path
from reglab.solvers.problem import Problem
from reglab.solvers.quadratic import Quadratic
from reglab.solvers.ridge import ridge_path
from reglab.solvers.separation import fit_free_terms

Progress: TypeAlias = Callable[[float], None] | None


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
        on_basis = fit_free_terms(basis, y)
    else:
        centre = y[0] + (y - y[0]).mean()
        on_basis = (y - centre) @ basis / len(y)
        on_basis[0] = centre
    return on_basis, y - LOSSES[problem.loss].mean(basis @ on_basis)


def least_squares_bowl(design: Design, residual: Array) -> Quadratic:
    A, B = compress(design.penalized, residual[:, None])
    return Quadratic(A, B[:, 0])


def _solve_design(
    problem: Problem, design: Design, lams: Array, progress: Progress
) -> tuple[Array, Array]:
    start, residual = null_fit(problem, design)
    on_basis = np.tile(start, (len(lams), 1))
    if len(design.l1) == 0 or design.max_rank == 0:
        thetas = np.zeros((len(lams), len(design.l1)))
    elif problem.loss == "logistic":
        on_basis, thetas = _logistic_path(design, problem.y, lams, start, progress)
    elif problem.rho == 0:
        thetas = ridge_path(design, residual, lams)
    else:
        bowl = least_squares_bowl(design, residual)
        thetas = ActiveSet(bowl, design.l1, design.l2).path(lams, progress)
    return design.restore(on_basis, thetas)


def _logistic_path(
    design: Design, y: Array, lams: Array, start: Array, progress: Progress
) -> tuple[Array, Array]:
    columns, l1, l2, axes = design.penalized, design.l1, design.l2, None
    if not l1.any() and len(l2) > design.max_rank:
        # Ridge coefficients lie in the span of the rows, so wide data shrinks to a square.
        scales = 1 / np.sqrt(l2)
        U, s, Vt = principal_axes(columns, scales, design.max_rank)
        lengths = s / len(y) ** 0.5
        columns, axes = U * len(y) ** 0.5, Vt * scales / lengths[:, None]
        l1, l2 = np.zeros(len(s)), 1 / lengths**2
    free = len(start)
    X = np.hstack([design.basis, columns])
    l1, l2, start = np.pad(l1, (free, 0)), np.pad(l2, (free, 0)), np.pad(start, (0, len(l1)))
    thetas = newton_path(X, y, l1, l2, lams, start, progress)
    return thetas[:, :free], thetas[:, free:] if axes is None else thetas[:, free:] @ axes
