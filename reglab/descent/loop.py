"""The one loop that runs every method, at many λ at once, and says how each run ended."""

from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from reglab.descent.methods import Method, method_named
from reglab.descent.objective import Objective
from reglab.descent.results import Descent, Descents
from reglab.descent.stability import default_rates, limits, repelled
from reglab.model.arrays import Array, Indices, Mask, as_lam, as_numbers, check_count
from reglab.model.penalties import Penalty
from reglab.solvers.linalg import one_thread

# A run is stopped once its cost has grown by this factor, long before anything overflows.
_BLOW_UP = 1e20
# Steps are judged in blocks, which costs far less than judging each as it is taken.
_BLOCK = 50


def descend(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str | Penalty = "ridge",
    lam: float = 1.0,
    method: str = "gradient",
    rate: float | None = None,
    steps: int = 100,
    start: ArrayLike | None = None,
    mix: float = 0.5,
    loss: str = "squared",
    intercept: str = "free",
    seed: int = 0,
) -> Descent:
    """Walk downhill from `start` (zero by default) on X as given. No `rate` picks a stable one."""
    settings = (method, rate, steps, start, mix, loss, intercept, seed)
    return descend_many(X, y, penalty, [as_lam(lam)], *settings)[0]


@one_thread()
def descend_many(
    X: ArrayLike,
    y: ArrayLike,
    penalty: str | Penalty = "ridge",
    lams: ArrayLike = (1.0,),
    method: str = "gradient",
    rate: ArrayLike | None = None,
    steps: int = 100,
    start: ArrayLike | None = None,
    mix: float = 0.5,
    loss: str = "squared",
    intercept: str = "free",
    seed: int = 0,
) -> Descents:
    """`descend` at each of `lams`. `rate` is one number, or one for each λ."""
    check_count(steps, "steps", 0)
    check_count(seed, "seed", 0)
    chosen, objective = (
        method_named(method),
        Objective.of(X, y, penalty, lams, mix, loss, intercept),
    )
    runs, width = objective.strengths.shape
    rates = default_rates(objective, chosen) if rate is None else _as_rates(rate, runs)
    theta = np.tile(_as_start(start, width), (runs, 1))
    if intercept == "none":
        theta[:, 0] = 0.0
    with np.errstate(over="ignore", invalid="ignore"):
        thetas, costs, lengths, converged, blown = _run(
            objective, chosen, theta, rates, steps, seed
        )
    # A run above the stability limit may grow too slowly to blow up in the steps given.
    suspects = ~converged & ~blown & (rates > limits(objective, chosen)) & (steps > 0)
    climbing = costs[:, -1] > costs[:, 0]
    diverged = blown | (suspects & climbing) | repelled(objective, chosen, rates, suspects)
    statuses = np.where(converged, "converged", np.where(diverged, "diverged", "step_limit"))
    return Descents(thetas, costs, statuses.tolist(), lengths, rates, method, objective)


def _run(
    objective: Objective, method: Method, theta: Array, rates: Array, steps: int, seed: int
) -> tuple[Array, Array, Indices, Mask, Mask]:
    walk = method.steps(objective, theta, rates[:, None], seed)
    ceiling = _BLOW_UP * (objective.cost(theta) + objective.cost(np.zeros_like(theta)))
    if not np.isfinite(ceiling).all():
        raise ValueError("the cost at the start overflows: rescale X, y or start")
    runs = np.arange(len(theta))
    lengths = np.full(len(runs), steps)
    converged, blown = np.zeros((2, len(runs)), dtype=np.bool_)
    thetas, costs, taken = [], [], 0
    while taken <= steps and not (converged | blown).all():
        fresh = islice(walk, min(_BLOCK, steps + 1 - max(taken, 1)))
        thetas.append(np.array([*fresh] if taken else [theta, *fresh]))
        costs.append(objective.cost(thetas[-1]))
        wild = ~(costs[-1] <= ceiling)
        ends = wild | _at_optimum(objective, thetas[-1])
        first = ends.argmax(axis=0)
        ending = ends.any(axis=0) & ~converged & ~blown
        blown |= ending & wild[first, runs]
        converged |= ending & ~blown
        overflowed = ~np.isfinite(costs[-1][first, runs])
        lengths[ending] = (taken + first - overflowed)[ending]
        taken += len(ends)
    held = (np.minimum(np.arange(steps + 1), lengths[:, None]), runs[:, None])
    return np.concatenate(thetas)[held], np.concatenate(costs)[held], lengths, converged, blown


def _at_optimum(objective: Objective, thetas: Array) -> Mask:
    flat = objective.is_stationary(thetas)
    if objective.loss_name == "logistic" and flat.any():
        # This loss is also flat far out on separable data, where no optimum is near.
        offsets = thetas - objective.optimum
        flat &= np.einsum("...j,...j", offsets @ objective.hessian, offsets) <= 1e-8
    return flat


def _as_rates(rate: ArrayLike, runs: int) -> Array:
    rates = as_numbers(rate, "rate")
    if rates.shape not in ((), (runs,)):
        raise ValueError(f"rate must be one number or one for each λ, not shape {rates.shape}")
    if rates.min() <= 0:
        raise ValueError(f"rate must be positive, got {rates.min():g}")
    return np.full(runs, rates)


def _as_start(start: ArrayLike | None, width: int) -> Array:
    theta = np.zeros(width) if start is None else as_numbers(start, "start")
    if theta.shape != (width,):
        raise ValueError(f"start needs {width} values, the intercept first, not {theta.shape}")
    return theta
