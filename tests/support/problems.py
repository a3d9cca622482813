"""Seeded data sets, most of them chosen to be hard for a solver."""

import numpy as np
from sklearn.datasets import make_moons
from sklearn.preprocessing import PolynomialFeatures


def correlated(rows, columns, seed=0, loss="squared"):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns)) + 0.7 * random.normal(size=(rows, 1))
    y = X[:, :3] @ np.array([2.0, -1.5, 1.0])[:columns] + 1.5 * random.normal(size=rows)
    return X, y + 3 if loss == "squared" else (y > np.median(y)).astype(float)


def polynomial(rows, degree, seed=0, low=-1.0):
    random = np.random.default_rng(seed)
    x = random.uniform(low, 1, rows)
    return x[:, None] ** np.arange(1, degree + 1), np.sin(3 * x) + 0.3 * random.normal(size=rows)


def noisy_moons(rows, degree, seed=0):
    points, y = make_moons(rows, noise=0.3, random_state=seed)
    return PolynomialFeatures(degree, include_bias=False).fit_transform(points), y.astype(float)


def awkward(seed, loss):
    """(X, y, settings) of a random shape, with a random handful of the things that go wrong."""
    random = np.random.default_rng([seed, 1])
    rows, columns = random.choice([6, 15, 40, 300]), random.choice([1, 4, 12, 60, 150])
    X, y = correlated(rows, columns, seed, loss)
    if random.random() < 0.2:
        X[:, 1:] = X[:, 1:] > 0.5
    if random.random() < 0.2:
        X[1] = X[0]
    if random.random() < 0.3:
        X = np.hstack([X, X[:, :2], -X[:, :1]])
    if random.random() < 0.3:
        X = np.hstack([X, X[:, :1] + X[:, -1:], np.eye(3)[np.arange(rows) % 3]])
    if random.random() < 0.3:
        X = np.hstack([X, np.full((rows, 1), 0.1)])
    if random.random() < 0.4:
        X = (X + random.normal(size=X.shape[1]) * 5) * 10 ** random.uniform(-3, 3, X.shape[1])
    if loss == "squared":
        y = y * 10 ** random.uniform(-3, 4)
    weights = np.ones(X.shape[1])
    if random.random() < 0.4:
        weights = random.uniform(0.2, 5, X.shape[1])
        if X.shape[1] > 1 and rows >= 40:
            weights[1] = 0.0
    return X, y, {"standardize": bool(random.random() < 0.6), "penalty_weights": weights}
