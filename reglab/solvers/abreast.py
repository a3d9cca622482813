"""Logistic ridge on a large table, at many λ abreast.

One pass over the table then serves them all, and no Hessian is factorized. The path is smooth, so
a few λ are solved first, and the others start from a curve through those. The exact gradient says
when to stop. Where the steps are slow to get there, the rest of the path is left to `Newton`.
"""

import numpy as np

from reglab.model.arrays import Array, Mask
from reglab.model.progress import Progress
from reglab.solvers.conjugate import ConjugateSteps
from reglab.solvers.guesses import interpolate
from reglab.solvers.newton import misses_at

SMALLEST_TABLE = 50_000  # entries
# Every ninth λ, every third, then all. The first round only guides, so its tolerance is wider.
_ROUNDS = ((9, 1e5), (3, 1.0), (1, 1.0))
_FEW_LAMS = 30
_BATCH_ENTRIES = 2**21
_NEWTON_STEPS = 15


@np.errstate(all="ignore")  # A λ whose steps overflow is left over like a slow one.
def leading_solutions(
    columns: Array, l2: Array, lams: Array, start: Array, tolerances: Array, progress: Progress
) -> Array:
    """The solutions at the first of the falling `lams`, and usually at all of them."""
    if columns.size < SMALLEST_TABLE:
        return np.empty((0, len(start)))
    thetas, solved = np.tile(start, (len(lams), 1)), np.zeros(len(lams), dtype=np.bool_)
    end, known, conjugate = len(lams), np.arange(0), ConjugateSteps(columns, l2)
    for stride, slack in _ROUNDS if end > _FEW_LAMS else _ROUNDS[-1:]:
        chosen = np.append(np.arange(0, end - 1, stride), end - 1)
        todo, reached = chosen[~solved[chosen]], solved.copy()
        if len(known):
            thetas[todo] = interpolate(lams[known], thetas[known], lams[todo])
        if stride > 1 or len(known) == 0:  # A last round is too short to repay new axes.
            misses = misses_at(thetas[end - 1], columns)
            conjugate.review_axes(misses * (1 - misses))
        for batch in np.array_split(todo, 1 + len(todo) * columns.shape[1] // _BATCH_ENTRIES):
            found = _solve(conjugate, lams[batch], thetas[batch], slack * tolerances[batch])
            thetas[batch], reached[batch] = found
            if progress:
                progress(0.0)  # Any λ may yet be left over, but the caller can stop here.
        known = chosen[np.logical_and.accumulate(reached[chosen])]
        if len(known) == 0:
            return thetas[:0]
        end = known[-1] + 1
        if slack == 1:
            solved = reached
    return thetas[:end]


def _solve(
    conjugate: ConjugateSteps, lams: Array, thetas: Array, tolerances: Array
) -> tuple[Array, Mask]:
    """Better `thetas`, and which of them are within their tolerances."""
    columns, l2 = conjugate.original
    solved, todo = np.zeros(len(lams), dtype=np.bool_), np.arange(len(lams))
    for _ in range(_NEWTON_STEPS):
        misses = misses_at(thetas[todo], columns)
        pulls = misses @ columns.T - lams[todo, None] * l2 * thetas[todo]
        shares = tolerances[todo] / np.abs(pulls).max(axis=1)
        solved[todo], rest = shares >= 1, shares < 1
        if not rest.any():
            break
        todo, misses = todo[rest], misses.astype(np.float32)[rest]
        weights = misses * (1 - misses)
        steps, slow = conjugate.steps(lams[todo], weights, pulls[rest], shares[rest] / 2)
        thetas[todo] += steps
        todo = todo[~np.logical_or.accumulate(slow)]
    return thetas, solved
