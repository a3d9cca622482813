"""Seeded data sets. Take-away scripts quote these functions, so each needs only NumPy."""

import numpy as np


def known_truth(features: int, relevant: int, seed: int) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((1000, features))
    truth = np.zeros(features)
    truth[:relevant] = rng.uniform(0.6, 1.4, relevant) * rng.choice([-1, 1], relevant)
    truth *= 3 / np.linalg.norm(truth)
    return X, X @ truth + 2 * rng.standard_normal(1000), truth


def correlated_groups(correlation: float, seed: int) -> tuple[np.ndarray, ...]:
    """Three groups of four near-copies of a hidden cause, then six columns of noise."""
    rng = np.random.default_rng(seed)
    causes = rng.standard_normal((1000, 3))
    X = rng.standard_normal((1000, 18))
    X[:, :12] = correlation**0.5 * causes.repeat(4, axis=1) + (1 - correlation) ** 0.5 * X[:, :12]
    return X, causes @ [3, -2.5, 2] + 2 * rng.standard_normal(1000)


def two_classes(shape: str, rows: int, seed: int) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % 2
    side = 2 * y[:, None] - 1
    angle, noise = rng.uniform(0, np.pi, rows), rng.standard_normal((rows, 2))
    if shape == "moons":
        X = side * (np.column_stack([np.cos(angle), np.sin(angle)]) - [0.5, 0.25]) + 0.3 * noise
    elif shape == "rings":
        ring = np.column_stack([np.cos(2 * angle), np.sin(2 * angle)])
        X = (1 - 0.45 * side) * ring * 0.9 + 0.27 * noise
    elif shape == "blobs":
        X = side * [0.55, 0.3] + 0.6 * noise
    else:
        X = side * [0.9, 0.5] + 0.7 * np.tanh(0.6 * noise)  # Bounded, so the gap stays open.
    return X, y


def noisy_polynomial(coefs: tuple[float, ...], seed: int) -> tuple[np.ndarray, ...]:
    x = np.linspace(-0.6, 1.4, 30)
    y = np.polyval(coefs[::-1], x) + 0.25 * np.random.default_rng(seed).standard_normal(30)
    return np.column_stack([x, x**2]), y


def correlated_pair(
    centre: tuple[float, float], r: float, stretch: float
) -> tuple[np.ndarray, ...]:
    """Two features with correlation r and sds in the ratio `stretch`; `centre` fits exactly."""
    angles = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    a, b = 2**0.5 * np.cos(angles), 2**0.5 * np.sin(angles)
    X = np.column_stack([a * stretch**0.5, (r * a + (1 - r**2) ** 0.5 * b) / stretch**0.5])
    return X, X @ centre


def random_pair(seed: int) -> tuple[np.ndarray, ...]:
    """Two correlated features, whose scale and coefficients depend on the seed."""
    rng = np.random.default_rng(seed)
    scale, r, angle = np.exp(rng.uniform(-0.5, 1)), rng.choice([-0.55, 0.55]), rng.uniform(-1, 0.5)
    a, b = rng.standard_normal((2, 200))
    X = scale * np.column_stack([a, r * a + (1 - r**2) ** 0.5 * b])
    return X, X @ [np.cos(angle), np.sin(angle)] + 0.5 * scale * rng.standard_normal(200)
