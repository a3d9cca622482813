"""The penalties P(θ). The objective adds strength·P(θ), where the strength is λ/2m.

To add one, subclass `Penalty` and list it in `PENALTIES`. Descent and geometry need nothing else.
Coefficients run along the last axis.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, check_choice


class Penalty(ABC):
    """A sum over the coefficients of one convex, even function that is zero at zero."""

    name: str  # Its key in PENALTIES.

    @property
    @abstractmethod
    def kink(self) -> float:
        """The slope just beside zero. Only a penalty with a kink gives exact zeros."""

    @property
    @abstractmethod
    def curvatures(self) -> tuple[float, float]:
        """The least and the greatest second derivative, away from zero."""

    @abstractmethod
    def terms(self, coefs: Array) -> Array:
        """What each coefficient adds to the penalty."""

    @abstractmethod
    def gradient(self, coefs: Array) -> Array:
        """A subgradient: zero at the kink."""

    @abstractmethod
    def prox(self, points: Array, strengths: Array | float) -> Array:
        """The proximal step: the θ that minimizes ½‖θ − point‖² + strength·P(θ)."""

    @abstractmethod
    def radius(self, rays: Array, budgets: Array) -> Array:
        """How far the region P(θ) ≤ budget reaches along each ray, of shape budgets × rays."""

    @abstractmethod
    def project(self, points: Array, budgets: Array) -> Array:
        """Each row's nearest point in the region of its budget."""

    def value(self, coefs: ArrayLike, weights: ArrayLike | None = None) -> Array:
        terms = self.terms(np.asarray(coefs, dtype=np.float64))
        factors = np.ones(terms.shape[-1]) if weights is None else np.asarray(weights)
        total: Array = terms @ factors
        return total

    def optimality_gap(self, coefs: Array, loss_gradient: Array, strengths: Array) -> Array:
        """The smallest subgradient of loss + strength·P. It is zero only at the optimum."""
        gradient = loss_gradient + strengths * self.gradient(coefs)
        return np.where(coefs, gradient, soft_threshold(gradient, strengths * self.kink))


@dataclass(frozen=True)
class ElasticNet(Penalty):
    """Σ (l1·|θ| + l2·θ²). Ridge, the lasso and no penalty at all are special cases."""

    l1: float
    l2: float
    name: str = field(default="elastic_net", compare=False)

    @property
    def kink(self) -> float:
        return self.l1

    @property
    def curvatures(self) -> tuple[float, float]:
        return 2 * self.l2, 2 * self.l2

    def terms(self, coefs: Array) -> Array:
        sizes = np.abs(coefs)
        return sizes * (self.l1 + self.l2 * sizes)

    def gradient(self, coefs: Array) -> Array:
        gradient: Array = self.l1 * np.sign(coefs) + 2 * self.l2 * coefs
        return gradient

    def prox(self, points: Array, strengths: Array | float) -> Array:
        return soft_threshold(points, strengths * self.l1) / (1 + 2 * self.l2 * strengths)

    def radius(self, rays: Array, budgets: Array) -> Array:
        a, b = self.l2 * np.square(rays).sum(axis=1), self.l1 * np.abs(rays).sum(axis=1)
        return _positive_root(a, b, budgets[:, None])

    def project(self, points: Array, budgets: Array) -> Array:
        """The nearest point is a proximal step of some strength μ.

        If the k largest coordinates survive that step, μ solves a quadratic equation. The true μ
        is the largest of these over k.
        """
        sizes, budgets = np.sort(np.abs(points), axis=1)[:, ::-1], budgets[:, None]
        excess = np.maximum(self.terms(sizes).cumsum(axis=1) - budgets, 0)
        b = 4 * self.l2 * budgets + self.l1**2 * np.arange(1, points.shape[1] + 1)
        mu = _positive_root(self.l2 * b, b, excess).max(axis=1, keepdims=True)
        return np.where(budgets > 0, self.prox(points, mu), 0.0)


NO_PENALTY = ElasticNet(0.0, 0.0, "none")
# Each name's penalty, given the mix ρ.
PENALTIES: dict[str, Callable[[float], Penalty]] = {
    "none": lambda mix: NO_PENALTY,
    "ridge": lambda mix: ElasticNet(0.0, 1.0, "ridge"),
    "lasso": lambda mix: ElasticNet(1.0, 0.0, "lasso"),
    "elastic_net": lambda mix: ElasticNet(mix, 1 - mix),
}


def as_penalty(penalty: str | Penalty, mix: float = 0.5) -> Penalty:
    if isinstance(penalty, Penalty):
        return penalty
    check_choice(penalty, PENALTIES, "penalty")
    if not isinstance(mix, Real) or not 0 <= float(mix) <= 1:
        raise ValueError(f"mix must be between 0 and 1, got {mix!r}")
    return PENALTIES[penalty](float(mix))


def mix_of(penalty: str, mix: float = 0.5) -> float:
    """ρ, the L1 share of the named penalty."""
    return as_penalty(penalty, mix).kink


def lams_in_effect(penalty: Penalty, lams: Array) -> Array:
    return np.zeros_like(lams) if penalty == NO_PENALTY else lams


def soft_threshold(z: Array | float, t: Array | float) -> Array:
    """Move z towards zero by t, and stop at exactly zero."""
    shrunk: Array = z - np.minimum(np.maximum(z, -t), t)
    return shrunk


def _positive_root(a: Array, b: Array, c: Array) -> Array:
    """The r ≥ 0 with a·r² + b·r = c, for a, b, c ≥ 0, in a form that does not cancel."""
    divisor = b + np.sqrt(b**2 + 4 * a * c)
    root: Array = 2 * c / np.where(divisor > 0, divisor, np.inf)
    return root


def l1_optimality_gap(theta: Array, gradient: Array, l1: Array) -> Array:
    """The smallest subgradient of f + Σ l1·|θ|, given f's gradient: zero only at the optimum."""
    return np.where(theta, gradient + np.copysign(l1, theta), soft_threshold(gradient, l1))
