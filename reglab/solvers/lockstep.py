"""A small elastic net at every λ at once.

With few columns, the time goes on Python's steps and not on arithmetic. So every λ makes the
active-set method's bold move together: solve on the present signs, drop what has crossed zero, and
let in what is pulled too hard. The ridge term makes that settle in a few rounds. It is not sure
to, so a λ that does not is left for the method itself.
"""

from bisect import bisect_left

import numpy as np

from reglab.model.arrays import Array, Mask
from reglab.solvers.active_set import ActiveSet
from reglab.solvers.linalg import cholesky

_MOST_COLUMNS = 40
_MOST_ENTRIES = 2**20
_FEWEST_LAMS = 4
_ROUNDS = 12


def settle(method: ActiveSet, lams: Array) -> tuple[Array, Mask]:
    """A row for each of the falling `lams`, and which rows are the optimum."""
    gram, at_zero, width = method.bowl.gram, method.bowl.pull_at_zero, len(method.l1)
    thetas, settled = np.zeros((len(lams), width)), np.zeros(len(lams), dtype=np.bool_)
    small = width <= _MOST_COLUMNS and _FEWEST_LAMS <= len(lams) <= _MOST_ENTRIES / width**2
    if gram is None or not (small and method.has_ridge):
        return thetas, settled

    def too_faint(lam: float) -> bool:
        return cholesky(gram + np.diag(lam * method.l2)) is None

    rows = np.arange(bisect_left(lams, True, key=too_faint) if too_faint(lams[-1]) else len(lams))
    signs = _first_signs(method, gram, lams[rows, None])
    for _ in range(_ROUNDS):
        column, active = lams[rows, None], np.abs(signs)
        # A column outside the model keeps only a 1 on the diagonal, and so comes out as zero.
        hessians = gram * (active[:, :, None] * active[:, None, :])
        np.einsum("kjj->kj", hessians)[:] += np.where(active, column * method.l2, 1.0)
        targets = active * at_zero - column * method.l1 * signs
        minima = np.linalg.solve(hessians, targets[..., None])[..., 0]
        pulls = at_zero - minima @ gram
        entering = np.sign(pulls) * (method.excess(pulls, column) > 0)
        moved = np.where(active, signs * (minima * signs > 0), entering)
        changed = (moved != signs).any(axis=1)
        thetas[rows], settled[rows] = np.where(active, minima, 0.0), ~changed
        rows, signs = rows[changed], moved[changed]
        if len(rows) == 0:
            break
    return thetas, settled


def _first_signs(method: ActiveSet, gram: Array, lams: Array) -> Array:
    """Those of a ridge fit that shrinks about as hard, after one coordinate step on each column."""
    curvatures, axes = np.linalg.eigh(gram)
    at_zero, length = method.bowl.pull_at_zero, np.linalg.norm(method.bowl.b) or 1.0
    ridge = method.l2.mean() + 2 * method.l1.mean() * curvatures[-1] ** 0.5 / length
    thetas = (at_zero @ axes / (np.abs(curvatures) + lams * ridge)) @ axes.T
    pulls = at_zero - thetas @ gram + thetas * gram.diagonal()
    signs: Array = np.sign(pulls) * (method.excess(pulls, lams) > 0)
    return signs
