"""Logistic ridge at many λ at once. Here every table is large enough for it."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from reglab import path
from reglab.model.conversions import to_sklearn
from reglab.solvers import abreast, default_lams, newton
from reglab.solvers.guesses import interpolate
from tests.support.optimality import kkt_violations
from tests.support.problems import awkward, correlated, noisy_moons

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def left_over(monkeypatch):
    """The λ that had to be solved one at a time."""
    lams, solve = [], newton.Newton.solve
    monkeypatch.setattr(abreast, "SMALLEST_TABLE", 0)
    monkeypatch.setattr(
        newton.Newton, "solve", lambda self, lam, *rest: lams.append(lam) or solve(self, lam, *rest)
    )
    return lams


def worst_violation(X, y, lams, **settings):
    fits = path(X, y, "ridge", lams, loss="logistic", **settings)
    return kkt_violations(X, y, fits, 0.0, *settings.values(), loss="logistic").max()


@pytest.mark.parametrize("shape", [(3000, 30), (200, 180), (60, 400)])
def test_an_ordinary_path_is_solved_whole_and_matches_scikit_learn(left_over, shape):
    X, y = correlated(*shape, loss="logistic")
    fits = path(X, y, "ridge", loss="logistic", standardize=False)
    assert left_over == []
    for k in (0, 31, 50, 98):
        arguments = to_sklearn("ridge", fits.lams[k], 0.5, len(y), "logistic")[1]
        model = LogisticRegression(**arguments | {"solver": "newton-cholesky", "tol": 1e-12})
        assert fits.coefs[k] == pytest.approx(model.fit(X, y).coef_[0], abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_paths_of_any_length_are_optimal_on_awkward_data(seed):
    X, y, settings = awkward(seed, "logistic")
    lams = default_lams(X, y, loss="logistic", **settings)
    for chosen in (lams, lams[:47], lams[::10], lams[[seed * 2]]):
        assert worst_violation(X, y, chosen, **settings) <= 1e-9


@pytest.mark.parametrize("seed", range(5))
def test_free_columns_do_not_add_their_slopes_to_the_others(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(1000, 100)) + random.normal(size=(1000, 4)) @ random.normal(
        size=(4, 100)
    )
    y = X[:, -10:].sum(axis=1) / 5 > random.logistic(size=1000)
    settings = {"standardize": True, "penalty_weights": 1.0 * (np.arange(100) >= 30)}
    assert worst_violation(X, y, None, **settings) <= 1e-9


@pytest.mark.parametrize(
    "lams",
    [
        np.linspace(1e-3, 1e4, 60),
        np.outer(np.geomspace(1e4, 1e-2, 25), [1, 1 + 1e-15, 1 + 1e-7]).ravel(),
        np.geomspace(1e100, 1e-8, 50),
    ],
    ids=["linear", "nearly repeated", "vast"],
)
def test_uneven_lambdas_are_optimal(lams):
    assert worst_violation(*correlated(150, 40, loss="logistic"), lams) <= 1e-9


def test_the_hard_end_of_a_path_is_left_over_and_still_optimal(left_over):
    assert worst_violation(*noisy_moons(200, 10), np.geomspace(1e3, 1e-9, 100)) <= 1e-9
    assert 0 < len(left_over) < 100


def test_rows_past_one_batch_give_the_same_path(monkeypatch):
    X, y = correlated(500, 20, loss="logistic")
    whole = path(X, y, "ridge", loss="logistic").coefs
    monkeypatch.setattr(abreast, "_BATCH_ENTRIES", 400)
    assert path(X, y, "ridge", loss="logistic").coefs == pytest.approx(whole, abs=1e-7)


def test_interpolation_follows_a_smooth_path():
    lams = np.geomspace(1e3, 1e-3, 100)[:, None]
    curve = 1 / (lams + np.array([0.1, 1, 10]))
    guesses = interpolate(lams[::3, 0], curve[::3], lams[20:80, 0])
    assert guesses == pytest.approx(curve[20:80], rel=1e-5)
