"""Penalized logistic regression at one λ, by the proximal Newton method.

Each step replaces the loss with its quadratic approximation, and minimizes that plus the penalty.
A step that raises the objective is shortened (backtracking). The gradient is always exact, and it
alone says when to stop. So an old Hessian does no harm, and one is kept from step to step, and
from λ to λ, for as long as it gives good steps.

Lee, Sun and Saunders (2014), "Proximal Newton-type methods for minimizing composite functions".
"""

import numpy as np
from scipy.linalg import lapack

from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.penalties import l1_optimality_gap
from reglab.solvers.active_set import ActiveSet
from reglab.solvers.errors import SolverError
from reglab.solvers.linalg import EPS, row_blocks, triangle, weighted_gram
from reglab.solvers.quadratic import Quadratic

_LOSS = LOSSES["logistic"]
_MAX_STEPS = 1000
CAREFUL_AFTER = 20  # New Hessians. By then, the digits that a Gram matrix loses are the trouble.
_STEP_CONDITION = 1e10  # Later steps mend a step's errors, so a few digits are enough.
_ONE_STEP = 100  # About how many times smaller a step makes the gap, even with an old Hessian.


def misses_at(theta: Array, columns: Array) -> Array:
    """The probability that each row gives to the wrong class."""
    odds: Array = theta.dot(columns)
    np.exp(odds, out=odds)
    odds += 1.0
    return np.reciprocal(odds, out=odds)


def approximation(columns: Array, weights: Array, l2: Array, careful: bool) -> Quadratic:
    """A quadratic of Hessian Σ weight·xxᵀ. `careful` keeps even its flattest directions, by QR."""
    weights, (terms, rows) = weights + 1e-100, columns.shape
    if rows <= (terms if careful else max(2 * terms, 256)):  # Too few to be worth compressing.
        return Quadratic((columns * np.sqrt(weights)).T, l2, condition=_STEP_CONDITION)
    if not careful:
        gram = weighted_gram(columns, weights)
        gram.ravel()[:: terms + 1] *= 1 + 1e-13  # So that dependent columns have a factor too.
        factor, failed = lapack.dpotrf(gram.T)
        if not failed:
            return Quadratic(factor, l2, gram, _STEP_CONDITION)
    return Quadratic(triangle((columns * np.sqrt(weights)).T), l2)


class Newton:
    """Minimizes Σ log(1 + exp(−margin)) + λ·Σ(l1·|θ| + l2·θ²/2), with margins = θ @ columns.

    `columns` has a row for each term, free ones first: its values, negated for class 0.
    """

    def __init__(self, columns: Array, l1: Array, l2: Array) -> None:
        self.columns, self.l1, self.l2, self.sparse = columns, l1, l2, bool(l1.any())
        self.quadratic: Quadratic | None = None
        # In steps. A matrix product runs ten times as fast as a gradient, which also pays Python.
        self.hessian_cost = columns.size * len(columns) / (10 * columns.size + 1e6)
        self.extra_steps = 0

    def solve(self, lam: float, theta: Array, previous: Array, tolerance: float) -> Array:
        """Start from the guess `theta`, or from nearer to `previous` if the guess is poor."""
        l1, l2 = lam * self.l1, lam * self.l2
        # Once the gap is below the penalty's own gradient, its fall is proof enough of progress.
        trusted = (l1 + l2 * np.abs(previous)).max()
        best, hessians = np.inf, 0
        for step in range(_MAX_STEPS):
            gradient, gap = self._evaluate(theta, l1, l2)
            size = np.abs(gap).max()
            if size <= tolerance / _ONE_STEP:
                return theta
            if size <= tolerance:
                # One more step needs no gradient, and keeps errors from growing in later guesses.
                polished = self._step_with_same_signs(lam, theta, np.where(theta, gap, 0.0))
                return theta if polished is None else polished
            stalled = not size < best / 2
            if stalled and hessians and (np.abs(gap) <= tolerance + self._rounding(theta)).all():
                return theta
            doubtful = stalled or size > trusted
            if doubtful and (lower := self._backtrack(previous, theta, l1, l2)) is not theta:
                theta = lower
                gradient, gap = self._evaluate(theta, l1, l2)
            best = min(best, size)
            # A Hessian is renewed once the extra steps it has caused cost as much as a new one.
            self.extra_steps += bool(step > 0 and size > tolerance * _ONE_STEP)
            if self.quadratic is None or doubtful or self.extra_steps > self.hessian_cost:
                hessians, self.extra_steps, self.quadratic = hessians + 1, 0, None
                weights, careful = self.misses * (1 - self.misses), hessians > CAREFUL_AFTER
                self.quadratic = approximation(self.columns, weights, self.l2, careful)
            previous, moved = theta, self._step_with_same_signs(lam, theta, gap)
            if moved is None:
                self.quadratic.set_target(self.quadratic.A @ theta, gradient)
                moved = ActiveSet(self.quadratic, self.l1, theta).path(np.array([lam])).ravel()
            theta = moved
        raise SolverError(f"Newton's method did not finish at λ = {lam:g}")

    def _evaluate(self, theta: Array, l1: Array, l2: Array) -> tuple[Array, Array]:
        """The loss's gradient and the optimality gap."""
        self.misses = misses_at(theta, self.columns)
        gradient = -self.columns.dot(self.misses)
        smooth = gradient + l2 * theta
        return gradient, l1_optimality_gap(theta, smooth, l1) if self.sparse else smooth

    def _step_with_same_signs(self, lam: float, theta: Array, gap: Array) -> Array | None:
        """A step by one linear solve, or None if a term enters or leaves."""
        active = np.logical_or(theta, self.l1 == 0).nonzero()[0]
        entering = np.count_nonzero(gap) > np.count_nonzero(gap[active])
        if self.quadratic is None or entering or len(active) == 0:
            return None
        moved = theta.copy()
        moved[active] -= self.quadratic.factorized(lam, active).solve(gap[active])
        return None if np.count_nonzero(moved * theta * self.l1 < 0) else moved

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
            # A margin past 30 is as good as infinite, so a wild step is first cut to that.
            share = min(share / 3, (30 + np.abs(margins).max()) / reach)
        return end if share == 1 else start + share * (end - start)

    def _rounding(self, theta: Array) -> Array:
        """How far the gradient can be from zero at the floating-point θ nearest the optimum."""
        noise = np.zeros(len(theta))
        for rows in row_blocks(len(self.misses), 32):  # Small blocks spare a copy.
            sizes, misses = np.abs(self.columns[:, rows]), self.misses[rows]
            noise += sizes @ (misses * (8 + (1 - misses) * (np.abs(theta) @ sizes)))
        return EPS * noise
