"""Choosing λ by k-fold cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from reglab.evaluation.folds import Folds, splits
from reglab.model.arrays import Array, as_lams, as_matrix
from reglab.model.losses import loss_named
from reglab.model.progress import Progress
from reglab.solvers import default_lams
from reglab.solvers.fitting import solve_path
from reglab.solvers.problem import pose
from reglab.solvers.threads import one_thread

Preprocess: TypeAlias = Callable[[Array], Callable[[Array], Array]]


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Held-out mean squared error or log-loss. `errors` has a row per fold and a column per λ."""

    lams: Array
    errors: Array
    mean: Array
    se: Array
    best_lam: float
    one_se_lam: float  # The largest λ within one standard error of the best.


@one_thread()
def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str = "ridge",
    loss: str = "squared",
    folds: Folds = 10,
    seed: int = 0,
    lams: ArrayLike | None = None,
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    preprocess: Preprocess | None = None,
    progress: Progress = None,
) -> CrossValidation:
    """Score each λ on rows that its fit never saw. λ is on the scale of a fit to all of X.

    `preprocess(X_train)` returns a function from rows of X to finished features. Like the
    scaling, it is learnt again inside each fold.
    """
    X = as_matrix(X, allow_nan=preprocess is not None)
    measure = loss_named(loss)
    target, classes = measure.encode(y, len(X))
    pairs = splits(folds, target, classes is not None, seed)
    learn = preprocess or _unchanged
    settings = (mix, standardize, penalty_weights, loss)
    grid = default_lams(learn(X)(X), target, penalty, *settings) if lams is None else as_lams(lams)
    errors = np.empty((len(pairs), len(grid)))
    for fold, (train, test) in enumerate(pairs):
        features = X[train]
        finish = learn(features)
        features = finish(features)
        problem = pose(features, target[train], penalty, *settings)
        del features  # Each copy of a large table counts.
        # λ/m is what weighs the penalty against the mean loss, so that is held fixed.
        fold_lams = grid * (len(train) / len(X))
        fits = solve_path(problem, fold_lams, _within(progress, fold, len(pairs)))
        del problem
        errors[fold] = measure.error(fits.scores(finish(X[test])), target[test])
    return from_errors(grid, errors)


def from_errors(grid: Array, errors: Array) -> CrossValidation:
    mean, se = errors.mean(axis=0), errors.std(axis=0, ddof=1) / len(errors) ** 0.5
    best = np.lexsort((-grid, mean))[0]  # A tie goes to the simpler model.
    one_se_lam = grid[mean <= mean[best] + se[best]].max()
    return CrossValidation(grid, errors, mean, se, float(grid[best]), float(one_se_lam))


def _unchanged(training_rows: Array) -> Callable[[Array], Array]:
    return lambda rows: rows


def _within(progress: Progress, fold: int, folds: int) -> Progress:
    """Report one fold's progress as a share of the whole, in steps of a tenth of the fold."""
    if progress is None:
        return None
    reported = 0.0

    def report(share: float) -> None:
        nonlocal reported
        if share >= min(reported + 0.1, 1.0) > reported:
            reported = share
            progress((fold + share) / folds)

    return report
