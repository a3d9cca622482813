"""Penalized logistic regression at one λ, by proximal Newton steps.

The gradient is always exact, and it alone says when to stop. The Hessian only steers, so one is
kept from step to step, and from λ to λ, for as long as it steers well.
"""

import numpy as np

from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.penalties import optimality_gap
from reglab.solvers.curvature import Curvature
from reglab.solvers.errors import SolverError
from reglab.solvers.linalg import EPS, row_blocks

_LOSS = LOSSES["logistic"]
_MAX_STEPS = 1000
_BLOCK_ENTRIES = 2**15  # Blocks spare a copy of the whole table.
_CHEAP_GRADIENT = 20_000  # entries; below this, any step costs as much as a gradient
_ONE_STEP = 100  # about how many times smaller a step makes the gap, even with an old Hessian


def misses_at(theta: Array, columns: Array) -> Array:
    """The probability that each row gives to the wrong class."""
    odds: Array = theta.dot(columns)
    np.exp(odds, out=odds)
    odds += 1.0
    return np.reciprocal(odds, out=odds)


class Newton:
    """Minimizes Σ log(1 + exp(−margin)) + λ·Σ(l1·|θ| + l2·θ²/2), with margins = θ @ columns.

    `columns` has a row for each term, free ones first: its values, negated for class 0.
    """

    def __init__(self, columns: Array, l1: Array, l2: Array) -> None:
        self.columns, self.l1, self.l2 = columns, l1, l2
        self.sparse, self.has_ridge = bool(l1[-1]), bool(l2[-1])
        self.curvature: Curvature | None = None
        # A Hessian is renewed once the extra steps it has caused cost as much as a new one.
        self.hessian_cost = columns.size * len(columns) / (10 * columns.size + 1e6)
        self.usual_steps, self.extra_steps = 1 if self.hessian_cost < 1 else 2, 0

    def solve(self, lam: float, theta: Array, previous: Array, tolerance: float) -> Array:
        """Start from the guess `theta`, or from nearer to `previous` if the guess is poor."""
        l1, l2 = lam * self.l1, lam * self.l2
        # Once the gap is below the penalty's own pull, its fall is proof enough of progress.
        pulls = l1 + l2 * np.abs(previous) if self.has_ridge else l1
        trusted = pulls.item(pulls.argmax())
        best, renewals = np.inf, 0
        for step in range(_MAX_STEPS):
            slope, gap = self._evaluate(theta, l1, l2)
            size = abs(gap.item(np.abs(gap).argmax()))
            if size <= tolerance / _ONE_STEP and self.columns.size < _CHEAP_GRADIENT:
                return theta
            if step == 0 and self.curvature:
                self.curvature.rescale(self.misses.dot(1 - self.misses))
            if size <= tolerance:
                # One more step needs no gradient, and keeps errors from growing in later guesses.
                gap = np.where(theta, gap, 0.0)
                polished = self.curvature.glide(lam, theta, gap) if self.curvature else None
                return theta if polished is None else polished
            stalled = not size < best / 2
            if stalled and renewals and (np.abs(gap) <= tolerance + self._rounding(theta)).all():
                return theta
            doubtful = stalled or size > trusted
            if doubtful and (lower := self._backtrack(previous, theta, l1, l2)) is not theta:
                theta = lower
                slope, gap = self._evaluate(theta, l1, l2)
            best = min(best, size)
            self.extra_steps += step >= self.usual_steps and size > tolerance * _ONE_STEP
            if self.curvature is None or doubtful or self.extra_steps > self.hessian_cost:
                renewals, self.extra_steps = renewals + 1, 0
                weights = self.misses * (1 - self.misses)
                self.curvature = None  # Frees the old Hessian first.
                self.curvature = Curvature(self.columns, weights, self.l1, self.l2, renewals > 20)
            previous, theta = theta, self.curvature.step(lam, theta, slope, gap)
        raise SolverError(f"Newton's method did not finish at λ = {lam:g}")

    def _evaluate(self, theta: Array, l1: Array, l2: Array) -> tuple[Array, Array]:
        """The loss's slope and the optimality gap."""
        self.misses = misses_at(theta, self.columns)
        slope = -self.columns.dot(self.misses)
        gap = slope + l2 * theta if self.has_ridge else slope
        return slope, optimality_gap(theta, gap, l1) if self.sparse else gap

    def _backtrack(self, start: Array, end: Array, l1: Array, l2: Array) -> Array:
        """`end` itself if it is no higher than `start`, or else a point on the way that is not."""
        margins, change = start @ self.columns, (end - start) @ self.columns

        def value(share: float) -> float:
            theta = start + share * (end - start)
            loss = len(margins) * _LOSS.value(margins + share * change, np.ones(1))
            return float(loss + l1 @ np.abs(theta) + l2 @ np.square(theta) / 2)

        reach = np.abs(change).max()
        if not np.isfinite(reach):
            return start
        share, ceiling = 1.0, value(0.0) * (1 + 1e-13)
        # Over a very short move the Hessian holds, and the values differ only by rounding.
        while share * reach > 1e-3 and not value(share) <= ceiling:
            share = min(share / 3, (30 + np.abs(margins).max()) / reach)
        return end if share == 1 else start + share * (end - start)

    def _rounding(self, theta: Array) -> Array:
        """How far the slope can be from zero at the floating-point θ nearest the optimum."""
        noise = np.zeros(len(theta))
        for rows in row_blocks(len(self.misses), 1 + _BLOCK_ENTRIES // len(theta)):
            sizes, misses = np.abs(self.columns[:, rows]), self.misses[rows]
            noise += sizes @ (misses * (8 + (1 - misses) * (np.abs(theta) @ sizes)))
        return EPS * noise
