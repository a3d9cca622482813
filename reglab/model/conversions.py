"""The parameters that give the same model in scikit-learn and in glmnet."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import as_lam, as_numbers, check_count
from reglab.model.losses import loss_named
from reglab.model.penalties import mix_of


def to_sklearn(
    penalty: str, lam: float, mix: float, m: int, loss: str = "squared"
) -> tuple[str, dict[str, float]]:
    """A class of sklearn.linear_model and its arguments, for m training rows.

    Scaling, tolerances and iteration limits are left to the caller.
    """
    loss_named(loss)
    strength, l1_ratio = _strength_and_ratio(penalty, lam, mix, m)
    if loss == "logistic":
        return "LogisticRegression", {"alpha": m * strength, "l1_ratio": l1_ratio}
    if strength == 0:
        return "LinearRegression", {}
    if l1_ratio == 0:
        return "Ridge", {"alpha": float(lam)}
    if l1_ratio == 1:
        return "Lasso", {"alpha": strength}
    return "ElasticNet", {"alpha": strength, "l1_ratio": l1_ratio}


def to_glmnet(
    penalty: str,
    lam: float,
    mix: float,
    y: ArrayLike,
    loss: str = "squared",
    penalty_weights: ArrayLike | None = None,
    intercept: bool = True,
) -> dict[str, object]:
    """glmnet's `family`, `alpha` and `lambda`, for the training target y.

    `penalty.factor` and `intercept` are among them where they are not glmnet's defaults.
    """
    target, _ = loss_named(loss).encode(y, np.size(y))
    strength, l1_ratio = _strength_and_ratio(penalty, lam, mix, len(target))
    more: dict[str, object] = {} if intercept else {"intercept": False}
    if penalty_weights is not None:
        weights = as_numbers(penalty_weights, "penalty_weights")
        more["penalty.factor"] = weights.tolist()
        strength *= float(weights.mean())  # glmnet rescales the factors to a mean of 1.
    if loss == "logistic":
        return {"family": "binomial", "alpha": l1_ratio, "lambda": strength, **more}
    # glmnet scales a gaussian target to unit variance, which rescales the L2 part alone.
    spread = target.std() if intercept else np.square(target).mean() ** 0.5
    stretch = l1_ratio + (1 - l1_ratio) * (float(spread) or 1.0)
    return {"family": "gaussian", "alpha": l1_ratio / stretch, "lambda": strength * stretch, **more}


def _strength_and_ratio(penalty: str, lam: float, mix: float, m: int) -> tuple[float, float]:
    """(a, r) of the form a·(r|θ| + (1−r)θ²/2) that both tools use."""
    rho, lam = mix_of(penalty, mix), as_lam(lam)
    check_count(m, "the number of rows", 1)
    return 0.0 if penalty == "none" else lam * (2 - rho) / (2 * m), rho / (2 - rho)
