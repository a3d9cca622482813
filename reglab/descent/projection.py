"""The nearest point of a penalty's region."""

import numpy as np

from reglab.model.arrays import Array
from reglab.model.penalties import soft_threshold


def project(points: Array, budgets: Array, rho: float) -> Array:
    """Each row's nearest point with Σ(ρ|θ| + (1−ρ)θ²) ≤ its budget.

    That point is a proximal step of some strength μ. If the k largest coordinates survive it,
    μ solves a quadratic equation, and the true μ is the largest of these over k.
    """
    sizes = np.sort(np.abs(points), axis=1)[:, ::-1]
    excess = np.cumsum(sizes * (rho + (1 - rho) * sizes), axis=1) - budgets[:, None]
    spread = 4 * (1 - rho) * budgets[:, None] + rho**2 * np.arange(1, points.shape[1] + 1)
    ratio = np.maximum(excess, 0) / np.where(spread > 0, spread, 1.0)
    mu = (2 * ratio / (1 + np.sqrt(1 + 4 * (1 - rho) * ratio))).max(axis=1, keepdims=True)
    nearest = soft_threshold(points, mu * rho) / (1 + 2 * mu * (1 - rho))
    return np.where(budgets[:, None] > 0, nearest, 0.0)
