"""One penalty's path on a data set, with its cross-validation and its held-out error."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from reglab.data.splits import Split
from reglab.evaluation.cross_validation import CrossValidation
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.penalties import mix_of
from reglab.model.progress import Progress, between, part_of
from reglab.solvers import Path, path, support_changes
lazy from reglab.study.grids import grid_for_table

ERROR_NAMES = {"squared": "squared error", "logistic": "log-loss"}
# Each entry or exit takes a solve of its own, which is too slow for thousands of them.
MOST_LISTED = 300


@dataclass(frozen=True)
class Traced:
    data: Split
    path: Path
    cv: CrossValidation

    @property
    def penalty(self) -> str:
        return self.path.penalty.name

    @property
    def coefs(self) -> Array:
        return self.path.standardized_coefs

    @cached_property
    def held_out(self) -> Array | None:
        if not len(self.data.y_test):
            return None
        return LOSSES[self.data.loss].error(self.path.scores(self.data.X_test), self.data.y_test)

    @property
    def listed_lams(self) -> Array:
        """The λ over which entries and exits are found: until the model grows past MOST_LISTED."""
        lams, crowded = self.path.lams, np.count_nonzero(self.coefs, axis=1) > MOST_LISTED
        listed: Array = lams[lams > lams[crowded].max(initial=-1.0)]
        return listed

    def changes(self, progress: Progress) -> list[tuple[float, int, bool]]:
        data, fits = self.data, self.path
        X, y, lams = data.X_train, data.y_train, self.listed_lams
        if not len(lams):
            return []
        find = partial(support_changes, X, y, fits.penalty, lams, loss=data.loss, progress=progress)
        return _once(data, ("changes", fits.penalty, lams[0], lams[-1]), find)


def _once[Result](data: Split, key: object, work: Callable[[], Result]) -> Result:
    result: Result = data.solved[key] if key in data.solved else work()
    data.solved[key] = result
    return result


def trace(data: Split, penalty: str, lams: Array, mix: float, progress: Progress = None) -> Traced:
    solve = partial(
        path,
        data.X_train,
        data.y_train,
        penalty,
        lams,
        mix,
        loss=data.loss,
        progress=between(progress, 0, 0.1),
    )
    fits = _once(data, ("path", penalty, mix_of(penalty, mix), lams.tobytes()), solve)
    return Traced(data, fits, data.cross_validate(penalty, mix, lams, between(progress, 0.1, 1)))


def trace_table(data: Split, penalties: Sequence[str], values: Values) -> list[Traced]:
    """A visitor's table. Finding its grid is most of the work, since that cross-validates."""
    finding, rest = between(values.progress, 0, 0.9), between(values.progress, 0.9, 1)
    lams = grid_for_table(data, penalties, values.mix, values.pins, finding)
    return [
        trace(data, penalty, lams, values.mix, part_of(rest, index, len(penalties)))
        for index, penalty in enumerate(penalties)
    ]
