"""The penalty family Σ w(ρ|θ| + (1−ρ)θ²), from ridge at ρ = 0 to the lasso at ρ = 1."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, as_numbers, check_choice

PENALTIES = ("none", "ridge", "lasso", "elastic_net")


def mix_of(penalty: str, mix: float = 0.5) -> float:
    """ρ, the L1 share of the penalty. It is 0 for "none", whose λ counts as zero."""
    check_choice(penalty, PENALTIES, "penalty")
    if not isinstance(mix, Real) or not 0 <= float(mix) <= 1:
        raise ValueError(f"mix must be between 0 and 1, got {mix!r}")
    return {"lasso": 1.0, "elastic_net": float(mix)}.get(penalty, 0.0)


def lams_in_effect(penalty: str, lams: Array) -> Array:
    return np.zeros_like(lams) if penalty == "none" else lams


def as_weights(penalty_weights: ArrayLike | None, features: int) -> Array:
    if penalty_weights is None:
        return np.ones(features)
    weights = as_numbers(penalty_weights, "penalty_weights")
    if weights.shape != (features,):
        raise ValueError(
            f"penalty_weights needs one value for each of the {features} features, "
            f"not shape {weights.shape}"
        )
    if weights.min() < 0:
        raise ValueError("penalty_weights must not be negative")
    return weights


def penalty_value(coefs: ArrayLike, rho: float, weights: ArrayLike | None = None) -> Array:
    """Σ w(ρ|θ| + (1−ρ)θ²) over the last axis."""
    sizes = np.abs(np.asarray(coefs, dtype=np.float64))
    terms = sizes * (rho + (1 - rho) * sizes)
    total: Array = terms @ (np.ones(terms.shape[-1]) if weights is None else np.asarray(weights))
    return total


def soft_threshold(z: Array | float, t: Array | float) -> Array:
    """Move z towards zero by t, and stop at exactly zero."""
    shrunk: Array = z - np.minimum(np.maximum(z, -t), t)
    return shrunk


def optimality_gap(theta: Array, slope: Array, l1: Array) -> Array:
    """The smallest subgradient of f + Σ l1·|θ|, given f's slope. It is zero only at the optimum."""
    return np.where(theta, slope + np.copysign(l1, theta), soft_threshold(slope, l1))
