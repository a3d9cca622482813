"""Penalized logistic regression down a grid of λ.

At each λ, extrapolate a guess from the last few solutions, and correct it by Newton's method. With
an L1 term, Newton's method sees only a working set of likely terms (screening). The others are
checked afterwards, and any that should have entered join the set.

Park and Hastie (2007), "L1-regularization path algorithm for generalized linear models".
Tibshirani and others (2012), "Strong rules for discarding predictors in lasso-type problems".
"""

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.model.progress import Progress
from reglab.solvers.design import Design, Regression
from reglab.solvers.linalg import thin_svd
from reglab.solvers.newton import Newton, misses_at

# The gradient left at a solution: as a share of that at zero, and of the faintest penalty.
_SHARE_OF_START = 8e-10
_SHARE_OF_PENALTY = 1e-5
_SPARE_TERMS = 24  # Zero terms in a working set: enough to last for several λ.
_POINTS = 9  # Extrapolating from more solutions only magnifies their errors.
_LONGEST_STEP = 1.0  # In log λ. Further than this, the last solution is the safer guess.


def logistic_path(
    data: Regression, design: Design, lams: Array, start: Array, progress: Progress
) -> tuple[Array, Array]:
    """The coefficients of the design's basis and of its penalized columns. `lams` fall."""
    y, features, l1, l2, rotation = data.y, design.penalized, design.l1, design.l2, None
    tolerances, free = _tolerances(data, design, lams), len(start)
    if not l1.any() and len(l2) > 1.5 * design.max_rank:
        # Ridge coefficients lie in the span of the rows, so wide data shrinks to a square.
        scales = 1 / np.sqrt(l2)
        features, s, rotation = thin_svd(features, scales, design.max_rank)
        lengths = s / len(y) ** 0.5
        features, rotation = features * len(y) ** 0.5, rotation * scales / lengths[:, None]
        l1, l2 = np.zeros(len(s)), 1 / lengths**2
        # A column is a unit-length blend of the new ones, so its gradient can be this much larger.
        tolerances /= max(1, len(s)) ** 0.5
    columns = np.empty((free + len(l1), len(y)))
    columns[:free], columns[free:] = design.basis.T, features.T
    columns *= 2 * y - 1
    del features
    start, l1, l2 = np.pad(start, (0, len(l1))), np.pad(l1, (free, 0)), np.pad(l2, (free, 0))
    thetas = np.zeros((len(lams), len(start)))
    solver, extrapolation = Screening(columns, l1, l2), Extrapolation(lams, l1)
    with np.errstate(over="ignore"):
        for k, lam in enumerate(lams.tolist()):
            guess, last = (extrapolation.guess(thetas[:k]), thetas[k - 1]) if k else (start, start)
            thetas[k] = solver.solve(lam, guess, last, tolerances.item(k))
            if progress:
                progress((k + 1) / len(lams))
    return thetas[:, :free], thetas[:, free:] if rotation is None else thetas[:, free:] @ rotation


def _tolerances(data: Regression, design: Design, lams: Array) -> Array:
    residual = data.y - (data.y.mean() if data.intercept else 0.5)
    at_zero = (np.abs(residual @ data.Z) * data.units).max() / data.units.max()
    faintest = lams * (design.l1 + design.l2).min()
    # A column's gradient also takes a share of each free column's.
    shares = 1 + (design.basis.shape[1] - design.intercepts) ** 0.5
    tolerances: Array = np.minimum(_SHARE_OF_START * at_zero, _SHARE_OF_PENALTY * faintest) / shares
    return tolerances


