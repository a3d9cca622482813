"""The active-set method for a quadratic plus λ·Σ l1·|θ|.

With the non-zero (active) columns and their signs known, the optimum is one linear solve. So:

1. Solve with the present signs.
2. If a coefficient changes sign, go only as far as its zero, and drop that column.
3. Otherwise add the columns whose correlation with the residual exceeds λ·l1. With none, stop.

Each round lowers the objective, so the method cannot cycle. Each λ starts from the last.

Osborne, Presnell and Turlach (2000), "A new approach to variable selection in least squares
problems".
"""

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.model.progress import Progress
from reglab.solvers.errors import SolverError
from reglab.solvers.linalg import EPS
from reglab.solvers.quadratic import QRSystem, Quadratic

_MARGIN = 1e-11  # A tie stays out: a column must beat its threshold by more than this share.
_LOOK_AHEAD = 8  # The lasso's factors do not depend on λ, so this many cost little more than one.


class ActiveSet:
    def __init__(self, quadratic: Quadratic, l1: Array, start: Array | None = None) -> None:
        self.quadratic, self.l1, self.thresholds = quadratic, l1, l1 * (1 + _MARGIN)
        self.theta = np.zeros(len(l1)) if start is None else start.copy()
        self.signs = np.where(l1 > 0, np.sign(self.theta), 1.0)  # Free terms are always active.
        self.noise = quadratic.norms * (2 * EPS * (quadratic.b @ quadratic.b) ** 0.5)
        self.visited: set[bytes] = set()

    def path(self, lams: Array, progress: Progress = None) -> Array:
        """The optimum at each λ, from the largest down."""
        width, count = len(self.l1), 1 if self.quadratic.has_ridge else _LOOK_AHEAD
        thetas, done, first_round = np.zeros((len(lams), width)), 0, False
        while done < len(lams):
            active, ahead = self.signs.nonzero()[0], lams[done : done + count, None]
            slopes = (self.l1 * self.signs)[active]
            minima, correlations = self.quadratic.minimize(ahead.item(0), active, ahead * slopes)
            violations = self.violations(correlations, ahead)
            violations[:, active] = -(minima * slopes)
            failing = violations > 0
            solved = int(failing.argmax()) // width if np.count_nonzero(failing) else len(ahead)
            if solved:
                thetas[done : done + solved, active] = minima[:solved]
                done, first_round = done + solved, True
                self.theta = thetas[done - 1].copy()
                self.visited.clear()
                if progress:
                    progress(done / len(lams))
            if solved < len(ahead):
                found = minima[solved], correlations[solved], violations[solved]
                self._change_signs(active, *found, first_round)
                first_round = False
        return thetas

    def violations(self, correlations: Array, lams: Array) -> Array:
        """By how much each correlation is too strong for its column to stay at zero."""
        violations: Array = np.abs(correlations) - (lams * self.thresholds + self.noise)
        return violations

    @property
    def _nearly_dependent(self) -> bool:
        """Whether the active columns are, so that their minimum may be far off."""
        return isinstance(self.quadratic.system, QRSystem)

    def _change_signs(
        self,
        active: Indices,
        minimum: Array,
        correlations: Array,
        violations: Array,
        first_round: bool,
    ) -> None:
        crossing = (violations[active] > 0).nonzero()[0]
        if len(crossing) == 0:
            self.theta[active] = minimum
            self._guard_against_cycling(violations)
        elif first_round and not self._nearly_dependent:
            # Once for each λ, drop and add everything at once. That is usually right.
            self.theta[active] = minimum
            violations[active] = self.theta[active[crossing]] = self.signs[active[crossing]] = 0.0
        else:
            self._drop(active, minimum, crossing)
            return
        self._add(violations, correlations)

    def _add(self, violations: Array, correlations: Array) -> None:
        """Let the worst violators in. Several at once saves solves, unless they look alike."""
        entering, size = (violations > 0).nonzero()[0], int(np.count_nonzero(self.signs))
        room = 4 + size // 2
        if not self.quadratic.has_ridge:  # The lasso cannot hold more columns than rows.
            spare_rows = len(self.quadratic.A) - 1 - size
            room = max(1, min(size // 32 if self._nearly_dependent else room, spare_rows))
        if len(entering) > room:
            entering = entering[violations[entering].argsort()[-room:]]
        self.signs[entering] = np.sign(correlations[entering])

    def _drop(self, active: Indices, minimum: Array, crossing: Indices) -> None:
        """Move towards a minimum that has some wrong signs, and drop what reaches zero first."""
        theta = self.theta[active]
        shares = theta[crossing] / (theta[crossing] - minimum[crossing])
        share = shares[shares.argmin()]
        leaving = active[crossing[shares <= share]]
        self.theta[active] = theta + share * (minimum - theta)
        self.theta[leaving] = self.signs[leaving] = 0.0

    def _guard_against_cycling(self, violations: Array) -> None:
        """Exact arithmetic never returns to the same signs. If this does, rounding is the cause."""
        norms, key = self.quadratic.norms, self.signs.astype(np.int8).tobytes()
        if len(self.visited) > 1000 + 20 * len(self.l1):
            raise SolverError("the active-set method did not finish")
        if key in self.visited:
            scale = norms * (np.linalg.norm(self.quadratic.b) + norms @ np.abs(self.theta))
            if (violations > 1e-12 * scale).any():
                raise SolverError("the active-set method stalled short of the optimum")
            self.noise += 2 * np.maximum(violations, 0)
            violations[:] = 0.0
        self.visited.add(key)
