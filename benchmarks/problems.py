"""The seeded problems that the solver benchmark times."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.datasets import load_breast_cancer, load_diabetes, make_moons
from sklearn.preprocessing import PolynomialFeatures

from reglab.model.arrays import Array
from reglab.model.scaling import standardized

LARGE_SHAPES = [(50_000, 100), (5_000, 100), (1_000, 200), (500, 500), (400, 2_000), (100, 5_000)]


@dataclass(frozen=True)
class Case:
    name: str
    X: Array
    y: Array
    loss: str
    depth: float  # The smallest λ, as a share of the largest.


def generated(rows: int, columns: int, loss: str, seed: int) -> tuple[Array, Array]:
    """Neighbouring features correlate at 0.5, ten of them matter, and the noise is plain to see."""
    random = np.random.default_rng(seed)
    X = random.standard_normal((rows, columns))
    for j in range(1, columns):
        X[:, j] = 0.5 * X[:, j - 1] + 0.75**0.5 * X[:, j]
    return X, _target(X, loss, random)


def _target(X: Array, loss: str, random: np.random.Generator) -> Array:
    y = X[:, random.choice(X.shape[1], 10, replace=False)] @ random.standard_normal(10)
    y += random.logistic(size=len(X))
    return y if loss == "squared" else (y > 0).astype(float)


def larger_cases(loss: str, seed: int) -> Iterator[tuple[str, Array, Array]]:
    """Tall, square and wide tables, then three with dependent or nearly dependent columns."""
    for shape in LARGE_SHAPES:
        X, y = generated(*shape, loss, seed)
        yield "", standardized(X), y
    random = np.random.default_rng(seed)
    noise = random.standard_normal((1200, 400))
    dummies = np.hstack([np.eye(10)[random.integers(10, size=1200)] for _ in range(40)])
    factors = random.standard_normal((1200, 140)) @ random.standard_normal((140, 400))
    twins = np.tile(noise[:, :200], 2) + 1e-4 * random.standard_normal(noise.shape)
    for name, X in [("dummies", dummies), ("low rank", factors + 1e-3 * noise), ("twins", twins)]:
        yield name, standardized(X), _target(standardized(X), loss, random)


def cases(seed: int) -> Iterator[Case]:
    """Real, tall, wide and ill-conditioned data for each loss, all standardized."""
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, 30)
    wave = np.sin(3 * x) + 0.3 * random.standard_normal(30)
    moons, sides = make_moons(200, noise=0.3, random_state=seed)
    curved = PolynomialFeatures(6, include_bias=False).fit_transform(moons)
    for name, (X, y), loss, depth in [
        ("diabetes", load_diabetes(return_X_y=True), "squared", 1e-4),
        ("tall", generated(3000, 40, "squared", seed), "squared", 1e-4),
        ("wide", generated(80, 600, "squared", seed), "squared", 1e-2),
        ("degree 15", (x[:, None] ** np.arange(1, 16), wave), "squared", 1e-8),
        ("breast cancer", load_breast_cancer(return_X_y=True), "logistic", 1e-4),
        ("tall", generated(3000, 40, "logistic", seed), "logistic", 1e-4),
        ("wide", generated(80, 600, "logistic", seed), "logistic", 1e-2),
        ("degree 6", (curved, sides), "logistic", 1e-5),
    ]:
        yield Case(name, standardized(X), y.astype(float), loss, depth)
