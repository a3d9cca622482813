"""Least squares on randomly changed copies of the data, which tends to ridge.

For input noise see Bishop (1995), and for dropout Srivastava and others (2014). Scripts quote the
first two functions, so each needs only NumPy. Both give copies × rows × features.
"""

import numpy as np

from reglab.model.arrays import Array


def with_noise(X: np.ndarray, lam: np.ndarray, copies: int, seed: int) -> np.ndarray:
    """Every input gains noise of variance λ/m."""
    noise = np.random.default_rng([seed, 1]).standard_normal((copies, *X.shape))
    return np.asarray(X + np.sqrt(lam / len(X)) * noise)


def with_dropout(X: np.ndarray, lam: np.ndarray, copies: int, seed: int) -> np.ndarray:
    """Every input is kept with probability p = m/(m + λ), and then divided by p."""
    p = len(X) / (len(X) + lam)
    kept = np.random.default_rng([seed, 1]).random((copies, *X.shape)) < p
    return np.asarray(kept * (X / p))


def fits_to_copies(copies: Array, y: Array) -> Array:
    """The least-squares coefficients for the first copy, the first two together, and so on."""
    turned = copies.swapaxes(-1, -2)
    grams, moments = (turned @ copies).cumsum(axis=-3), (turned @ y).cumsum(axis=-2)
    # Dropout can empty a column. A trace of ridge then picks the solution of least norm.
    floor = 1e-11 * (1 + np.trace(grams, axis1=-2, axis2=-1))[..., None, None]
    solved = np.linalg.solve(grams + floor * np.eye(grams.shape[-1]), moments[..., None])
    return np.asarray(solved[..., 0], dtype=np.float64)
