"""The logistic loss's Hessian at one point, and the Newton steps that it gives."""

import numpy as np
from scipy.linalg import lapack

from reglab.model.arrays import Array, Indices
from reglab.solvers.active_set import ActiveSet
from reglab.solvers.face_choice import LARGE_FACE, Faces
from reglab.solvers.faces import Face
from reglab.solvers.linalg import triangle, weighted_gram
from reglab.solvers.qr_face import QRFace
from reglab.solvers.quadratic import Quadratic

# Newton's method mends its own errors, so it can use factors that keep only a few digits.
STEERING_CONDITION = 1e10
_DAMPING = 1e-13
# Factorizing a large face costs many steps, so its factors serve for any λ within this ratio.
_DRIFT = 1.2
_STALE = 10.0  # A Hessian whose rows have changed in weight by this much is past rescaling.


class Curvature:
    def __init__(self, columns: Array, weights: Array, l1: Array, l2: Array, careful: bool) -> None:
        self.l1, self.sparse = l1, bool(l1[-1])
        self.everything = np.arange(len(l1))
        self.faces = Faces(hessian_bowl(columns, weights, careful), l2)
        self.weight = float(weights.sum())
        self.give = 1.0  # The Hessian in use is the bowl's, divided by this.

    def rescale(self, weight: float) -> None:
        """Follow the rows' total weight. The Hessian shrinks faster than it changes shape."""
        near = self.weight / _STALE < weight < self.weight * _STALE
        self.give = self.weight / weight if near else 1.0

    def step(self, lam: float, theta: Array, slope: Array, gap: Array) -> Array:
        """The minimum of the penalty plus the bowl that has this slope at θ."""
        moved = self.glide(lam, theta, gap)
        if moved is not None:
            return moved
        bowl = self.faces.bowl
        bowl.aim(bowl.A @ theta, slope * self.give)
        return ActiveSet(self.faces, self.l1, theta).path(np.array([lam * self.give])).ravel()

    def glide(self, lam: float, theta: Array, gap: Array) -> Array | None:
        """A step by one linear solve, or None if the signs need a search."""
        if not self.sparse:
            return theta - self.give * self._face(lam * self.give, self.everything).solve(gap)
        # Terms in the model keep their signs, and those with a gap enter against it.
        active = np.logical_or(theta, gap).nonzero()[0]
        start, pulls = theta[active], gap[active]
        entering = len(active) - np.count_nonzero(start)
        if len(active) == 0 or entering > 4 + self.faces.has_ridge * len(active) // 5:
            return None
        face = self._face(lam * self.give, active)
        if entering and isinstance(face, QRFace):
            return None  # A newcomer may depend on the others, and its move be only rounding.
        end = start - self.give * face.solve(pulls)
        crossed = (end * (np.where(start, start, -pulls) if entering else start) < 0).nonzero()[0]
        if len(crossed) and self.l1[active[crossed[-1]]]:  # Free terms come first, and may cross.
            crossed = crossed[self.l1[active[crossed]] > 0]
            if start[crossed].any():
                return None
            del face  # The next one needs its memory.
            gap = gap.copy()  # Only newcomers went the wrong way, so they stay out.
            gap[active[crossed]] = 0.0
            return self.glide(lam, theta, gap)
        moved = np.zeros(len(theta))
        moved[active] = end
        return moved

    def _face(self, lam: float, active: Indices) -> Face:
        return self.faces.at(lam, active, _DRIFT if len(active) > LARGE_FACE else 1.0)


def hessian_bowl(columns: Array, weights: Array, careful: bool) -> Quadratic:
    """A bowl of Hessian Σ weight·xxᵀ. `careful` keeps even its flattest directions, by QR."""
    weights = weights + 1e-100
    terms, rows = columns.shape
    if rows <= (terms if careful else max(2 * terms, 256)):
        return Quadratic((columns * np.sqrt(weights)).T, condition=STEERING_CONDITION)
    if not careful:
        gram = weighted_gram(columns, weights)
        gram.ravel()[:: terms + 1] *= 1 + _DAMPING
        factor, failed = lapack.dpotrf(gram.T)
        if not failed:
            return Quadratic(factor, gram, STEERING_CONDITION)
    return Quadratic(triangle((columns * np.sqrt(weights)).T))
