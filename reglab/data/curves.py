"""Noisy points on a known curve, for the polynomial lessons."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from reglab.model.arrays import Array

REACH = 2.0  # x runs from −REACH to REACH
TEST_POINTS = 150
CURVES: dict[str, tuple[str, Callable[[Array], Array]]] = {
    "sine": ("Sine", lambda x: np.sin(1.7 * x)),
    "quadratic": ("Quadratic", lambda x: 0.7 + 0.3 * x - 0.35 * x**2),
    "cubic": ("Cubic", lambda x: 0.4 * x**3 - x),
    "bump": ("Bump", lambda x: 2 / (1 + 4 * x**2) - 0.8),
    "step": ("Step", lambda x: np.tanh(8 * x)),
}


@dataclass(frozen=True)
class Sample:
    truth: Callable[[Array], Array]
    x: Array
    y: Array
    x_test: Array
    y_test: Array


def sample(
    curve: str,
    points: int,
    noise: float,
    seed: int,
    moved: Iterable[tuple[int, tuple[float, float]]] = (),
) -> Sample:
    """Training points at both ends and jittered between, so that no test point is outside them.

    Each of `moved` replaces the point at its index, or is added if there is none.
    """
    truth = CURVES[curve][1]
    train, test = np.random.default_rng(seed).spawn(2)
    x = np.linspace(-REACH, REACH, points)
    x[1:-1] += train.uniform(-0.3, 0.3, points - 2) * (x[1] - x[0])
    y = truth(x) + noise * train.standard_normal(points)
    # Four decimals are few enough to print in a script, which then has the very same data.
    places = dict(enumerate(zip(x.round(4), y.round(4), strict=True))) | dict(moved)
    x, y = np.array(list(places.values()), dtype=float).T
    x_test = test.uniform(-REACH, REACH, TEST_POINTS)
    return Sample(truth, x, y, x_test, truth(x_test) + noise * test.standard_normal(TEST_POINTS))


def powers(x: Array, degree: int) -> Array:
    """The columns x, x², …. Degree 0 is one column of zeros, which leaves only the intercept."""
    return np.vander(x, degree + 1, increasing=True)[:, 1:] if degree else np.zeros((len(x), 1))
