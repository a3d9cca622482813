"""The methods that save memory on large tables. Here a small table counts as large."""

import threading
import tracemalloc

import numpy as np
import pytest

from reglab import NoFiniteSolution, fit, path
from reglab.solvers import face_choice, faces, lam_max, linalg, quadratic
from reglab.solvers.eigen import eigh_in_place
from tests.support.optimality import LOSS_NAMES, PENALIZED, RHO, kkt_violations
from tests.support.problems import awkward, correlated, polynomial

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def all_large(monkeypatch):
    monkeypatch.setattr(face_choice, "LARGE_FACE", 3)
    for module in (faces, linalg, quadratic):
        monkeypatch.setattr(module, "LARGE", 3)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_paths_are_optimal_on_awkward_data(all_large, penalty, loss, seed):
    X, y, settings = awkward(seed, loss)
    lams = lam_max(X, y, "lasso", loss=loss, **settings) * np.geomspace(1, 1e-7, 15)
    fits = path(X, y, penalty, lams, loss=loss, **settings)
    assert kkt_violations(X, y, fits, RHO[penalty], *settings.values(), loss).max() <= 1e-9


@pytest.mark.parametrize("shape", [(90, 60), (60, 60), (60, 90)])
@pytest.mark.parametrize("rank", [1, 25, 60])
def test_axes_are_those_that_a_matrix_was_built_from(all_large, shape, rank):
    random = np.random.default_rng(rank)
    left, right = (np.linalg.qr(random.normal(size=(size, rank)))[0] for size in shape)
    true = np.geomspace(1, 1e-12, rank)
    A = left * true @ right.T
    U, s, Vt = linalg.principal_axes(A, np.ones(shape[1]), 60)
    assert s == pytest.approx(true, rel=1e-10, abs=1e-15)
    assert np.abs(U * s @ Vt - A).max() < 1e-11
    assert np.abs([U.T @ U, Vt @ Vt.T] - np.eye(rank)).max() < 1e-10


@pytest.mark.parametrize("rows", [20, 60, 200])
def test_no_penalty_gives_the_least_norm_among_dependent_columns(all_large, rows):
    X, y = correlated(rows, 30)
    X = np.hstack([X, X[:, :10] - X[:, 10:20], X[:, :5]])
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    least = np.linalg.lstsq(Z, y - y.mean(), rcond=1e-10)[0]
    assert fit(X, y, "none").standardized_coef == pytest.approx(least, abs=1e-9)


def test_an_ill_conditioned_fit_matches_numpys(all_large):
    X, y = polynomial(100, 18)
    expected = np.polynomial.Chebyshev.fit(X[:, 0], y, 18)(X[:, 0])
    assert fit(X, y, "none").predict(X) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", ["ridge", "elastic_net"])
def test_a_large_square_table_needs_under_six_copies_of_itself(all_large, penalty, loss):
    X, y = correlated(405, 400, loss=loss)
    lams = np.geomspace(1000, 0.1, 6)
    tracemalloc.start()
    try:
        fits = path(X, y, penalty, lams, loss=loss)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 6 * X.nbytes
    assert kkt_violations(X, y, fits, RHO[penalty], loss=loss).max() <= 1e-9


def test_other_threads_run_while_eigenvectors_are_found():
    X, _ = correlated(900, 800)
    gram = X.T @ X
    first = gram[0, 1]
    worker = threading.Thread(target=eigh_in_place, args=(gram,))
    seen = set()
    worker.start()
    while worker.is_alive():
        seen.add(gram[0, 1])
    assert seen - {first, gram[0, 1]}, "the matrix was never seen halfway"


def test_no_penalty_on_a_large_separable_table_needs_few_copies_of_it(all_large):
    X, y = correlated(1100, 900, loss="logistic")
    tracemalloc.start()
    try:
        with pytest.raises(NoFiniteSolution):
            fit(X, y, "none", loss="logistic")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5.3 * X.nbytes
