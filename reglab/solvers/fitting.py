"""Exact fits at one λ or along many."""

from numpy.typing import ArrayLike

from reglab.model.arrays import as_lam, as_lams
from reglab.model.penalties import Penalty
from reglab.model.progress import Progress
from reglab.solvers.dispatch import solve
from reglab.solvers.grids import grid_for
from reglab.solvers.problem import Problem, pose
from reglab.solvers.results import Fit, Path
from reglab.solvers.threads import one_thread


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
    return path(
        X, y, penalty, [as_lam(lam)], mix, standardize, penalty_weights, loss, None, intercept
    )[0]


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
    problem = pose(X, y, penalty, mix, standardize, penalty_weights, loss, intercept)
    return solve_path(problem, lams, progress)


def solve_path(problem: Problem, lams: ArrayLike | None, progress: Progress) -> Path:
    grid = grid_for(problem) if lams is None else as_lams(lams)
    intercepts, standardized_coefs = solve(problem, grid, progress)
    coefs = standardized_coefs / problem.sds
    return Path(
        lams=grid,
        intercepts=intercepts - coefs @ problem.means,
        coefs=coefs,
        standardized_coefs=standardized_coefs,
        classes=problem.classes,
        columns=problem.columns,
        penalty=problem.name,
        regularizer=problem.penalty,
        has_intercept=problem.intercept,
        loss=problem.loss,
        standardize=problem.standardize,
        penalty_weights=problem.weights,
    )
