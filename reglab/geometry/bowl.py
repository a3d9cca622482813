"""The squared loss over two coefficients, and the contours of it and of the whole objective."""

from dataclasses import dataclass

import numpy as np

from reglab.geometry.regions import directions, positive_root
from reglab.model.arrays import Array
from reglab.model.penalties import penalty_value

_SIGNS = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])


@dataclass(frozen=True)
class Bowl:
    """loss(θ) = floor + ½ (θ − centre)ᵀ hessian (θ − centre)."""

    hessian: Array
    centre: Array
    floor: float

    @classmethod
    def of(cls, X: Array, y: Array) -> "Bowl":
        centre = np.asarray(np.linalg.lstsq(X, y)[0], dtype=np.float64)
        return cls(X.T @ X / len(X), centre, float(np.square(X @ centre - y).mean() / 2))

    def value(self, points: Array) -> Array:
        return self.floor + self._form(points - self.centre) / 2

    def contours_through(self, points: Array, count: int = 96) -> Array:
        """The ellipse of equal loss through each point, which is its first vertex."""
        root = np.linalg.cholesky(self.hessian)
        round_offsets = (points - self.centre) @ root @ [1, 1j]
        circles = round_offsets[:, None] * (directions(count) @ [1, 1j])
        offsets: Array = np.stack([circles.real, circles.imag], axis=-1) @ np.linalg.inv(root)
        return self.centre + offsets

    def objective_contours(
        self, strengths: Array, rho: float, minima: Array, rises: Array
    ) -> Array:
        """Where loss + strength·penalty stands `rises` above its minimum: λ × rises × points × 2.

        Along a ray the objective is the largest of four parabolas, one for each pair of signs,
        so the contour lies at the nearest of their four roots.
        """
        minima, strengths = minima[:, None, None], strengths[:, None, None]
        levels = self.value(minima) + strengths * penalty_value(minima, rho) + rises[:, None]
        even = directions(64)[:-1] @ np.linalg.inv(np.linalg.cholesky(self.hessian))
        corners = self._axis_crossings(strengths, rho, levels) - minima
        # An axis that the contour misses gives no corner; any other ray stands in for it.
        corners = np.where(np.isfinite(corners), corners, even[0])
        rays = np.concatenate([np.broadcast_to(even, (*levels.shape[:2], *even.shape)), corners], 2)
        order = np.arctan2(rays[..., 1], rays[..., 0]).argsort(axis=2)
        rays = np.take_along_axis(rays, np.concatenate([order, order[..., :1]], 2)[..., None], 2)
        l1, l2 = strengths * rho, strengths * (1 - rho)
        curvature = self._form(rays) / 2 + l2 * np.square(rays).sum(axis=-1)
        slope = (((minima - self.centre) @ self.hessian + 2 * l2[..., None] * minima) * rays).sum(
            -1
        )
        spare = rises[:, None] + l1 * np.abs(minima).sum(axis=-1)
        roots = [
            positive_root(curvature, slope + l1 * (rays @ signs), spare - l1 * (minima @ signs))
            for signs in _SIGNS
        ]
        contours: Array = minima + np.min(roots, axis=0)[..., None] * rays
        return contours

    def _axis_crossings(self, strengths: Array, rho: float, levels: Array) -> Array:
        """Both roots along each of the four half axes, or NaN."""
        halves = np.tile(directions(4)[:-1].round(), (2, 1))
        a = self._form(halves) / 2 + strengths * (1 - rho)
        b = strengths * rho - halves @ self.hessian @ self.centre
        with np.errstate(invalid="ignore"):
            root = np.sqrt(b**2 + 4 * a * (levels - self.value(np.zeros(2))))
        reach = (np.repeat([1, -1], 4) * root - b) / (2 * a)
        crossings: Array = np.where(reach >= 0, reach, np.nan)[..., None] * halves
        return crossings

    def _form(self, offsets: Array) -> Array:
        form: Array = (offsets @ self.hessian * offsets).sum(axis=-1)
        return form
