"""The data, the fits behind a cross-validation, and what choosing λ on a test set does."""

from dataclasses import dataclass, replace

import numpy as np

from reglab.data.curves import CURVES, REACH, Sample, powers, unseen_points
from reglab.evaluation.cross_validation import CrossValidation, from_errors
from reglab.evaluation.folds import splits
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array, Indices
from reglab.model.losses import LOSSES
from reglab.solvers import Path, path

TEST_SETS = 400
_error = LOSSES["squared"].error
_QUADRATURE = np.polynomial.legendre.leggauss(100)


def scattered(values: Values) -> Values:
    """The same settings, with each training point drawn just as the test points are.

    Cross-validation assumes that. With evenly spaced points, it would measure a fit beyond the
    ends of its data, where no test point lies.
    """
    x, noise = unseen_points(REACH, values.noise, values.seed + 10_000)  # past every other seed
    places = np.column_stack([x, CURVES[values.curve](x) + noise])[: values.points].round(4)
    moved = dict(enumerate(map(tuple, places.tolist()))) | dict(values.moved)
    return replace(values, items=values.items | {"moved": tuple(moved.items())})


@dataclass(frozen=True)
class Rounds:
    """For each fold, its own rows and the fits to all the other rows."""

    held_out: list[Indices]
    fits: list[Path]
    cv: CrossValidation


def fit_each_fold(X: Array, y: Array, folds: int, seed: int, lams: Array) -> Rounds:
    held_out, fits, errors = [], [], []
    for train, rows in splits(folds, y, False, seed):
        # As in cross_validate, λ/m is held fixed.
        fits.append(path(X[train], y[train], "ridge", lams * len(train) / len(y)))
        errors.append(_error(fits[-1].scores(X[rows]), y[rows]))
        held_out.append(rows)
    return Rounds(held_out, fits, from_errors(lams, np.array(errors)))


@dataclass(frozen=True)
class Trials:
    """One path of fits, scored on many independent test sets."""

    measured: Array  # a row for each test set, a column for each λ
    true: Array  # at each λ, the error expected on a new point

    @property
    def chosen(self) -> Indices:
        """For each test set, the λ that it scores best."""
        return np.asarray(self.measured.argmin(axis=1))


def score_on_test_sets(fits: Path, data: Sample, noise: float, size: int, seed: int) -> Trials:
    degree = fits.coefs.shape[1]
    rng = np.random.default_rng(seed).spawn(3)[2]
    x = rng.uniform(-REACH, REACH, TEST_SETS * size)
    y = data.truth(x) + noise * rng.standard_normal(len(x))
    squares = (fits.scores(powers(x, degree)) - y) ** 2
    nodes, weights = _QUADRATURE
    misses = fits.scores(powers(REACH * nodes, degree)) - data.truth(REACH * nodes)
    measured = squares.reshape(-1, TEST_SETS, size).mean(axis=-1).T
    return Trials(measured, misses**2 @ weights / 2 + noise**2)
