"""The knots of a path: the λ at which a feature enters or leaves the model.

Two neighbouring solutions with different signs bracket a knot. The path's tangent at either end
says where it lies, exactly so for the squared lasso, whose path is straight between knots. A
bracket whose ends disagree is split by more solutions.

Efron, Hastie, Johnstone and Tibshirani (2004), "Least angle regression".
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from cachetools import LRUCache
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, Indices, as_lams
from reglab.model.losses import LOSSES
from reglab.model.penalties import Penalty
from reglab.model.progress import Progress, between
from reglab.solvers.design import Design, Regression
from reglab.solvers.elastic_net import least_squares
from reglab.solvers.fitting import solve
from reglab.solvers.linalg import one_thread
from reglab.solvers.newton import approximation
from reglab.solvers.unpenalized import fit_free_terms

_AGREEMENT = 1e-6  # Between the two ends' estimates, for five good digits.
_NEAR = 5e-4  # A tangent followed this far is off by about the square of it.


@dataclass(frozen=True, eq=False)
class _Point:
    lam: float
    intercept: float
    coefs: Array
    signs: Array  # Of the penalized columns only.


@one_thread()
def support_changes(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str | Penalty,
    lams: ArrayLike,
    mix: float = 0.5,
    standardize: bool = True,
    penalty_weights: ArrayLike | None = None,
    loss: str = "squared",
    progress: Progress = None,
) -> list[tuple[float, int, bool]]:
    """(λ, column, enters) for each change within the range of the positive `lams`, as λ falls.

    Except with the squared lasso, a feature that comes and goes between two `lams` can be missed.
    """
    data = Regression.of(X, y, penalty, mix, standardize, penalty_weights, loss)
    grid = as_lams(lams)
    if data.penalty.l1 == 0 or not grid.any():
        return []
    tracer, changes = _Tracer(data), []
    brackets = [list(tracer.points(grid[grid > 0], between(progress, 0, 0.25)).values())]
    rounds = 0
    while brackets:
        # The number of rounds is not known, so each counts for a third of what is left.
        report = between(progress, *(1 - 0.75 * (2 / 3) ** n for n in (rounds, rounds + 1)))
        unsettled, pairs = [], [pair for points in brackets for pair in pairwise(points)]
        for done, (high, low) in enumerate(pairs):
            report(done / len(pairs))
            changed = (high.signs != low.signs).nonzero()[0]
            if len(changed) == 0:
                continue
            places, settled = tracer.locate(high, low, changed)
            if not settled:
                unsettled.append((high, _probes(high.lam, low.lam, places, rounds), low))
                continue
            for lam, j in zip(places.tolist(), changed, strict=True):
                ends = [(high, False), (low, True)]
                changes += [(lam, tracer.names[j], enters) for end, enters in ends if end.signs[j]]
        found = tracer.points(np.array([lam for _, probes, _ in unsettled for lam in probes]))
        brackets = [[high, *map(found.__getitem__, probes), low] for high, probes, low in unsettled]
        rounds += 1
    return sorted(changes, key=lambda change: -change[0])


def _probes(high: float, low: float, places: Array, rounds: int) -> list[float]:
    """Just past each estimate. If that has not done it, just before and halfway too."""
    nudge = (high / low) ** 2e-3
    probes = [lam for lam in (places / nudge).tolist() if low < lam < high]
    if rounds >= 2 or not probes:
        probes += [lam for lam in (places * nudge).tolist() if low < lam < high]
        probes.append(high**0.5 * low**0.5)
    return sorted(set(probes), reverse=True)


class _Tracer:
    def __init__(self, data: Regression) -> None:
        self.data, self.design = data, Design(data)
        self.names: list[int] = self.design.kept.nonzero()[0].tolist()
        self._tangents: LRUCache[_Point, Array] = LRUCache(2)  # Neighbouring brackets share an end.
        self.straight = data.loss == "squared" and data.penalty.l2 == 0
        if data.loss == "squared" and self.names:
            self.quadratic = least_squares(self.design, fit_free_terms(data, self.design)[1])

    def points(self, lams: Array, progress: Progress = None) -> dict[float, _Point]:
        """The solutions, by falling λ."""
        if len(lams) == 0:
            return {}
        lams = np.sort(lams)[::-1]
        intercepts, coefs = solve(self.data, lams, progress)
        rows = zip(
            lams.tolist(), intercepts, coefs, np.sign(coefs[:, self.design.kept]), strict=True
        )
        return {row[0]: _Point(*row) for row in rows}

    def locate(self, high: _Point, low: _Point, changed: Indices) -> tuple[Array, bool]:
        """An estimate of the λ of each change, and whether they are all accurate."""
        above, below = self._follow(high, low, changed), self._follow(low, high, changed)
        way_down, way_up = np.abs(high.lam - above), np.abs(below - low.lam)
        places = np.where(way_down < way_up, above, below)
        places = np.fmin(np.fmax(places, low.lam), high.lam)
        accurate = np.abs(above - below) < _AGREEMENT * places
        if len(changed) == 1 and not self.straight:
            accurate |= np.minimum(way_down, way_up) < _NEAR * places
        accurate &= high.signs[changed] * low.signs[changed] == 0  # A flip is two changes.
        settled = (
            bool(accurate.all())
            and self._undisturbed(high, places.max(), changed)
            and self._undisturbed(low, places.min(), changed)
        )
        return places, settled or high.lam < low.lam * (1 + _AGREEMENT)

    def _undisturbed(self, point: _Point, lam: float, changed: Indices) -> bool:
        """Whether the tangent gets to λ with no other column entering or leaving on the way."""
        here, at_zero = self._tangent(point)
        there = at_zero + (here - at_zero) * (lam / point.lam)
        entered = np.abs(there) > lam * self.design.l1 * (1 + _AGREEMENT)
        disturbed = np.where(point.signs, there * point.signs < 0, entered)
        disturbed[changed] = False
        return not disturbed.any()

    def _follow(self, point: _Point, other: _Point, changed: Indices) -> Array:
        """The λ at which the tangent at `point` brings each changed column to its kink."""
        here, at_zero = self._tangent(point)[:, changed]
        threshold = point.lam * (self.design.l1 * other.signs)[changed]
        here = np.where(point.signs[changed], here, here - threshold)
        with np.errstate(divide="ignore", invalid="ignore"):
            places: Array = point.lam * at_zero / (at_zero - here)
        return places

    def _tangent(self, point: _Point) -> Array:
        """Cached by hand: wrapping the bound method would keep the data alive in a cycle."""
        if point not in self._tangents:
            self._tangents[point] = self._find_tangent(point)
        return self._tangents[point]

    def _find_tangent(self, point: _Point) -> Array:
        """Each column's coefficient, or its correlation if it has none: here, and on at λ = 0."""
        design, active = self.design, point.signs.nonzero()[0]
        theta, ridge = point.coefs[design.kept][active], point.lam * design.l2[active]
        slopes = np.array([point.lam * (design.l1 * point.signs)[active], -ridge * theta])
        if self.data.loss == "logistic":
            thetas, tangent = self._logistic_minima(point, active, theta, ridge, slopes)
        else:
            thetas, tangent = self.quadratic.minimize(point.lam, active, slopes)
        tangent[:, active] = thetas
        return tangent

    def _logistic_minima(
        self, point: _Point, active: Indices, theta: Array, ridge: Array, slopes: Array
    ) -> tuple[Array, Array]:
        """`Quadratic.minimize` for the loss's approximation, with the free terms moving too."""
        data, design, loss = self.data, self.design, LOSSES["logistic"]
        scores = data.Z @ point.coefs + point.intercept
        weights, residual = loss.curvature(scores), data.y - loss.mean(scores)
        columns = np.vstack([design.basis.T, design.penalized.T[active]])
        free = design.basis.shape[1]
        downhill = np.tile(columns @ residual, (2, 1))
        downhill[:, free:] -= slopes + ridge * theta
        quadratic = approximation(columns, weights, np.r_[np.zeros(free), ridge], careful=False)
        moves = quadratic.factorized(1.0, np.arange(len(columns))).solve(downhill)
        return theta + moves[:, free:], (residual - weights * (moves @ columns)) @ design.penalized
