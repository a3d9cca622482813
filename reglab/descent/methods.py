"""The descent methods. Each is a generator of steps, with its stability limit beside it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.linalg import null_space

from reglab.descent.objective import Objective
from reglab.model.arrays import Array, check_choice
from reglab.model.penalties import NO_PENALTY

_BATCH_ROWS = 16
_STEPS_TO_HALVE_RATE = 100


def gradient(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """The textbook update, with a subgradient for the L1 part."""
    while True:
        slope = objective.loss_gradient(theta) + objective.penalty_gradient(theta)
        theta = theta - rate * slope
        yield theta


def proximal(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """A step on the loss alone, then the penalty's exact shrinkage."""
    while True:
        theta = objective.proximal_step(theta, rate)
        yield theta


def accelerated(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """Proximal steps with momentum (FISTA: Beck and Teboulle, 2009)."""
    ahead, t = theta, 1.0
    while True:
        previous, theta = theta, objective.proximal_step(ahead, rate)
        yield theta
        next_t = (1 + (1 + 4 * t**2) ** 0.5) / 2
        ahead, t = theta + (t - 1) / next_t * (theta - previous), next_t


def projected(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """A step on the loss alone, then back to the nearest point within the budget that λ implies."""
    penalty, bound = objective.penalty, objective.penalized
    budgets = penalty.value(objective.optimum[:, bound])
    limited = np.isfinite(budgets) & (penalty != NO_PENALTY)
    while True:
        theta = theta - rate * objective.loss_gradient(theta)
        theta[limited, bound] = penalty.project(theta[limited, bound], budgets[limited])
        yield theta


def coordinate(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """One coefficient at a time, in turn, to the bottom of its parabola. It needs no rate."""
    curvatures = objective.hessian.diagonal()
    rates = 1 / np.where(curvatures > 0, curvatures, 1.0)
    runs, width = np.arange(len(theta)), theta.shape[1]
    turn = np.zeros(len(theta), dtype=np.intp)
    while True:
        # The intercept passes its turn while it has next to nothing to gain.
        gains = objective.optimality_gap(theta) ** 2 * rates
        turn[(turn == 0) & (gains[:, 0] <= 1e-6 * gains.max(axis=1))] = 1
        best = objective.proximal_step(theta, rates)
        theta = theta.copy()
        theta[runs, turn] = best[runs, turn]
        yield theta
        turn = (turn + 1) % width


def stochastic(objective: Objective, theta: Array, rate: Array, seed: int) -> Iterator[Array]:
    """Textbook steps on a few random rows, at a rate that falls so that the noise dies away."""
    X, random = objective.X, np.random.default_rng(seed)
    for step in count():
        rows = random.integers(len(X), size=_BATCH_ROWS)
        errors = objective.loss.mean(theta @ X[rows].T) - objective.y[rows]
        slope = errors @ X[rows] / _BATCH_ROWS + objective.penalty_gradient(theta)
        theta = theta - rate / (1 + step / _STEPS_TO_HALVE_RATE) * slope
        yield theta


def _sampling_curvature(objective: Objective) -> float:
    """What a batch of the longest rows can add to the curvature."""
    return float(
        np.square(objective.X).sum(axis=1).max() * objective.loss.max_curvature / _BATCH_ROWS
    )


def _every_direction(theta: Array, kinks: Array, normal: Array) -> Array:
    return np.eye(len(theta))


def _off_the_kinks(theta: Array, kinks: Array, normal: Array) -> Array:
    """A proximal step holds a zero coefficient at zero."""
    return np.eye(len(theta))[:, (theta != 0) | (kinks == 0)]


def _along_the_edge(theta: Array, kinks: Array, normal: Array) -> Array:
    """A projection also undoes any move across the region's edge."""
    directions = _off_the_kinks(theta, kinks, normal)
    along: Array = directions @ null_space(normal[None] @ directions)
    return along


@dataclass(frozen=True)
class Method:
    """A rate α is stable while α·(the top eigenvalue of a·H + b·D, plus `extra`) < 2.

    H and D are the Hessians of the loss and of the penalty term. `stable` gives (a, b) for the
    rates that are sure to converge, with H taken where it curves most. `repelled` gives them for
    the rates that are sure not to, with H taken at the optimum and within the `directions` that
    the method can move in there.
    """

    steps: Callable[[Objective, Array, Array, int], Iterator[Array]]
    stable: tuple[float, float]
    repelled: tuple[float, float] = (0, 0)
    directions: Callable[[Array, Array, Array], Array] = _every_direction
    extra: Callable[[Objective], float] = lambda objective: 0.0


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
