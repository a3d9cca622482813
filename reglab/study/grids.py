"""The λ and the mix at which a table is tuned."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from reglab.data.splits import Split
from reglab.evaluation.cross_validation import CrossValidation, extend_grid
from reglab.model.arrays import Array
from reglab.model.progress import Progress, part_of
from reglab.solvers import default_lams

_POSITIONS = 80


def unit_free(data: Split, penalty: str, mix: float) -> tuple[float, float]:
    """The mix ρ that means `mix` for the standardized target, and the factor between their λ.

    The L1 term grows with the target's unit and the L2 term with its square, so one ρ is nearly
    ridge for a price in dollars and nearly the lasso for the same price in millions.
    """
    if penalty != "elastic_net" or data.loss != "squared":
        return mix, 1.0
    l1 = mix * float(data.y_train.std())
    return l1 / (l1 + (1 - mix)), l1 + (1 - mix)


def unit_free_lams(data: Split, penalty: str, mix: float, count: int = 100) -> Array:
    """The default grid, for the ρ that `unit_free` gives."""
    rho, factor = unit_free(data, penalty, mix)
    y = data.y_train if (rho, factor) == (mix, 1.0) else data.y_train / data.y_train.std()
    return factor * default_lams(data.X_train, y, penalty, mix, loss=data.loss, count=count)


def tuning_grid(
    data: Split, penalty: str, mix: float, pins: Sequence[float] = (), progress: Progress = None
) -> Array:
    """A slider's λ for the ρ that `unit_free` gives."""
    ends = unit_free_lams(data, penalty, mix, count=2)
    return _slider_grid(data, [penalty], unit_free(data, penalty, mix)[0], ends, pins, progress)


def grid_for_table(
    data: Split,
    penalties: Sequence[str],
    mix: float,
    pins: Sequence[float] = (),
    progress: Progress = None,
) -> Array:
    """A slider's λ, over the whole range in which any of these penalties moves the coefficients."""
    X, y = data.X_train, data.y_train
    ends = [default_lams(X, y, penalty, mix, loss=data.loss, count=2) for penalty in penalties]
    return _slider_grid(data, penalties, mix, np.array(ends), pins, progress)


def _slider_grid(
    data: Split,
    penalties: Sequence[str],
    rho: float,
    ends: Array,
    pins: Sequence[float],
    progress: Progress,
) -> Array:
    """Rising. It goes on to smaller λ while cross-validation finds the smallest clearly best."""

    def validate(penalty: str, lams: Array, progress: Progress) -> CrossValidation:
        # Three digits, so that a link names a λ exactly.
        rounded = [float(f"{lam:.3g}") for lam in lams]
        result: CrossValidation = data.cross_validate(penalty, rho, rounded, progress)
        return result

    # Rounding must not bring the top below the λ at which the last feature leaves.
    lams = np.geomspace(ends.min(), 1.01 * ends.max(), _POSITIONS)
    for index, penalty in enumerate(penalties):
        report = part_of(progress, index, len(penalties))
        lams = extend_grid(lams, partial(validate, penalty), report).lams
    return np.unique([*lams, *pins])
