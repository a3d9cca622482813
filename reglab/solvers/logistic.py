"""Penalized logistic regression down a λ grid: warm starts, and Newton on the terms that matter."""

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.model.progress import Progress
from reglab.solvers.abreast import leading_solutions
from reglab.solvers.design import Design
from reglab.solvers.guesses import Extrapolation
from reglab.solvers.linalg import principal_axes
from reglab.solvers.newton import Newton, misses_at
from reglab.solvers.problem import Problem

# The slope left at a solution: as a share of the slope at zero, and of the faintest penalty.
_SHARE_OF_START = 8e-10
_SHARE_OF_PENALTY = 1e-5
# The working set holds at least this many terms that are still zero.
_SPARE_TERMS = 24


def logistic_path(
    problem: Problem, design: Design, lams: Array, start: Array, progress: Progress
) -> tuple[Array, Array]:
    """The coefficients of the design's basis and of its penalized columns. `lams` fall."""
    y, features, l1, l2, axes = problem.y, design.penalized, design.l1, design.l2, None
    at_zero = (
        np.abs((y - (y.mean() if problem.intercept else 0.5)) @ problem.Z)
        * problem.units
        / problem.units.max()
    )
    tolerances = np.minimum(
        _SHARE_OF_START * at_zero.max(), _SHARE_OF_PENALTY * lams * (l1 + l2).min()
    )
    # A column's slope also takes a share of each free axis's.
    tolerances /= 1 + (len(start) - problem.intercept) ** 0.5
    if problem.penalty.l1 == 0 and len(l2) > 1.5 * design.max_rank:
        # Ridge coefficients lie in the span of the rows, so wide data shrinks to a square.
        scales = 1 / np.sqrt(l2)
        features, s, axes = principal_axes(features, scales, design.max_rank)
        lengths = s / len(y) ** 0.5
        features, axes = features * len(y) ** 0.5, axes * scales / lengths[:, None]
        l1, l2 = np.zeros(len(s)), 1 / lengths**2
        # A column is a unit-length blend of the axes, so its slope can be this much larger.
        tolerances /= max(1, len(s)) ** 0.5
    free = len(start)
    columns = np.empty((free + len(l1), len(y)))
    columns[:free], columns[free:] = design.basis.T, features.T
    columns *= 2 * y - 1
    del features
    start = np.concatenate([start, np.zeros(len(l1))])
    l1, l2 = np.concatenate([np.zeros(free), l1]), np.concatenate([np.zeros(free), l2])
    thetas = np.zeros((len(lams), len(start)))
    solver, extrapolation = Screened(columns, l1, l2), Extrapolation(lams)
    done = 0
    if problem.penalty.l1 == 0:
        leading = leading_solutions(columns, l2, lams, start, tolerances, progress)
        done = len(leading)
        thetas[:done] = leading
    with np.errstate(over="ignore"):
        for k in range(done, len(lams)):
            last = thetas[k - 1] if k else start
            guess = _guess(extrapolation, thetas[:k], l1) if k else start
            thetas[k] = solver.solve(lams.item(k), guess, last, tolerances.item(k))
            if progress:
                progress((k + 1) / len(lams))
    return thetas[:, :free], thetas[:, free:] if axes is None else thetas[:, free:] @ axes


def _guess(extrapolation: Extrapolation, solutions: Array, l1: Array) -> Array:
    """Run the non-zero terms on, but only until the first reaches zero and the path turns."""
    if not l1[-1]:
        return extrapolation.guess(solutions, slice(None))
    moving = solutions[-1].nonzero()[0]
    last, ahead = solutions[-1, moving], extrapolation.guess(solutions, moving)
    crossing = (ahead * last * l1[moving] < 0).nonzero()[0]
    if len(crossing):
        shares = last[crossing] / (last[crossing] - ahead[crossing])
        ahead = last + shares.min() * (ahead - last)
        ahead[crossing[shares.argmin()]] = 0.0
    guess = np.zeros(len(l1))
    guess[moving] = ahead
    return guess


class Screened:
    """Newton's method on a working set of terms, checked afterwards against all the rest."""

    def __init__(self, columns: Array, l1: Array, l2: Array) -> None:
        self.columns, self.l1, self.l2 = columns, l1, l2
        self.newton = Newton(columns, l1, l2)
        self.working: Indices | None = None
        self.whole = int(np.count_nonzero(l1)) <= 2 * _SPARE_TERMS
        self.inverse_l1 = 1 / np.where(l1 > 0, l1, np.inf)

    def solve(self, lam: float, theta: Array, last: Array, tolerance: float) -> Array:
        if self.whole:
            return self.newton.solve(lam, theta, last, tolerance)
        if self.working is None:
            self._survey(misses_at(theta, self.columns), lam)
            working = self._choose(last, lam)
        elif np.count_nonzero(self.waiting > lam - (self.surveyed_lam - lam) / 3):
            working = self._choose(last, lam)  # A pull mostly changes more slowly than λ.
        else:
            working = self.working
        while True:
            solution = self.newton.solve(lam, theta[working], last[working], tolerance)
            theta = last = np.zeros(len(theta))
            theta[working] = solution
            if self.whole or self._survey(self.newton.misses, lam) <= lam * (1 + 1e-12):
                return theta
            working = self._choose(theta, lam, keep=True)

    def _survey(self, misses: Array, lam: float) -> float:
        """Find the λ at which each term's present pull would let it in, and the top one outside."""
        self.urges = np.abs(self.columns.dot(misses)) * self.inverse_l1
        self.waiting, self.surveyed_lam = self.urges.copy(), lam
        if self.working is not None:
            self.waiting[self.working] = 0.0
        return float(self.waiting[self.waiting.argmax()])

    def _choose(self, theta: Array, lam: float, keep: bool = False) -> Indices:
        """The terms in the model and those nearest to entering. `keep` only lets the set grow."""
        inside = np.logical_or(theta, self.l1 == 0)
        if keep:
            inside[self.working] = True
        urges = np.where(inside, np.inf, self.urges)
        size = int(np.count_nonzero(inside))
        likely = int(np.count_nonzero(urges > 0.8 * lam)) - size
        size += max(_SPARE_TERMS, min(size // 2, likely))
        self.whole = size >= 0.8 * len(theta)  # A copy of that many would save little.
        self.newton.curvature = None  # The new set needs its memory.
        if self.whole:
            self.working = np.arange(len(theta))
            self.newton = Newton(self.columns, self.l1, self.l2)
        else:
            working = self.working = np.sort(np.argpartition(urges, -size)[-size:])
            self.newton = Newton(self.columns[working], self.l1[working], self.l2[working])
        return self.working