class Extrapolation:
    """Newton's interpolation series in log λ, cut off at its smallest term.

    A kink in the path makes the high terms large, so the order drops there by itself.
    """

    def __init__(self, lams: Array, l1: Array) -> None:
        places = np.log(lams)
        known = places[np.maximum(np.arange(len(lams))[:, None] - 1 - np.arange(_POINTS), 0)]
        gaps = known[:, None, :] - known[:, :, None]
        gaps[gaps == 0] = 1.0
        products = np.ones_like(known)
        products[:, 1:] = np.cumprod(places[:, None] - known[:, :-1], axis=1)
        # [k, j, i] is what the ith solution before λ number k adds to term j of its series.
        self.weights = np.tril(products[..., None] / np.cumprod(gaps, axis=1))
        self.near, self.l1 = known[:, 0] - places <= _LONGEST_STEP, l1

    def guess(self, solutions: Array) -> Array:
        """Run the non-zero terms on, but only until the first reaches zero and the path turns."""
        k, moving = len(solutions), solutions[-1].nonzero()[0]
        points = min(k, _POINTS) if self.near[k] else 1
        recent = solutions[: -points - 1 : -1].take(moving, axis=1)
        terms = self.weights[k, :points, :points].dot(recent)
        last, ahead = recent[0], terms[: np.vecdot(terms, terms).argmin() + 1].sum(axis=0)
        crossing = (ahead * last * self.l1[moving] < 0).nonzero()[0]
        if len(crossing):
            shares = last[crossing] / (last[crossing] - ahead[crossing])
            ahead = last + shares.min() * (ahead - last)
            ahead[crossing[shares.argmin()]] = 0.0
        guess = np.zeros(len(self.l1))
        guess[moving] = ahead
        return guess


class Screening:
    """Newton's method on a working set of terms, checked afterwards against all the rest."""

    def __init__(self, columns: Array, l1: Array, l2: Array) -> None:
        self.columns, self.l1, self.l2 = columns, l1, l2
        self.newton = Newton(columns, l1, l2)
        self.working: Indices = np.arange(0)
        self.whole = int(np.count_nonzero(l1)) <= 2 * _SPARE_TERMS
        self.inverse_l1 = 1 / np.where(l1 > 0, l1, np.inf)

    def solve(self, lam: float, theta: Array, last: Array, tolerance: float) -> Array:
        if self.whole:
            return self.newton.solve(lam, theta, last, tolerance)
        if len(self.working) == 0:
            self._survey(misses_at(theta, self.columns), lam)
            self._choose(last, lam)
        elif self.next_entry > lam - (self.surveyed_lam - lam) / 3:
            self._choose(last, lam)  # The strong rule, but correlations seldom move as fast as λ.
        while True:
            solution = self.newton.solve(lam, theta[self.working], last[self.working], tolerance)
            theta = last = np.zeros(len(theta))
            theta[self.working] = solution
            self._survey(self.newton.misses, lam)
            if self.next_entry <= lam * (1 + 1e-12):
                return theta
            self._choose(theta, lam, grow=True)

    def _survey(self, misses: Array, lam: float) -> None:
        """Find the λ at which each term's present correlation would let it in."""
        self.entries, self.surveyed_lam = np.abs(self.columns.dot(misses)) * self.inverse_l1, lam
        outside = self.entries.copy()
        outside[self.working] = 0.0
        self.next_entry = outside.max()

    def _choose(self, theta: Array, lam: float, grow: bool = False) -> None:
        """The terms in the model and those nearest to entering. `grow` also keeps the old set."""
        inside = np.logical_or(theta, self.l1 == 0)
        if grow:
            inside[self.working] = True
        entries, size = np.where(inside, np.inf, self.entries), int(np.count_nonzero(inside))
        likely = int(np.count_nonzero(entries > 0.8 * lam)) - size  # Within a few steps of λ.
        size += max(_SPARE_TERMS, min(size // 2, likely))
        self.whole = size >= 0.8 * len(theta)  # A copy of that many would save little.
        del self.newton  # The new set needs its memory.
        if self.whole:
            self.working = np.arange(len(theta))
            self.newton = Newton(self.columns, self.l1, self.l2)
        else:
            working = self.working = np.sort(np.argpartition(entries, -size)[-size:])
            self.newton = Newton(self.columns[working], self.l1[working], self.l2[working])
