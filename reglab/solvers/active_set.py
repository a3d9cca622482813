"""The primal active-set method for a quadratic bowl plus λ·Σ(l1·|θ| + l2·θ²/2).

With the non-zero columns and their signs known, the optimum is one linear solve. The method
searches for those signs, and lowers the objective at every move, so it cannot go round in circles.
"""

from collections.abc import Callable

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.solvers.errors import SolverError
from reglab.solvers.linalg import EPS
from reglab.solvers.quadratic import Face, Quadratic

# A column enters only if the pull on it beats its threshold by more than this share.
_MARGIN = 1e-11


class ActiveSet:
    def __init__(self, bowl: Quadratic, l1: Array, l2: Array, start: Array | None = None) -> None:
        self.bowl, self.l1, self.l2 = bowl, l1, l2
        self.theta = np.zeros(len(l1)) if start is None else start.copy()
        self.signed = l1 > 0
        self.signs = np.where(self.signed, np.sign(self.theta), 1.0)
        self.has_ridge = bool(l2.any())
        self.noise = 2 * EPS * bowl.norms * np.linalg.norm(bowl.b)
        self.face: Face | None = None

    def path(self, lams: Array, progress: Callable[[float], None] | None = None) -> Array:
        """The optimum at each λ, from the largest down."""
        thetas = np.zeros((len(lams), len(self.l1)))
        thresholds = self.l1 * (1 + _MARGIN)
        # Without a ridge term, one factorization serves every λ until the signs change.
        reach = 1 if self.has_ridge else max(2, min(24, 6000 // len(self.l1)))
        done = 0
        tried: set[bytes] = set()
        while done < len(lams):
            ahead = lams[done : done + reach, None]
            active = self.signs.nonzero()[0]
            signs = self.signs[active]
            targets, pulls = self._minimize(active, signs, ahead)
            excess = np.abs(pulls) - (ahead * thresholds + self.noise)
            excess[:, active] = -(targets * signs) * self.signed[active]
            failing = (excess > 0).any(axis=1)
            solved = int(failing.argmax()) if failing.any() else len(ahead)
            if solved:
                thetas[done : done + solved, active] = targets[:solved]
                self.theta[active] = targets[solved - 1]
                done += solved
                tried.clear()
                if progress:
                    progress(done / len(lams))
                if solved == len(ahead):
                    continue
            crossing = excess[solved, active] > 0
            if crossing.any():
                self._drop(active, targets[solved], crossing.nonzero()[0], lams[done])
                continue
            self.theta[active] = targets[solved]
            if (key := self.signs.tobytes()) in tried:
                # Exact arithmetic never comes back to a face, so the excess is rounding.
                self._tolerate(excess[solved])
            tried.add(key)
            self._add(excess[solved], pulls[solved], len(active))
            if len(tried) > 1000 + 20 * len(self.l1):
                raise SolverError(f"the active-set method did not finish at λ = {lams[done]:g}")
        return thetas

    def _minimize(self, active: Indices, signs: Array, lams: Array) -> tuple[Array, Array]:
        if len(active) == 0:
            return np.empty((len(lams), 0)), np.tile(self.bowl.pull_at_zero, (len(lams), 1))
        self.face = self.bowl.face(active, lams[0] * self.l2[active])
        return self.face.minimize(lams * (self.l1[active] * signs))

    def _add(self, excess: Array, pulls: Array, size: int) -> None:
        """Let the worst violators in. Several at once saves solves, unless they look alike."""
        entering = (excess > 0).nonzero()[0]
        room = 4 + size // 2
        if not self.has_ridge:
            room = (
                1
                if self.bowl.ill_conditioned
                else max(1, min(room, (len(self.bowl.A) - size) // 2))
            )
        if len(entering) > room:
            entering = entering[np.argsort(excess[entering])[-room:]]
        self.signs[entering] = np.sign(pulls[entering])

    def _drop(self, active: Indices, target: Array, crossing: Indices, lam: float) -> None:
        """Move towards a target that has some wrong signs, and drop what reaches zero."""
        theta = self.theta[active]
        shares = theta[crossing] / (theta[crossing] - target[crossing])
        share = shares.min()
        leaving = crossing[shares <= share]
        moved = theta + share * (target - theta)
        moved[leaving] = 0.0
        if len(crossing) > len(leaving) + 1:
            target[crossing] = 0.0
            if self._value(active, target, lam) < self._value(active, moved, lam):
                moved, leaving = target, crossing
        self.theta[active] = moved
        self.signs[active[leaving]] = 0.0

    def _value(self, active: Indices, theta: Array, lam: float) -> float:
        penalty = self.l1[active] @ np.abs(theta) + self.l2[active] @ np.square(theta) / 2
        return self.bowl.value(active, theta) + lam * float(penalty)

    def _tolerate(self, excess: Array) -> None:
        scale = self.bowl.norms * (np.linalg.norm(self.bowl.b) + self.bowl.norms @ abs(self.theta))
        if (excess > 1e-12 * scale).any():
            raise SolverError("the active-set method stalled short of the optimum")
        self.noise += 2 * np.maximum(excess, 0)
        excess[:] = 0.0
