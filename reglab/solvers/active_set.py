"""The primal active-set method for a quadratic bowl plus λ·Σ(l1·|θ| + l2·θ²/2).

With the non-zero columns and their signs known, the optimum is one linear solve. The method
searches for those signs. At each λ its first move is a bold guess; every later move lowers the
objective, so it cannot go round in circles.
"""

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.model.progress import Progress
from reglab.solvers.errors import SolverError
from reglab.solvers.face_choice import Faces
from reglab.solvers.linalg import EPS
from reglab.solvers.qr_face import QRFace

# A column enters only if the pull on it beats its threshold by more than this share.
_MARGIN = 1e-11
_DEAR_FACE = 80


class ActiveSet:
    def __init__(self, faces: Faces, l1: Array, start: Array | None = None) -> None:
        self.faces, self.l1 = faces, l1
        self.bowl, self.l2, self.has_ridge = faces.bowl, faces.l2, faces.has_ridge
        self.theta = np.zeros(len(l1)) if start is None else start.copy()
        self.signs = np.where(l1 > 0, np.sign(self.theta), 1.0)
        self.thresholds = l1 * (1 + _MARGIN)
        self.noise = self.bowl.norms * (2 * EPS * (self.bowl.b @ self.bowl.b) ** 0.5)
        self.visited: set[bytes] = set()

    def path(self, lams: Array, progress: Progress = None) -> Array:
        """The optimum at each λ, from the largest down."""
        width = len(self.l1)
        thetas, past_pulls = np.zeros((2, len(lams), width))
        done, streak, bold = 0, 0, False
        while done < len(lams):
            active = self.signs.nonzero()[0]
            slopes = (self.l1 * self.signs)[active]
            # The same signs usually serve for several λ, so look ahead. That is nearly free for
            # a small lasso, whose factors do not depend on λ.
            dear = self.has_ridge or len(active) > _DEAR_FACE
            reach = 1 + streak // 2 + 60 // width if dear else 3 + streak + 200 // width
            ahead = lams[done : done + reach, None]
            targets, pulls = self._minimize(active, slopes, ahead)
            excess = self.excess(pulls, ahead)
            excess[:, active] = -(targets * slopes)
            failing = excess > 0
            solved = int(failing.argmax()) // width if np.count_nonzero(failing) else len(pulls)
            if solved:
                rows = slice(done, done + solved)
                thetas[rows, active], past_pulls[rows] = targets[:solved], pulls[:solved]
                done, streak, bold = done + solved, streak + solved, True
                self.theta = thetas[done - 1].copy()
                self.visited.clear()
                if progress:
                    progress(done / len(lams))
            if solved < len(pulls):
                self._move(active, targets[solved], pulls[solved], excess[solved], lams[done], bold)
                streak, bold = 0, False
            elif dear and streak < 4 and 2 <= done < len(lams):
                last = slice(done - 2, done)
                if self._anticipate(lams[done - 2 : done + 1], thetas[last], past_pulls[last]):
                    streak = 0
        return thetas

    def excess(self, pulls: Array, lams: Array) -> Array:
        """By how much each pull is too strong for its column to stay at zero."""
        excess: Array = np.abs(pulls) - (lams * self.thresholds + self.noise)
        return excess

    @property
    def _delicate(self) -> bool:
        """Whether the present columns are nearly dependent, so their minimum may be far off."""
        return isinstance(self.faces.last, QRFace)

    def _move(
        self, active: Indices, target: Array, pulls: Array, excess: Array, lam: float, bold: bool
    ) -> None:
        """Change the signs, given a minimum on this face that is not the optimum."""
        crossing = (excess[active] > 0).nonzero()[0]
        if len(crossing) == 0:
            self.theta[active] = target
            self._note_visit(excess)
        elif bold and not self._delicate:
            self.theta[active] = target
            excess[active] = self.theta[active[crossing]] = self.signs[active[crossing]] = 0.0
        else:
            self._drop(active, target, crossing, lam)
            return
        self._add(excess, pulls)

    def _anticipate(self, lams: Array, thetas: Array, pulls: Array) -> bool:
        """Change the signs as the last two solutions suggest. Each right guess saves a solve."""
        share = (lams[2] - lams[1]) / (lams[1] - lams[0])
        pull = pulls[1] + share * (pulls[1] - pulls[0])
        excess = np.where(self.signs, 0.0, self.excess(pull, lams[2]))
        leaving = (self.signs * (thetas[1] + share * (thetas[1] - thetas[0])) < 0).nonzero()[0]
        self.theta[leaving] = self.signs[leaving] = 0.0
        return self._add(excess, pull) + len(leaving) > 0

    def _minimize(self, active: Indices, slopes: Array, lams: Array) -> tuple[Array, Array]:
        """The minimum on this face at each λ, and the pulls there."""
        if len(active) == 0:
            return np.empty((len(lams), 0)), np.tile(self.bowl.pull_at_zero, (len(lams), 1))
        if not self.has_ridge or len(lams) == 1:
            return self.faces.minimize(lams.item(0), active, lams * slopes)
        minima = [self.faces.minimize(lam, active, lam * slopes) for lam in lams[:, 0].tolist()]
        targets, pulls = zip(*minima, strict=True)
        return np.array(targets), np.array(pulls)

    def _add(self, excess: Array, pulls: Array) -> int:
        """Let the worst violators in. Several at once saves solves, unless they look alike."""
        entering = (excess > 0).nonzero()[0]
        size = int(np.count_nonzero(self.signs))
        room = 4 + size // 2
        if not self.has_ridge:
            spare_rows = len(self.bowl.A) - 1 - size
            room = max(1, min(size // 32 if self._delicate else room, spare_rows))
        if len(entering) > room:
            entering = entering[excess[entering].argsort()[-room:]]
        self.signs[entering] = np.sign(pulls[entering])
        return len(entering)

    def _drop(self, active: Indices, target: Array, crossing: Indices, lam: float) -> None:
        """Move towards a target that has some wrong signs, and drop what reaches zero."""
        theta = self.theta[active]
        start = theta[crossing]
        shares = start / (start - target[crossing])
        share = shares[shares.argmin()]
        leaving = crossing[shares <= share]
        moved = theta + share * (target - theta)
        moved[leaving] = 0.0
        if len(crossing) > len(leaving) and self.has_ridge:
            target[crossing] = 0.0
            if self._value(active, target, lam) < self._value(active, moved, lam):
                moved, leaving = target, crossing
        self.theta[active] = moved
        self.signs[active[leaving]] = 0.0

    def _value(self, active: Indices, theta: Array, lam: float) -> float:
        penalty = self.l1[active] @ np.abs(theta) + self.l2[active] @ np.square(theta) / 2
        return self.bowl.value(active, theta) + lam * float(penalty)

    def _note_visit(self, excess: Array) -> None:
        """Exact arithmetic never comes back to a face. So if this does, the excess is rounding."""
        bowl, key = self.bowl, self.signs.astype(np.int8).tobytes()
        if len(self.visited) > 1000 + 20 * len(self.l1):
            raise SolverError("the active-set method did not finish")
        if key in self.visited:
            scale = bowl.norms * (np.linalg.norm(bowl.b) + bowl.norms @ np.abs(self.theta))
            if (excess > 1e-12 * scale).any():
                raise SolverError("the active-set method stalled short of the optimum")
            self.noise += 2 * np.maximum(excess, 0)
            excess[:] = 0.0
        self.visited.add(key)
