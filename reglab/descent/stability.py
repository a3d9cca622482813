"""Which learning rates converge."""

import numpy as np
from numpy.typing import ArrayLike

from reglab.descent.methods import Method, method_named
from reglab.descent.objective import Objective, Terms
from reglab.model.arrays import Array, Mask, as_numbers

_ENTRIES_AT_ONCE = 2**18


def stability_limit(
    X: ArrayLike,
    penalty: str,
    lam: ArrayLike,
    mix: float = 0.5,
    method: str = "gradient",
    loss: str = "squared",
    intercept: str = "free",
) -> Array:
    """The rate below which the method is stable, in the shape of `lam`: infinity if any will do."""
    lams = as_numbers(lam, "lam")
    terms = Terms(X, penalty, lams.ravel(), mix, loss, intercept)
    return limits(terms, method_named(method)).reshape(lams.shape)[()]


def limits(terms: Terms, method: Method) -> Array:
    top = _top_eigenvalues(terms.hessian, terms.l2, method.stable) + method.extra(terms)
    rates = np.full(len(top), np.inf)
    rates[top > 0] = 2 / top[top > 0]
    return rates


def default_rates(terms: Terms, method: Method) -> Array:
    """1/L for the curvature L that the method's steps meet: stable, and without zig-zags."""
    ridge_share = max(method.stable[1], 0)
    return 1 / (_top_eigenvalues(terms.hessian, terms.l2, (1, ridge_share)) + method.extra(terms))


def repelled(objective: Objective, method: Method, rates: Array, suspects: Mask) -> Mask:
    """Which of the suspect runs cannot settle, since a step beside the optimum leads away."""
    terms, verdicts = objective.terms, np.zeros(len(rates), dtype=np.bool_)
    a, b = method.repelled
    for run in np.flatnonzero(suspects):
        theta = objective.optimum[run]
        if np.isfinite(theta).all():
            hessian = terms.X.T * terms.loss.curvature(terms.X @ theta) @ terms.X / len(terms.X)
            directions = method.directions(theta, terms.l1[run], terms.l2[run])
            curvature = directions.T @ (a * hessian + b * np.diag(terms.l2[run])) @ directions
            verdicts[run] = rates[run] * np.linalg.eigvalsh(curvature).max(initial=0.0) > 2
    return verdicts


def _top_eigenvalues(hessian: Array, l2: Array, shares: tuple[float, float]) -> Array:
    """Of a·hessian + b·diag(row), for each row of l2."""
    a, b = shares
    if b == 0 or not l2.any():
        return np.full(len(l2), a * np.linalg.eigvalsh(hessian)[-1])
    batches = np.array_split(l2, min(len(l2), 1 + len(l2) * hessian.size // _ENTRIES_AT_ONCE))
    stacks = (a * hessian + b * rows[:, None] * np.eye(len(hessian)) for rows in batches)
    return np.concatenate([np.linalg.eigvalsh(stack)[:, -1] for stack in stacks])
