"""The descent methods. Each is a generator of steps, with its stability limit beside it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.linalg import null_space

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


def _every_direction(theta: Array, l1: Array, l2: Array) -> Array:
    return np.eye(len(theta))


def _off_the_kinks(theta: Array, l1: Array, l2: Array) -> Array:
    """A proximal step holds a zero coefficient at zero."""
    return np.eye(len(theta))[:, (theta != 0) | (l1 == 0)]


def _along_the_edge(theta: Array, l1: Array, l2: Array) -> Array:
    """A projection also undoes any move across the region's edge."""
    directions = _off_the_kinks(theta, l1, l2)
    normal = (l1 * np.sign(theta) + l2 * theta) @ directions
    along: Array = directions @ null_space(normal[None])
    return along


@dataclass(frozen=True)
class Method:
    """A rate α is stable while α·(the top eigenvalue of a·H + b·diag(l2), plus `extra`) < 2.

    `stable` gives (a, b) for the rates that are sure to converge, with H the loss's Hessian where
    it curves most. `repelled` gives them for the rates that are sure not to, with H taken at the
    optimum and within the `directions` that the method can move in there.
    """

    steps: Callable[[Objective, Array, Array, int], Iterator[Array]]
    stable: tuple[float, float]
    repelled: tuple[float, float] = (0, 0)
    directions: Callable[[Array, Array, Array], Array] = _every_direction
    extra: Callable[[Terms], float] = lambda terms: 0.0


METHODS = {
    "gradient": Method(gradient, (1, 1), (1, 1)),
    "proximal": Method(proximal, (1, -1), (1, -1), _off_the_kinks),
    "accelerated": Method(accelerated, (2, 0), (1.5, -0.5), _off_the_kinks),
    "projected": Method(projected, (1, 0), (1, -1), _along_the_edge),
    "coordinate": Method(coordinate, (0, 0)),
    "stochastic": Method(stochastic, (1, 1), extra=_sampling_curvature),
}


def method_named(name: str) -> Method:
    check_choice(name, METHODS, "method")
    return METHODS[name]
