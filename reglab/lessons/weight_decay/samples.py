"""Made-up marks of students. Scripts quote these functions, so each needs only NumPy."""

import numpy as np


def two_marks(correlation: float, seed: int) -> tuple[np.ndarray, ...]:
    """The homework and quiz marks of 40 students, standardized, and their centred exam marks."""
    a, b, noise = np.random.default_rng(seed).standard_normal((3, 40))
    X = np.column_stack([a, correlation * a + (1 - correlation**2) ** 0.5 * b])
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    y = X @ [1.2, 0.2] + 0.4 * noise
    return X, y - y.mean()


def thirty_marks(seed: int) -> tuple[np.ndarray, ...]:
    """30 weekly marks and an exam mark: X and y of 40 students, then of 500 for validation."""
    rng, weeks = np.random.default_rng(seed), np.arange(30)
    correlations = 0.5 ** np.abs(weeks - weeks[:, None])
    X = rng.standard_normal((540, 30)) @ np.linalg.cholesky(correlations).T
    y = X @ (weeks + 1) / 160 + 0.7 * rng.standard_normal(540)
    X, y = (X - X[:40].mean(axis=0)) / X[:40].std(axis=0), y - y[:40].mean()
    return X[:40], y[:40], X[40:], y[40:]
