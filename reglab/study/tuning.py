"""One penalty at its cross-validated λ, scored on the held-out rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from reglab.evaluation.cross_validation import CrossValidation
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.progress import Progress, between
from reglab.solvers import NoFiniteSolution, Path, SolverError, path
from reglab.study.problem import Problem

_SEPARABLE = (
    "There is no finite solution. The features separate the two classes, so without a penalty the "
    "coefficients grow for ever."
)
_UNSOLVED = "The solver could not reach the optimum. Try a lower degree or fewer features."


@dataclass(frozen=True, eq=False, repr=False)
class Tuned:
    """If there is no model, `problem_text` says why, `path` is None and the numbers are NaN."""

    penalty: str
    mix: float
    cv: CrossValidation | None
    """None for the penalty "none", which has no λ to choose."""
    path: Path | None
    lam: float
    intercept: float
    coef: Array
    test_predictions: Array
    test_error: float
    """Mean squared error or log-loss."""
    test_score: float
    """R² or accuracy. R² is NaN if the test rows all have the same value."""
    nonzero: int
    problem_text: str = ""


def tune(
    problem: Problem,
    penalty: str,
    mix: float = 0.5,
    lams: ArrayLike | None = None,
    progress: Progress = None,
) -> Tuned:
    """Choose λ on the training rows alone. `progress` is told the share that is done."""
    cv, folds_share = None, 0.0
    try:
        if penalty != "none":
            folds_share = problem.folds / (problem.folds + 1)
            cv = problem.cross_validate(penalty, mix, lams, between(progress, 0.0, folds_share))
        fits = path(
            problem.X_train,
            problem.y_train,
            penalty=penalty,
            lams=cv.lams if cv else [0.0],
            mix=mix,
            loss=problem.loss,
            progress=between(progress, folds_share, 1.0),
        )
    except NoFiniteSolution:
        return _without_model(problem, penalty, mix, _SEPARABLE)
    except SolverError:
        return _without_model(problem, penalty, mix, _UNSOLVED)
    best = fits[int(np.argmax(cv.lams == cv.best_lam)) if cv else 0]
    scores, y = best.scores(problem.X_test), problem.y_test
    predictions = predict(problem, scores)
    error = float(LOSSES[problem.loss].error(scores, y))
    if problem.loss == "logistic":
        score = float((predictions == y).mean())
    else:
        score = 1 - error / float(y.var()) if np.ptp(y) else np.nan
    return Tuned(
        penalty=penalty,
        mix=mix,
        cv=cv,
        path=fits,
        lam=best.lam,
        intercept=best.intercept,
        coef=best.coef,
        test_predictions=predictions,
        test_error=error,
        test_score=score,
        nonzero=int(np.count_nonzero(best.coef)),
    )


def predict(problem: Problem, scores: Array) -> Array:
    """Predictions on the scale of y: numbers, or 0 and 1 for classes."""
    return (scores > 0).astype(np.float64) if problem.loss == "logistic" else scores


def _without_model(problem: Problem, penalty: str, mix: float, why: str) -> Tuned:
    return Tuned(
        penalty=penalty,
        mix=mix,
        cv=None,
        path=None,
        lam=0.0 if penalty == "none" else np.nan,
        intercept=np.nan,
        coef=np.full(len(problem.names), np.nan),
        test_predictions=np.full(len(problem.y_test), np.nan),
        test_error=np.nan,
        test_score=np.nan,
        nonzero=0,
        problem_text=why,
    )
