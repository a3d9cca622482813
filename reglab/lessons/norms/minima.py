"""Global minima under the penalty Σ|θ|^q, which below q = 1 also has local ones.

A strength is λ/2m, the weight of the penalty in the cost.
"""

import numpy as np

from reglab.geometry.quadratic_loss import QuadraticLoss
from reglab.geometry.regions import directions
from reglab.model.arrays import Array, Indices

# A local minimum can lie very near an axis, so the rays crowd there.
_QUADRANT = np.arctan(np.exp(np.sinh(np.linspace(-3.6, 3.6, 61))))
_ANGLES = _QUADRANT + np.pi / 2 * np.arange(4)[:, None]
_HALVINGS, _MAX_STEPS = 36, 50


def penalty(thetas: Array, q: float) -> Array:
    return np.asarray(np.sum(np.abs(thetas) ** q, axis=-1))


def threshold(strengths: Array, q: float) -> Array:
    """The size up to which `prox` gives exactly zero."""
    if q > 1:
        return np.zeros_like(strengths)
    return np.asarray((2 - q) * (strengths * (2 - 2 * q) ** (q - 1)) ** (1 / (2 - q)))


def prox(points: Array, strengths: Array, q: float) -> Array:
    """The θ that minimizes ½(θ − point)² + strength·|θ|^q, where 0⁰ counts as 0."""
    sizes = np.abs(points)
    kept = np.sign(points) * shrunk(sizes, strengths, q)
    return np.where(sizes > threshold(strengths, q), kept, 0.0)


def shrunk(sizes: Array, strengths: Array, q: float) -> Array:
    """The minimum away from zero: the largest r with r + strength·q·r^(q−1) = size.

    A size under the threshold counts as the threshold.
    """
    sizes = np.maximum(sizes, threshold(strengths, q))
    if q in (0, 1):
        return sizes - q * strengths
    # In logarithms the equation is convex and nearly straight, so Newton's method descends on
    # the root from above in a few steps.
    log_r = goal = np.log(np.maximum(sizes, np.finfo(float).tiny))
    log_weight = np.log(strengths * q)
    for _ in range(_MAX_STEPS):
        total = np.logaddexp(log_r, log_weight + (q - 1) * log_r)
        step = (total - goal) / (q - 1 + (2 - q) * np.exp(log_r - total))
        log_r = log_r - step
        if not (np.abs(step) > 1e-7).any():
            break
    return np.asarray(np.exp(log_r))


def global_minima(loss: QuadraticLoss, strengths: Array, q: float) -> Array:
    """For each strength, the θ in the plane with the lowest loss + strength·Σ|θ|^q.

    Along a ray from the origin the problem has one coefficient, so only the angle is searched
    for. The candidates are the minimum on each axis, and each local minimum over the angle.
    """
    curvatures, gradient_at_zero = np.diag(loss.hessian), -loss.hessian @ loss.centre
    on_axes = prox(-gradient_at_zero / curvatures, strengths[:, None] / curvatures, q)
    rows, between = _between_axes(loss, strengths, q)
    rows = np.append(np.arange(len(strengths)).repeat(2), rows)
    candidates = np.vstack([(on_axes[..., None] * np.eye(2)).reshape(-1, 2), between])
    order = np.lexsort((loss.value(candidates) + strengths[rows] * penalty(candidates, q), rows))
    best: Array = candidates[order[np.unique(rows[order], return_index=True)[1]]]
    # A coefficient too small to change the cost is still either zero or not. This settles which.
    for j, curvature in enumerate(curvatures):
        slope = (best - loss.centre) @ loss.hessian[j]
        best[:, j] = prox(best[:, j] - slope / curvature, strengths / curvature, q)
    return best


def _between_axes(loss: QuadraticLoss, strengths: Array, q: float) -> tuple[Indices, Array]:
    """The local minima over the angle, after the index of the strength that each belongs to."""
    rising = _along_rays(loss, _ANGLES, strengths[:, None, None], q)[1] > 0
    rows, quadrant, ray = np.nonzero(~rising[..., :-1] & rising[..., 1:])
    low, high = _ANGLES[quadrant, ray], _ANGLES[quadrant, ray + 1]
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        points, slopes = _along_rays(loss, middle, strengths[rows], q)
        low, high = np.where(slopes > 0, low, middle), np.where(slopes > 0, middle, high)
    return rows, points


def _along_rays(
    loss: QuadraticLoss, angles: Array, strengths: Array, q: float
) -> tuple[Array, Array]:
    """The minimum away from the origin on each ray, and the cost's slope across the ray there."""
    rays = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    across, curved = rays[..., ::-1] * [-1, 1], rays @ loss.hessian
    curvatures = np.vecdot(curved, rays)
    radii = shrunk(curved @ loss.centre / curvatures, strengths * penalty(rays, q) / curvatures, q)
    loss_slopes = radii * np.vecdot(curved, across) - across @ loss.hessian @ loss.centre
    penalty_slopes = q * radii ** (q - 1) * np.vecdot(np.abs(rays) ** q / rays, across)
    return radii[..., None] * rays, loss_slopes + strengths * penalty_slopes


def region_edges(budgets: Array, q: float, count: int = 192) -> Array:
    """The edge of Σ|θ|^q ≤ t for each budget t, with vertices on the axes."""
    circle = directions(count).round(15)  # so that cos 90° is exactly zero
    edge = np.sign(circle) * np.abs(circle) ** max(2 / q, 1)
    return np.asarray((budgets[:, None] / penalty(edge, q))[..., None] ** (1 / q) * edge)
