"""One penalty at its cross-validated λ, scored on the held-out rows."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from reglab.data.tables.wording import Message, named
from reglab.evaluation.cross_validation import CrossValidation, extend_grid
from reglab.language import N_
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.progress import Progress, between
from reglab.solvers import NoFiniteSolution, Path, SolverError, path
from reglab.study.grids import unit_free, unit_free_lams
from reglab.study.prepared import PreparedTable


@dataclass(frozen=True, eq=False, repr=False)
class Tuned:
    """If there is no model, `problem_text` says why, `path` is None and the numbers are NaN."""

    penalty: str
    mix: float
    """With `lam`, what `fit` takes to give this model. See `tune`."""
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
    failure: Message | None = None

    @property
    def problem_text(self) -> str:
        return str(self.failure or "")


def tune(
    data: PreparedTable,
    penalty: str,
    mix: float = 0.5,
    lams: ArrayLike | None = None,
    progress: Progress = None,
) -> Tuned:
    """Choose λ on the training rows alone. `progress` is told the share that is done.

    `mix` is for the standardized target, so that the model does not depend on the target's unit.
    """
    rho, _ = unit_free(data, penalty, mix)
    cv, folds_share = None, 0.0
    try:
        if penalty != "none":
            folds_share = data.folds / (data.folds + 1)
            validate = partial(data.cross_validate, penalty, rho)
            report = between(progress, 0.0, folds_share)
            if lams is None:
                cv = extend_grid(unit_free_lams(data, penalty, mix), validate, report)
            else:
                cv = validate(lams, report)
        fits = path(
            data.X_train,
            data.y_train,
            penalty=penalty,
            lams=cv.lams if cv else [0.0],
            mix=rho,
            loss=data.loss,
            progress=between(progress, folds_share, 1.0),
        )
    except NoFiniteSolution as error:
        return _without_model(data, penalty, rho, _why_separable(data, error.columns))
    except SolverError:
        why = N_("The solver could not reach the optimum. Try a lower degree or fewer features.")
        return _without_model(data, penalty, rho, Message(why))
    best = fits[int(np.argmax(cv.lams == cv.best_lam)) if cv else 0]
    scores, y = best.scores(data.X_test), data.y_test
    predictions = predict(data, scores)
    test_error = float(LOSSES[data.loss].error(scores, y))
    if data.loss == "logistic":
        score = float((predictions == y).mean())
    else:
        score = 1 - test_error / float(y.var()) if np.ptp(y) else np.nan
    return Tuned(
        penalty=penalty,
        mix=rho,
        cv=cv,
        path=fits,
        lam=best.lam,
        intercept=best.intercept,
        coef=best.coef.copy(),  # A view would keep the whole path.
        test_predictions=predictions,
        test_error=test_error,
        test_score=score,
        nonzero=int(np.count_nonzero(best.coef)),
    )


def predict(data: PreparedTable, scores: Array) -> Array:
    """Values of the target, or classes as 0 and 1."""
    return (scores > 0).astype(np.float64) if data.loss == "logistic" else scores


def _why_separable(data: PreparedTable, columns: tuple[int, ...]) -> Message:
    """Names the categories, the baseline too, whose training rows are all of one class."""
    training = data.frame(data.train_rows)
    pure = [
        f"{name} = {level}"
        for name, levels in data.encoding.categories.items()
        for level in levels
        if not np.ptp(data.y_train[(training[name] == level).to_numpy()])
    ]
    if pure:
        template = N_(
            "There is no finite solution. All training rows with {categories} are of one class, "
            "so without a penalty a coefficient grows for ever."
        )
        return Message(template, categories=named(pure))
    if columns:
        template = N_(
            "There is no finite solution. The classes are separated, wholly or in part, by "
            "{features}, so without a penalty a coefficient grows for ever."
        )
        return Message(template, features=named(data.names[column] for column in columns))
    return Message(
        N_(
            "There is no finite solution. Together, the features separate the two classes, wholly "
            "or in part, so without a penalty the coefficients grow for ever."
        )
    )


def _without_model(data: PreparedTable, penalty: str, mix: float, why: Message) -> Tuned:
    return Tuned(
        penalty=penalty,
        mix=mix,
        cv=None,
        path=None,
        lam=0.0 if penalty == "none" else np.nan,
        intercept=np.nan,
        coef=np.full(len(data.names), np.nan),
        test_predictions=np.full(len(data.y_test), np.nan),
        test_error=np.nan,
        test_score=np.nan,
        nonzero=0,
        failure=why,
    )
