"""Choosing λ by k-fold cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.evaluation.folds import Folds, splits
from reglab.model.arrays import Array, as_lams, as_matrix
from reglab.model.frames import column_names, frame, weights_by_name
from reglab.model.losses import loss_named
from reglab.model.plotting import Plottable
from reglab.model.progress import Progress, between
from reglab.solvers import SolverError, default_lams
from reglab.solvers.design import Regression
from reglab.solvers.fitting import solve_path
from reglab.solvers.linalg import one_thread

type Preprocess = Callable[[Array], Callable[[Array], Array]]
_MOST_EXTRA_DECADES = 8  # On data with no noise, the error falls for ever.


@dataclass(frozen=True, eq=False)
class CrossValidation(Plottable):
    """Held-out mean squared error or log-loss. `errors` has a row per fold and a column per λ."""

    lams: Array
    errors: Array
    mean: Array
    se: Array
    best_lam: float
    one_se_lam: float  # The largest λ within one standard error of the best.
    columns: tuple[Any, ...] | None = None
    loss: str = "squared"

    def to_frame(self) -> Any:
        """`mean` and `se`, a row for each λ."""
        return frame(np.column_stack([self.mean, self.se]), ["mean", "se"], self.lams, "lam")

    def __repr__(self) -> str:
        return (
            f"CrossValidation(folds={len(self.errors)}, best_lam={self.best_lam:.4g}, "
            f"one_se_lam={self.one_se_lam:.4g}, error={self.mean.min():.4g})"
        )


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
    columns, matrix = column_names(X), as_matrix(X, allow_nan=preprocess is not None)
    measure = loss_named(loss)
    target, classes = measure.encode(y, len(matrix))
    pairs = splits(folds, target, classes is not None, seed)
    learn = preprocess or _unchanged
    if preprocess is None or np.size(penalty_weights) == matrix.shape[1]:  # type: ignore[arg-type]
        penalty_weights = weights_by_name(penalty_weights, columns)
    settings = (mix, standardize, penalty_weights, loss)

    def validate(grid: Array, progress: Progress) -> CrossValidation:
        errors = np.empty((len(pairs), len(grid)))
        for fold, (train, test) in enumerate(pairs):
            features = matrix[train]
            finish = learn(features)
            features = finish(features)
            data = Regression.of(features, target[train], penalty, *settings)
            del features  # Each copy of a large table counts.
            # λ/m is what weighs the penalty against the mean loss, so that is held fixed.
            fold_lams = grid * (len(train) / len(matrix))
            fits = solve_path(data, fold_lams, _within(progress, fold, len(pairs)))
            del data
            errors[fold] = measure.error(fits.scores(finish(matrix[test])), target[test])
        return from_errors(grid, errors)

    if lams is not None:
        return replace(validate(as_lams(lams), progress), columns=columns, loss=loss)
    grid = default_lams(learn(matrix)(matrix), target, penalty, *settings)
    return replace(extend_grid(grid, validate, progress), columns=columns, loss=loss)


def extend_grid(
    lams: Array, validate: Callable[[Array, Progress], CrossValidation], progress: Progress = None
) -> CrossValidation:
    """`validate(lams, progress)`, carried on to smaller λ while the smallest is clearly best.

    Each round adds a tenth of every λ in the lowest decade, so round values stay round. The grid
    may rise or fall, and keeps its direction.
    """
    result = validate(lams, between(progress, 0.0, 0.9))
    for done in 0.9 + 0.1 * np.arange(_MOST_EXTRA_DECADES) / _MOST_EXTRA_DECADES:
        grid, lowest = result.lams, result.lams.min()
        # Clearly best: ten times that λ is worse by more than a standard error.
        if result.best_lam > lowest or result.one_se_lam >= 10 * lowest:
            break
        report = between(progress, done, done + 0.09 / _MOST_EXTRA_DECADES)
        try:
            more = validate(grid[grid < 9.99 * lowest] / 10, report)
        except SolverError:
            break  # The grid ends where exact fits do.
        parts = (result, more) if grid[0] > grid[-1] else (more, result)
        errors = np.hstack([part.errors for part in parts])
        result = from_errors(np.concatenate([part.lams for part in parts]), errors)
    if progress:
        progress(1.0)
    return result


def from_errors(grid: Array, errors: Array) -> CrossValidation:
    mean = errors.mean(axis=0)
    unit = np.where(mean > 0, mean, 1.0)  # Errors are squares already: theirs could overflow.
    se = unit * (errors / unit).std(axis=0, ddof=1) / len(errors) ** 0.5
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
