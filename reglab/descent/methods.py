"""The descent methods. Each is a generator of steps, with its stability limit beside it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from reglab.descent.objective import Objective, Terms
from reglab.descent.projection import project
from reglab.model.arrays import Array, check_choice
from reglab.model.penalties import optimality_gap, penalty_value

_BATCH_ROWS = 16
_STEPS_TO_HALVE_RATE = 100


def gradient(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """The textbook update, with a subgradient for the L1 part."""
    while True:
        slope = objective.loss_gradient(theta) + objective.terms.penalty_gradient(theta)
        theta = theta - rate * slope
        yield theta


def proximal(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """A step on the loss alone, then the penalty's exact shrinkage."""
    while True:
        theta = objective.terms.prox(theta - rate * objective.loss_gradient(theta), rate)
        yield theta


def accelerated(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """Proximal steps from a point that momentum has carried ahead (FISTA)."""
    ahead, pace = theta, 1.0
    while True:
        previous, theta = theta, next(proximal(objective, ahead, rate, seed))
        yield theta
        next_pace = (1 + (1 + 4 * pace**2) ** 0.5) / 2
        ahead, pace = theta + (pace - 1) / next_pace * (theta - previous), next_pace


def projected(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """A step on the loss alone, then back to the nearest point within the budget that λ implies."""
    terms = objective.terms
    bound = slice(terms.first_penalized, None)
    budgets = penalty_value(objective.optimum[:, bound], terms.rho)
    limited = np.isfinite(budgets) & (terms.penalty != "none")
    while True:
        theta = theta - rate * objective.loss_gradient(theta)
        theta[limited, bound] = project(theta[limited, bound], budgets[limited], terms.rho)
        yield theta


def coordinate(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """One coefficient at a time, in turn, to the bottom of its parabola. It needs no rate."""
    terms = objective.terms
    curvatures = terms.hessian.diagonal()
    reach = 1 / np.where(curvatures > 0, curvatures, 1.0)
    runs, width = np.arange(len(theta)), theta.shape[1]
    turn = np.zeros(len(theta), dtype=np.intp)
    while True:
        slope = objective.loss_gradient(theta)
        # The intercept passes its turn while it has next to nothing to gain.
        gains = optimality_gap(theta, slope + terms.l2 * theta, terms.l1) ** 2 * reach
        turn[(turn == 0) & (gains[:, 0] <= 1e-6 * gains.max(axis=1))] = 1
        best = terms.prox(theta - reach * slope, reach)
        theta = theta.copy()
        theta[runs, turn] = best[runs, turn]
        yield theta
        turn = (turn + 1) % width


def stochastic(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """Textbook steps on a few random rows, at a rate that falls so that the noise dies away."""
    terms, random = objective.terms, np.random.default_rng(seed)
    for step in count():
        rows = random.integers(len(terms.X), size=_BATCH_ROWS)
        errors = terms.loss.mean(theta @ terms.X[rows].T) - objective.y[rows]
        slope = errors @ terms.X[rows] / _BATCH_ROWS + terms.penalty_gradient(theta)
        theta = theta - rate / (1 + step / _STEPS_TO_HALVE_RATE) * slope
        yield theta


def _sampling_curvature(terms: Terms) -> float:
    """What a batch of the longest rows can add to the curvature."""
    return float(np.square(terms.X).sum(axis=1).max()) * terms.loss.max_curvature / _BATCH_ROWS


@dataclass(frozen=True)
class Method:
    """A rate α is stable while α·(the top eigenvalue of a·H + b·diag(l2), plus `extra`) < 2.

    H is the loss's Hessian. `stable` gives (a, b) for the rates that are sure to converge, and
    `repelled` for the rates that are sure not to, where that can be told.
    """

    steps: Callable[[Objective, Array, Array, int], Iterator[Array]]
    stable: tuple[float, float]
    repelled: tuple[float, float] | None = None
    holds_zeros: bool = True
    extra: Callable[[Terms], float] = lambda terms: 0.0


METHODS = {
    "gradient": Method(gradient, stable=(1, 1), repelled=(1, 1), holds_zeros=False),
    "proximal": Method(proximal, stable=(1, -1), repelled=(1, -1)),
    "accelerated": Method(accelerated, stable=(2, 0), repelled=(1.5, -0.5)),
    "projected": Method(projected, stable=(1, 0)),
    "coordinate": Method(coordinate, stable=(0, 0)),
    "stochastic": Method(stochastic, stable=(1, 1), extra=_sampling_curvature),
}


def method_named(name: str) -> Method:
    check_choice(name, METHODS, "method")
    return METHODS[name]
