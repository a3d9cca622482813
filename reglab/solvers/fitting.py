"""Exact fits at one λ or along many, and the choice of algorithm for each problem."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, as_lam, as_lams
from reglab.model.penalties import Penalty, lams_in_effect
from reglab.model.progress import Progress
from reglab.solvers.design import Design, Regression
from reglab.solvers.elastic_net import elastic_net_path
from reglab.solvers.errors import SolverError
from reglab.solvers.grids import grid_for
from reglab.solvers.linalg import one_thread
from reglab.solvers.logistic import logistic_path
from reglab.solvers.results import Fit, Path
from reglab.solvers.ridge import ridge_path
from reglab.solvers.unpenalized import fit_free_terms


def fit(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str | Penalty = "ridge",
    lam: float = 1.0,
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    loss: str = "squared",
    intercept: bool = True,
) -> Fit:
    """Minimize loss + (λ/2m)·Σ w(ρ|θ| + (1−ρ)θ²), with a free intercept or none.

    Where λ = 0 leaves many minimizers, this is the one of least norm.
    """
    settings = (mix, standardize, penalty_weights, loss)
    return path(X, y, penalty, [as_lam(lam)], *settings, intercept=intercept)[0]


@one_thread()
def path(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str | Penalty = "ridge",
    lams: ArrayLike | None = None,
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    loss: str = "squared",
    progress: Progress = None,
    intercept: bool = True,
) -> Path:
    """`fit` at each of `lams`, in the order given. `progress` is told the share that is done."""
    data = Regression.of(X, y, penalty, mix, standardize, penalty_weights, loss, intercept)
    return solve_path(data, grid_for(data) if lams is None else as_lams(lams), progress)


def solve_path(data: Regression, lams: Array, progress: Progress) -> Path:
    intercepts, standardized_coefs = solve(data, lams, progress)
    coefs = standardized_coefs / data.sds
    return Path(
        lams=lams,
        intercepts=intercepts - coefs @ data.means,
        coefs=coefs,
        standardized_coefs=standardized_coefs,
        classes=data.classes,
        columns=data.columns,
        penalty=data.penalty,
        has_intercept=data.intercept,
        loss=data.loss,
        standardize=data.standardize,
        penalty_weights=data.weights,
    )


def solve(data: Regression, lams: Array, progress: Progress = None) -> tuple[Array, Array]:
    """The intercepts and coefficients on the standardized columns, in the order of `lams`."""
    negated, position = np.unique(-lams_in_effect(data.penalty, lams), return_inverse=True)
    positive, parts = -negated[negated < 0], []
    if len(positive) < len(negated):
        parts.append(_run_algorithm(data, Design(data, unpenalized=True), np.zeros(1), None))
    if len(positive):
        parts.insert(0, _run_algorithm(data, Design(data), positive, progress))
    intercepts, coefs = (np.concatenate(part)[position] for part in zip(*parts, strict=True))
    if not (np.isfinite(coefs).all() and np.isfinite(intercepts).all()):
        raise SolverError("the coefficients overflowed")
    if progress:
        progress(1.0)
    return intercepts, coefs


def _run_algorithm(
    data: Regression, design: Design, lams: Array, progress: Progress
) -> tuple[Array, Array]:
    """Fit the free terms, then the penalized ones down the falling `lams`."""
    start, residual = fit_free_terms(data, design)
    on_basis = np.tile(start, (len(lams), 1))
    if len(design.l1) == 0 or design.max_rank == 0:
        thetas = np.zeros((len(lams), len(design.l1)))
    elif data.loss == "logistic":
        on_basis, thetas = logistic_path(data, design, lams, start, progress)
    elif data.penalty.l1 == 0:
        thetas = ridge_path(design, residual, lams)
    else:
        thetas = elastic_net_path(design, residual, lams, progress)
    return design.restore(on_basis, thetas)
