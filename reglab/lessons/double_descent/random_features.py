"""Ridge and least-norm fits to a growing number of random cosine features.

Rahimi and Recht (2007), "Random features for large-scale kernel machines".
Belkin, Hsu, Ma and Mandal (2019), "Reconciling modern machine-learning practice and the classical
bias–variance trade-off".
"""

from dataclasses import dataclass

import numpy as np

from reglab.data.curves import Sample
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.solvers.linalg import one_thread

MOST_POINTS = 20  # With many more, the fit at the peak is beyond double precision.
COUNTS = np.array([*range(1, 25), 26, 30, 35, 40, 50, 60, 80, 100, 150, 200, 300])


# Take-away scripts quote this, so it needs only NumPy.
def cosine_features(x: np.ndarray, count: int, points: int, seed: int) -> np.ndarray:
    """The columns cos(wx + b)/√count. More points can tell apart waves of higher frequency w."""
    rng = np.random.default_rng(seed).spawn(3)[2]
    # Golden-ratio steps spread the frequencies out. Independent draws can leave the columns
    # dependent to within rounding.
    quantiles = (rng.random() + 0.618034 * np.arange(count)) % 1
    frequencies = (points - 6) * (1 - np.sqrt(1 - quantiles))
    phases = rng.uniform(0, 2 * np.pi, count)
    return np.asarray(np.cos(np.outer(x, frequencies) + phases) / np.sqrt(count))


@dataclass(frozen=True)
class Fits:
    """Each array has a row for each of COUNTS and a column for each λ."""

    thetas: list[Array]
    curves: Array
    train: Array
    test: Array
    norms: Array
    interpolates: Array  # whether the curve passes through every training point


@one_thread()
def fit_each_count(data: Sample, seed: int, lams: Array, across: Array) -> Fits:
    """There is no intercept, so that the coefficients number exactly as many as the features."""
    points = len(data.x)
    places = np.concatenate([data.x, data.x_test, across])
    waves = cosine_features(places, COUNTS[-1], points, seed)
    thetas, heights = [], []
    for count in COUNTS:
        X = waves[:, :count] * np.sqrt(COUNTS[-1] / count)
        # At λ = 0 this is the least-norm fit. Going through `path` takes several times as long.
        U, s, Vt = np.linalg.svd(X[:points], full_matrices=False)
        thetas.append((data.y @ U * s / (s**2 + lams[:, None])) @ Vt)
        heights.append(thetas[-1] @ X.T)
    on_train, on_test, curves = np.split(np.array(heights), [points, -len(across)], axis=-1)
    error, interpolates = LOSSES["squared"].error, np.outer(points <= COUNTS, lams == 0)
    return Fits(
        thetas,
        curves,
        np.where(interpolates, 0, error(on_train, data.y)),  # What is left there is rounding.
        error(on_test, data.y_test),
        np.array([np.linalg.norm(it, axis=1) for it in thetas]),
        interpolates,
    )
