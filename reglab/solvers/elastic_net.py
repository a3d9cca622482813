"""The lasso and the elastic net with the squared loss.

The active-set method solves any of them. But with few columns, its time goes on Python's steps and
not on arithmetic. So a small elastic net first tries every λ in one batch: solve with the present
signs, drop all that cross zero, add all that violate their threshold, and repeat. A ridge term
makes that settle in a few rounds, but not always. The λ that do not are left to the active set.

Hintermüller, Ito and Kunisch (2002), "The primal-dual active set strategy as a semismooth Newton
method".
"""

from bisect import bisect_left

import numpy as np

from reglab.model.arrays import Array, Mask
from reglab.model.penalties import l1_optimality_gap
from reglab.model.progress import Progress
from reglab.solvers.active_set import ActiveSet
from reglab.solvers.design import Design
from reglab.solvers.errors import SolverError
from reglab.solvers.linalg import EPS, cholesky, compress
from reglab.solvers.quadratic import Quadratic

_BATCH_COLUMNS = 40  # With more, a full-size solve at every λ costs more than Python's steps.
_BATCH_ENTRIES = 2**20  # 8 MB of Hessians.
_BATCH_ROUNDS = 12  # Signs that have not settled by then are cycling.


def least_squares(design: Design, y: Array) -> Quadratic:
    A, B = compress(design.penalized, y[:, None])
    return Quadratic(A, design.l2).set_target(B[:, 0])


def elastic_net_path(design: Design, y: Array, lams: Array, progress: Progress) -> Array:
    """The penalized coefficients at each of the falling `lams`."""
    quadratic, width = least_squares(design, y), len(design.l1)
    thetas, solved = np.zeros((len(lams), width)), np.zeros(len(lams), dtype=np.bool_)
    small = width <= _BATCH_COLUMNS and 1 < len(lams) <= _BATCH_ENTRIES / width**2
    if small and quadratic.has_ridge:
        thetas, solved = _batch(ActiveSet(quadratic, design.l1), lams)
    if not solved.all():
        start = thetas[solved.argmin() - 1] if solved[0] else None
        thetas[~solved] = ActiveSet(quadratic, design.l1, start).path(lams[~solved], progress)
    _check(quadratic, design.l1, lams, thetas, float(np.linalg.norm(y)))
    return thetas


def _batch(method: ActiveSet, lams: Array) -> tuple[Array, Mask]:
    """A row for each λ, and which rows are the optimum."""
    quadratic, l1, l2 = method.quadratic, method.l1, method.quadratic.l2
    gram, at_zero = quadratic.A.T @ quadratic.A, quadratic.correlations_at_zero
    thetas, solved = np.zeros((len(lams), len(l1))), np.zeros(len(lams), dtype=np.bool_)

    def ill_conditioned(lam: float) -> bool:
        return cholesky(gram + np.diag(lam * l2)) is None

    rows = np.arange(bisect_left(lams, True, key=ill_conditioned))
    signs = np.sign(at_zero) * (method.violations(at_zero, lams[rows, None]) > 0)
    for _ in range(_BATCH_ROUNDS):
        lam, active = lams[rows, None], np.abs(signs)
        # An inactive column keeps only a 1 on the diagonal, and so comes out as zero.
        hessians = gram * (active[:, :, None] * active[:, None, :])
        np.einsum("kjj->kj", hessians)[:] += np.where(active, lam * l2, 1.0)
        minima = np.linalg.solve(hessians, (active * at_zero - lam * l1 * signs)[..., None])[..., 0]
        correlations = at_zero - minima @ gram
        entering = np.sign(correlations) * (method.violations(correlations, lam) > 0)
        new_signs = np.where(active, signs * (minima * signs > 0), entering)
        changed = (new_signs != signs).any(axis=1)
        thetas[rows], solved[rows] = np.where(active, minima, 0.0), ~changed
        rows, signs = rows[changed], new_signs[changed]
        if len(rows) == 0:
            break
    return thetas, solved


def _check(quadratic: Quadratic, l1: Array, lams: Array, thetas: Array, y_norm: float) -> None:
    """The optimality conditions afresh. The method has just checked the columns it never used."""
    used, norms, lam = thetas.any(axis=0), quadratic.norms, lams[:, None]
    A, theta = quadratic.A[:, used], thetas[:, used]
    gradients = (theta @ A.T - quadratic.b) @ A + lam * quadratic.l2[used] * theta
    gaps = np.abs(l1_optimality_gap(theta, gradients, lam * l1[used])).max(axis=1, initial=0)
    rounding = 16 * EPS * norms.max() * (np.abs(thetas) @ norms + y_norm)
    wrong = ~(gaps <= 1e-9 * np.abs(quadratic.correlations_at_zero).max() + rounding)
    if wrong.any():
        raise SolverError(f"the active-set method lost accuracy at λ = {lams[wrong][0]:g}")
