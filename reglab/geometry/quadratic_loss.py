"""The squared loss over two coefficients, and the contours of it and of the whole objective."""

from dataclasses import dataclass

import numpy as np

from reglab.geometry.regions import directions
from reglab.model.arrays import Array
from reglab.model.penalties import Penalty

_HALF_AXES = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
_MAX_STEPS = 50


@dataclass(frozen=True)
class QuadraticLoss:
    """loss(θ) = minimum + ½ (θ − centre)ᵀ hessian (θ − centre)."""

    hessian: Array
    centre: Array
    minimum: float

    @classmethod
    def of(cls, X: Array, y: Array) -> QuadraticLoss:
        centre = np.asarray(np.linalg.lstsq(X, y)[0], dtype=np.float64)
        return cls(X.T @ X / len(X), centre, float(np.square(X @ centre - y).mean() / 2))

    def value(self, points: Array) -> Array:
        return self.minimum + self._form(points - self.centre) / 2

    def contours_through(self, points: Array, count: int = 96) -> Array:
        """The ellipse of equal loss through each point, which is its first vertex."""
        root = np.linalg.cholesky(self.hessian)
        round_offsets = (points - self.centre) @ root @ [1, 1j]
        circles = round_offsets[:, None] * (directions(count) @ [1, 1j])
        offsets: Array = np.stack([circles.real, circles.imag], axis=-1) @ np.linalg.inv(root)
        return self.centre + offsets

    def objective_contours(
        self, strengths: Array, penalty: Penalty, minima: Array, rises: Array, count: int = 64
    ) -> Array:
        """Where loss + strength·penalty is `rises` above its minimum: λ × rises × points × 2."""
        minima, strengths = minima[:, None, None], strengths[:, None, None]
        levels = self.value(minima) + strengths * penalty.value(minima) + rises[:, None]
        # The loss alone rises that much at these points, so they lie outside the contour.
        rays = directions(count)[:-1] @ np.linalg.inv(np.linalg.cholesky(self.hessian))
        rays = np.sqrt(2 * rises)[:, None, None] * rays
        points = self._walk_in(minima + rays, -rays, strengths, penalty, levels)
        # A kink gives the contour a corner wherever it crosses an axis.
        outside = (np.abs(minima).max() + 2 * np.abs(rays).max()) * _HALF_AXES
        corners = self._walk_in(outside, -_HALF_AXES, strengths, penalty, levels)
        points = np.concatenate([points, np.where(np.isnan(corners), points[:, :, :1], corners)], 2)
        order = np.angle((points - minima) @ [1, 1j]).argsort(axis=2)
        return np.take_along_axis(points, np.concatenate([order, order[..., :1]], 2)[..., None], 2)

    def _walk_in(
        self, points: Array, rays: Array, strengths: Array, penalty: Penalty, levels: Array
    ) -> Array:
        """Where each ray from outside first meets the objective's level, or NaN if it misses.

        Each step goes to the root of a parabola that lies under the objective, so none overshoots.
        For an elastic net that parabola is exact between the axes.
        """
        curvature = self._form(rays) + strengths * penalty.curvatures[0] * _dot(rays, rays)
        for _ in range(_MAX_STEPS):
            excess = self.value(points) + strengths * penalty.value(points) - levels
            if not (excess > 1e-13 * levels).any():
                break
            slope = _dot((points - self.centre) @ self.hessian, rays)
            slope = np.minimum(slope + strengths * _dot(penalty.gradient(points), rays), 0)
            with np.errstate(invalid="ignore", divide="ignore"):
                steps = 2 * excess / (np.sqrt(slope**2 - 2 * curvature * excess) - slope)
            points = points + steps[..., None] * rays
        return points

    def _form(self, offsets: Array) -> Array:
        return _dot(offsets @ self.hessian, offsets)


def _dot(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]
