"""The prior and the posterior of two coefficients, under Gaussian noise of known variance σ².

The prior that a penalty P stands for has a density proportional to exp(−λ·P(θ)/2σ²). Given one
coefficient, the posterior of the other is a Gaussian piece on each side of zero, which has a closed
form. That leaves one integral, done by Gauss-Legendre quadrature. Arrays have a row for each λ.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import erfcx, log_ndtr, ndtri, ndtri_exp

from reglab.model.arrays import Array
from reglab.model.penalties import Penalty

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(80)
_REACHES = 2.0 ** np.arange(-60, 8)
_NEGLIGIBLE = 25  # The quadrature stops where the log density has fallen by this much.
_SIDES = np.array([-1.0, 1.0])[:, None, None]


def prior_quantiles(penalty: Penalty, levels: Array) -> Array:
    """Those of the standard Gaussian, or of the standard Laplace for a penalty with a kink."""
    laplace = np.sign(0.5 - levels) * np.log1p(-np.abs(2 * levels - 1))
    return np.asarray(laplace if penalty.kink else ndtri(levels))


@dataclass(frozen=True)
class Posterior:
    X: Array
    y: Array
    variance: float
    penalty: Penalty
    lams: Array
    modes: Array  # the penalized solutions, round which the mass is looked for

    @cached_property
    def means(self) -> Array:
        return np.column_stack([np.vecdot(*marginal) for marginal in self._marginals])

    @cached_property
    def covariances(self) -> Array:
        (first, mass), (second, second_mass) = self._marginals
        log_masses, centres, _ = self._pieces(first, 0)
        # The density is continuous at zero, so the pieces' truncation terms cancel in the mean.
        expected = np.sum(np.exp(log_masses - np.logaddexp(*log_masses)) * centres, axis=0)
        first, second = first - self.means[:, :1], second - self.means[:, 1:]
        between = np.vecdot(mass, first * expected)
        spreads = np.vecdot(mass, first**2), np.vecdot(second_mass, second**2)
        return np.column_stack([spreads[0], between, between, spreads[1]]).reshape(-1, 2, 2)

    def draws(self, levels: Array) -> Array:
        """A θ for each pair of uniform numbers: a quantile of θ₁, then one of θ₂ given θ₁.

        The same numbers at every λ make each draw move smoothly.
        """
        nodes, masses = self._marginals[0]
        below = masses.cumsum(axis=1) - masses / 2
        first = np.array([np.interp(levels[:, 0], *row) for row in zip(below, nodes, strict=True)])
        log_masses, centres, sd = self._pieces(first, 0)
        # How far each draw is into each piece, from that piece's far end.
        shares = np.log([levels[:, 1], 1 - levels[:, 1]])[:, None]
        shares = shares + np.logaddexp(*log_masses) - log_masses
        quantiles = ndtri_exp(np.minimum(shares, 0) + log_ndtr(_SIDES * centres / sd))
        return np.stack([first, np.where(shares[0] < 0, *(centres - _SIDES * sd * quantiles))], -1)

    @cached_property
    def _marginals(self) -> list[tuple[Array, Array]]:
        return [self._marginal(j) for j in (0, 1)]

    def _marginal(self, j: int) -> tuple[Array, Array]:
        """Nodes along coefficient j, and the probability that each stands for."""
        mode = self.modes[:, j, None]
        floor = self._log_marginal(mode, j) - _NEGLIGIBLE
        above = [self._log_marginal(mode + side * _REACHES, j) > floor for side in (-1, 1)]
        low, high = mode + _SIDES * _REACHES[np.sum(above, axis=-1, keepdims=True)]
        # Quadrature is accurate on smooth stretches, so the two stretches meet at the kink.
        ends = np.stack([low, np.where((low < 0) & (high > 0), 0, mode), high], axis=1)
        halves = np.diff(ends, axis=1) / 2
        nodes = (ends[:, :2] + halves * (_NODES + 1)).reshape(len(mode), -1)
        masses = (halves * _WEIGHTS).reshape(nodes.shape)
        masses *= np.exp(self._log_marginal(nodes, j) - floor)
        return nodes, masses / masses.sum(axis=1, keepdims=True)

    def _log_marginal(self, at: Array, j: int) -> Array:
        """The log density of coefficient j, apart from a constant for each λ."""
        x = self.X[:, j]
        own = x @ x * at**2 - 2 * (x @ self.y) * at + self.lams[:, None] * self.penalty.terms(at)
        return np.asarray(np.logaddexp(*self._pieces(at, j)[0]) - own / (2 * self.variance))

    def _pieces(self, given: Array, j: int) -> tuple[Array, Array, Array]:
        """With coefficient j given, the other's two pieces: log masses, centres and their sd."""
        x, halved = self.X[:, 1 - j], self.lams[:, None] / 2
        curvature = x @ x + halved * self.penalty.curvatures[0]
        slope = x @ self.y - x @ self.X[:, j] * given
        centres = (slope - _SIDES * halved * self.penalty.kink) / curvature
        sd = np.sqrt(self.variance / curvature)
        return _log_mass(_SIDES * centres / sd), centres, sd


def _log_mass(z: Array) -> Array:
    """log(Φ(z)·exp(z²/2)). Far below zero its two terms would cancel, which erfcx avoids."""
    tail = np.log(erfcx(np.abs(z) / np.sqrt(2)) / 2)
    return np.asarray(np.where(z < 0, tail, z**2 / 2 + np.log1p(-np.exp(tail - z**2 / 2))))
