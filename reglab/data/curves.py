"""Noisy points on a known curve, for the polynomial lessons."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from reglab.model.arrays import Array

REACH = 2.0  # x runs from −REACH to REACH


# Take-away scripts quote the curves and `unseen_points`, so each needs only NumPy.
def sine(x: np.ndarray) -> np.ndarray:
    return np.asarray(np.sin(1.7 * x))


def quadratic(x: np.ndarray) -> np.ndarray:
    return np.asarray(0.7 + 0.3 * x - 0.35 * x**2)


def cubic(x: np.ndarray) -> np.ndarray:
    return np.asarray(0.4 * x**3 - x)


def bump(x: np.ndarray) -> np.ndarray:
    return np.asarray(2 / (1 + 4 * x**2) - 0.8)


def step(x: np.ndarray) -> np.ndarray:
    return np.asarray(np.tanh(8 * x))


def unseen_points(reach: float, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The x of each test point, and the noise in its y."""
    rng = np.random.default_rng(seed).spawn(2)[1]
    return rng.uniform(-reach, reach, 150), noise * rng.standard_normal(150)


CURVES: dict[str, Callable[[Array], Array]] = {
    curve.__name__: curve for curve in (sine, quadratic, cubic, bump, step)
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
    truth = CURVES[curve]
    (train,) = np.random.default_rng(seed).spawn(1)
    x = np.linspace(-REACH, REACH, points)
    x[1:-1] += train.uniform(-0.3, 0.3, points - 2) * (x[1] - x[0])
    y = truth(x) + noise * train.standard_normal(points)
    # Four decimals are few enough to print in a script, which then has the very same data.
    places = dict(enumerate(zip(x.round(4), y.round(4), strict=True))) | dict(moved)
    x, y = np.array(list(places.values()), dtype=float).T
    x_test, test_noise = unseen_points(REACH, noise, seed)
    return Sample(truth, x, y, x_test, truth(x_test) + test_noise)


def powers(x: Array, degree: int) -> Array:
    """The columns x, x², …. Degree 0 is one column of zeros, which leaves only the intercept."""
    return np.vander(x, degree + 1, increasing=True)[:, 1:] if degree else np.zeros((len(x), 1))
