"""Which learning rates converge."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.descent.methods import Method, method_named
from reglab.descent.objective import Objective
from reglab.model.arrays import Array, Mask, as_numbers
from reglab.model.penalties import Penalty

_ENTRIES_AT_ONCE = 2**18


def stability_limit(
    X: ArrayLike,
    penalty: str | Penalty,
    lam: ArrayLike,
    mix: float = 0.5,
    method: str = "gradient",
    loss: str = "squared",
    intercept: str = "free",
) -> Array:
    """The rate below which the method is stable, in the shape of `lam`: infinity if any will do."""
    lams = as_numbers(lam, "lam")
    objective = Objective.of(X, None, penalty, lams.ravel(), mix, loss, intercept)
    return limits(objective, method_named(method)).reshape(lams.shape)[()]


def limits(objective: Objective, method: Method) -> Array:
    top = _top_eigenvalues(objective, *method.stable) + method.extra(objective)
    rates = np.full(len(top), np.inf)
    rates[top > 0] = 2 / top[top > 0]
    return rates


def default_rates(objective: Objective, method: Method) -> Array:
    """1/L for the curvature L that the method's steps meet: stable, and without zig-zags."""
    ridge_share = max(method.stable[1], 0)
    return 1 / (_top_eigenvalues(objective, 1, ridge_share) + method.extra(objective))


def repelled(objective: Objective, method: Method, rates: Array, suspects: Mask) -> Mask:
    """Which of the suspect runs cannot settle, since a step beside the optimum leads away."""
    X, penalty, verdicts = objective.X, objective.penalty, np.zeros(len(rates), dtype=np.bool_)
    a, b = method.repelled
    least = min(b * curvature for curvature in penalty.curvatures)
    for run in np.flatnonzero(suspects):
        theta, strengths = objective.optimum[run], objective.strengths[run]
        if np.isfinite(theta).all():
            hessian = X.T * objective.loss.curvature(X @ theta) @ X / len(X)
            kinks, normal = strengths * penalty.kink, strengths * penalty.gradient(theta)
            directions = method.directions(theta, kinks, normal)
            curvature = directions.T @ (a * hessian + np.diag(least * strengths)) @ directions
            verdicts[run] = rates[run] * np.linalg.eigvalsh(curvature).max(initial=0.0) > 2
    return verdicts


def _top_eigenvalues(objective: Objective, a: float, b: float) -> Array:
    """Of a·H + b·D at its largest, for each λ."""
    hessian, runs = a * objective.hessian, len(objective.lams)
    diagonals = objective.strengths * max(b * it for it in objective.penalty.curvatures)
    if not diagonals.any():
        return np.full(runs, np.linalg.eigvalsh(hessian)[-1])
    batches = np.array_split(diagonals, min(runs, 1 + runs * hessian.size // _ENTRIES_AT_ONCE))
    stacks = (hessian + rows[:, None] * np.eye(len(hessian)) for rows in batches)
    return np.concatenate([np.linalg.eigvalsh(stack)[:, -1] for stack in stacks])
