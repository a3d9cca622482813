"""Expected test error taken apart, by refitting to fresh noise on fixed inputs."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, as_lams, as_matrix, as_numbers, check_count, one_per_row
from reglab.model.penalties import ElasticNet, lams_in_effect
from reglab.solvers.design import Design, Regression
from reglab.solvers.fitting import solve
from reglab.solvers.linalg import one_thread, triangle
from reglab.solvers.ridge import ridge_svd


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """`bias2`, `variance`, `noise` and their `total` have a value per λ, averaged over X_eval."""

    lams: Array
    bias2: Array
    variance: Array
    noise: Array
    total: Array
    mean_curve: Array
    mean_theta: Array  # λ × the intercept and the standardized coefficients
    targets: Array  # resamples × rows
    _thetas: Array  # λ × resamples × terms
    _points: Array  # terms × evaluation points

    def curves(self, k: int) -> Array:
        """The fits to the first k resamples, of shape λ × k × evaluation points."""
        check_count(k, "k", 0)
        return np.asarray(self._thetas[:, :k] @ self._points)


@one_thread()
def bias_variance(
    X: ArrayLike,
    truth: ArrayLike,
    noise_sd: float,
    X_eval: ArrayLike,
    truth_eval: ArrayLike,
    penalty: str,
    lams: ArrayLike,
    mix: float = 0.5,
    resamples: int = 200,
    seed: int = 0,
) -> BiasVariance:
    """Fit `truth` plus Gaussian noise on X, again and again, and judge the fits on `X_eval`."""
    check_count(resamples, "resamples", 2)
    check_count(seed, "seed", 0)
    if as_numbers(noise_sd, "noise_sd") < 0:
        raise ValueError(f"noise_sd must not be negative, got {noise_sd:g}")
    data, grid = Regression.of(X, truth, penalty, mix), as_lams(lams)
    X_eval = as_matrix(X_eval, "X_eval")
    if X_eval.shape[1] != len(data.sds):
        raise ValueError(f"X_eval has {X_eval.shape[1]} columns, but X has {len(data.sds)}")
    truth_eval = one_per_row(as_numbers(truth_eval, "truth_eval"), len(X_eval), "truth_eval")
    draws = np.random.default_rng(seed).standard_normal((resamples, len(data.y)))
    draws -= draws.mean(axis=0)  # Or the luck of the mean noise would count as bias.
    draws *= (resamples / (resamples - 1)) ** 0.5
    targets = data.y + noise_sd * draws
    thetas = _refit(data, targets, lams_in_effect(data.penalty, grid))
    points = np.vstack([np.ones(len(X_eval)), ((X_eval - data.means) / data.sds).T])
    mean_thetas = thetas.mean(axis=1)
    mean_curve = mean_thetas @ points
    bias2 = np.square(mean_curve - truth_eval).mean(axis=1)
    # The triangle measures a curve's length without drawing the curve.
    measure = np.ascontiguousarray(triangle(points.T).T)
    squares = [
        np.linalg.norm((t - mean) @ measure) ** 2
        for t, mean in zip(thetas, mean_thetas, strict=True)
    ]
    variance = np.array(squares) / (resamples * len(X_eval))
    noise = np.full(len(grid), float(noise_sd) ** 2)
    total = bias2 + variance + noise
    return BiasVariance(
        grid, bias2, variance, noise, total, mean_curve, mean_thetas, targets, thetas, points
    )


def _refit(data: Regression, targets: Array, lams: Array) -> Array:
    """The intercept and standardized coefficients, of shape λ × targets × (n+1)."""
    thetas = np.zeros((len(lams), len(targets), 1 + len(data.sds)))
    thetas[..., 0] = targets.mean(axis=1)
    design = Design(data if lams.any() else replace(data, penalty=ElasticNet(0.0, 1.0)))
    if data.penalty.l1 > 0:
        for k, target in enumerate(targets):
            thetas[:, k, 1:] = solve(replace(data, y=target), lams)[1]
    elif design.kept.any():
        s, Vt, projections = ridge_svd(design, targets.T - thetas[0, :, 0])
        shrunk = np.zeros((len(lams), len(s), len(design.kept)))
        shrunk[..., design.kept] = (s / (s**2 + lams[:, None]))[..., None] * Vt
        np.matmul(projections, shrunk, out=thetas[..., 1:])
    return thetas
