from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

from reglab import NoFiniteSolution, SolverError, fit, path
from reglab.solvers import active_set, default_lams, degrees_of_freedom, lam_max, newton
from tests.support.optimality import LOSS_NAMES, PENALIZED, RHO, kkt_violations
from tests.support.problems import awkward, correlated, noisy_moons, polynomial

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_paths_and_cold_fits_are_optimal_on_awkward_data(penalty, loss, seed):
    X, y, settings = awkward(seed, loss)
    mix = [0.5, 0.05, 0.99][seed % 3]
    rho = mix if penalty == "elastic_net" else RHO[penalty]
    lams = lam_max(X, y, "lasso", loss=loss, **settings) * np.geomspace(1, 1e-7, 15)
    for chosen in (lams, lams[[seed % 15]]):
        fits = path(X, y, penalty, chosen, mix, loss=loss, **settings)
        assert kkt_violations(X, y, fits, rho, *settings.values(), loss).max() <= 1e-9


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("low", [-1, 0])
@pytest.mark.parametrize("rows", [10, 30, 100])
@pytest.mark.parametrize("penalty", PENALIZED)
def test_degree_20_is_optimal_as_far_as_doubles_can_hold_the_answer(penalty, rows, low, seed):
    X, y = polynomial(rows, 20, seed, low)
    fits = path(X, y, penalty, np.geomspace(1e2, 1e-10, 40))
    # Rounding the exact coefficients to doubles already moves the gradient by about this much.
    rounding = np.finfo(float).eps * np.abs(fits.coefs).sum(axis=1) / y.std()
    assert (kkt_violations(X, y, fits, RHO[penalty]) <= np.maximum(1e-9, 4 * rounding)).all()


def solve_exactly(matrix, right):
    """Gauss–Jordan elimination on arrays of fractions."""
    table = np.column_stack([matrix, right])
    for k in range(len(table)):
        table[k] /= table[k, k]
        others = np.arange(len(table)) != k
        table[others] -= np.outer(table[others, k], table[k])
    return table[:, -1]


def centred_fractions(values):
    exact = np.vectorize(Fraction, otypes=[object])(values)
    return exact - exact.sum(axis=0) / len(exact)


@pytest.mark.parametrize("lam", [1e-6, 1e-10])
def test_degree_20_lasso_has_the_support_of_exact_arithmetic(lam):
    """At such λ a gradient tolerance says nothing about which coefficients are zero."""
    X, y = polynomial(25, 20, seed=1)
    coef = fit(X, y, "lasso", lam, standardize=False).coef
    A, b, on = centred_fractions(X), centred_fractions(y), coef != 0
    slopes = np.sign(coef[on]).astype(int).astype(object) * Fraction(lam) / 2
    exact = solve_exactly(A[:, on].T @ A[:, on], b @ A[:, on] - slopes)
    assert coef[on] == pytest.approx(exact.astype(float), rel=1e-5)
    assert (abs((b - A[:, on] @ exact) @ A) <= Fraction(lam) / 2).all()


@pytest.mark.parametrize("lam", [0, 1e-3, 1e3])
def test_ridge_keeps_small_columns_beside_huge_ones(lam):
    X, y = correlated(20, 6)
    X *= [1e-6, 1e14, 1, 1e-3, 1e9, 1e4]
    A, b = centred_fractions(X), centred_fractions(y)
    exact = solve_exactly(A.T @ A + np.diag([Fraction(lam)] * 6), b @ A).astype(float)
    assert fit(X, y, "ridge", lam, standardize=False).coef == pytest.approx(exact, rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rows", [60, 200])
def test_noisy_degree_6_logistic_lasso_finishes_at_tiny_lam(rows, seed):
    X, y = noisy_moons(rows, 6, seed)
    top = lam_max(X, y, "lasso", loss="logistic")
    for lams in (top * np.geomspace(1, 1e-9, 50), [top * 1e-8]):
        fits = path(X, y, "lasso", lams, loss="logistic")
        assert kkt_violations(X, y, fits, 1, loss="logistic").max() <= 1e-9


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
@pytest.mark.parametrize("shape", [(4500, 12), (40, 500), (250, 70), (300, 320), (190, 450)])
def test_default_paths_are_optimal_on_tall_and_wide_data(shape, penalty, loss):
    X, y = correlated(*shape, loss=loss)
    fits = path(X, y, penalty, loss=loss)
    assert kkt_violations(X, y, fits, RHO[penalty], loss=loss).max() <= 1e-9


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("penalty", RHO)
def test_lam_zero_on_wide_data_is_the_minimum_norm_fit(penalty, standardize):
    X, y = correlated(8, 20)
    X = X * np.arange(1, 21) + 100
    units = X.std(axis=0) if standardize else 1
    expected = np.linalg.pinv((X - X.mean(axis=0)) / units, rcond=1e-10) @ y / units
    assert fit(X, y, penalty, 0, standardize=standardize).coef == pytest.approx(expected)


@pytest.mark.parametrize("loss", LOSS_NAMES)
def test_copies_share_under_a_ridge_term_and_yield_to_the_first_under_the_lasso(loss):
    X, y = correlated(50, 4, loss=loss)
    X = np.column_stack([X, -X[:, 0], np.full(50, 0.1)])
    for penalty in ("none", "ridge", "elastic_net"):
        coefs = path(X, y, penalty, loss=loss).coefs
        assert coefs[:, 4] == pytest.approx(-coefs[:, 0], abs=1e-7)
        assert not coefs[:, 5].any()
    coefs = path(X, y, "lasso", loss=loss).coefs
    assert coefs[-1, 0] > 0
    assert not coefs[:, 4:].any()


def test_a_penalized_copy_of_a_free_column_stays_at_zero():
    X, y = correlated(30, 1)
    X = np.column_stack([X, 3 * X + 7])
    for penalty in PENALIZED:
        assert fit(X, y, penalty, 1e-25, penalty_weights=[0, 1]).coef[1] == 0


@pytest.mark.parametrize("penalty", RHO)
def test_data_with_nothing_to_learn_gives_the_mean(penalty):
    X, y = correlated(12, 3)
    for features, target in [(X, np.full(12, 0.1)), (np.ones((12, 2)), y), (X[:1], y[:1])]:
        fits = path(features, target, penalty)
        assert not fits.coefs.any()
        assert fits.intercepts == pytest.approx(target.mean())
    xor = path([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], penalty, loss="logistic")
    assert xor.coefs == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", ["lasso", "elastic_net"])
def test_lam_max_is_where_the_first_penalized_term_enters(penalty, loss, seed):
    X, y, settings = awkward(seed, loss)
    top = lam_max(X, y, penalty, loss=loss, **settings)
    coefs = path(X, y, penalty, [top, top * 0.999], loss=loss, **settings).coefs
    assert coefs[:, settings["penalty_weights"] > 0].any(axis=1).tolist() == [False, True]


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_the_default_grid_runs_from_flat_to_unpenalized(penalty, loss):
    X, y = correlated(200, 5, loss=loss)
    y = y * 1e5
    coefs = path(X, y, penalty, default_lams(X, y, penalty, loss=loss), loss=loss).coefs
    free = fit(X, y, "none", loss=loss).coef
    assert np.linalg.norm(coefs[0]) < 0.01 * np.linalg.norm(free)
    assert np.linalg.norm(coefs[-1] - free) < 0.01 * np.linalg.norm(free)


def test_breast_cancer_figures():
    X, X_test, y, y_test = train_test_split(
        *load_breast_cancer(return_X_y=True), test_size=0.2, random_state=33
    )
    ridge, lasso = (fit(X, y, penalty, 1, loss="logistic") for penalty in ("ridge", "lasso"))
    assert np.linalg.norm(ridge.standardized_coef) == pytest.approx(3.7507, abs=5e-5)
    assert np.count_nonzero(lasso.coef) == 16
    assert [(model.predict(X_test) == y_test).sum() for model in (ridge, lasso)] == [112, 112]
    with pytest.raises(NoFiniteSolution):
        fit(X, y, "none", loss="logistic")


def test_an_unfinished_newton_solve_says_so(monkeypatch):
    monkeypatch.setattr(newton, "_MAX_STEPS", 2)
    with pytest.raises(SolverError):
        fit(*correlated(50, 4, loss="logistic"), loss="logistic")


def test_an_inexact_active_set_solve_says_so(monkeypatch):
    exact = active_set.ActiveSet.path
    monkeypatch.setattr(active_set.ActiveSet, "path", lambda *given: exact(*given) * (1 + 1e-7))
    with pytest.raises(SolverError):
        fit(*correlated(50, 4), "lasso")


@pytest.mark.parametrize("mix", [0.1, 0.9, 0.999])
@pytest.mark.parametrize("data", [correlated(50, 18), correlated(12, 30), polynomial(15, 12, 0)])
def test_lams_solved_together_match_those_solved_alone(data, mix):
    lams = lam_max(*data, "elastic_net", mix) * np.geomspace(1, 1e-8, 25)
    together = path(*data, "elastic_net", lams, mix)
    alone = np.array([fit(*data, "elastic_net", lam, mix).coef for lam in lams])
    assert kkt_violations(*data, together, mix).max() <= 1e-9
    assert ((together.coefs == 0) == (alone == 0)).all()


@pytest.mark.parametrize("loss", LOSS_NAMES)
def test_one_quantity_in_two_units_counts_once_though_far_from_zero(loss):
    X, y = correlated(50, 2, loss=loss)
    twice = np.column_stack([X[:, 0] + 1e4, 1.8 * X[:, 0] + 3e4, X[:, 1]])
    first, second = fit(X, y, "none", loss=loss).standardized_coef
    fits = path(twice, y, "none", loss=loss)
    assert fits.standardized_coefs[0] == pytest.approx([first / 2, first / 2, second])
    if loss == "squared":
        assert degrees_of_freedom(twice, fits) == [2]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_paths_without_an_intercept_are_optimal_on_awkward_data(penalty, loss, seed):
    X, y, settings = awkward(seed, loss)
    fits = path(X, y, penalty, loss=loss, intercept=False, **settings)
    assert not fits.intercepts.any()
    assert kkt_violations(X, y, fits, RHO[penalty], *settings.values(), loss, False).max() <= 1e-9


@pytest.mark.parametrize("rows", [20, 60, 200])
def test_no_penalty_gives_the_least_norm_among_dependent_columns(rows):
    X, y = correlated(rows, 30)
    X = np.hstack([X, X[:, :10] - X[:, 10:20], X[:, :5]])
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    least = np.linalg.lstsq(Z, y - y.mean(), rcond=1e-10)[0]
    assert fit(X, y, "none").standardized_coef == pytest.approx(least, abs=1e-9)


def test_an_ill_conditioned_fit_matches_numpys():
    X, y = polynomial(100, 18)
    expected = np.polynomial.Chebyshev.fit(X[:, 0], y, 18)(X[:, 0])
    assert fit(X, y, "none").predict(X) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("kind", ["random walks", "dummies"])
def test_the_lasso_is_optimal_with_many_nearly_dependent_columns(kind):
    random = np.random.default_rng(0)
    if kind == "dummies":
        X = np.hstack([np.eye(10)[random.integers(10, size=300)] for _ in range(20)])
    else:
        X = random.normal(size=(300, 600)).cumsum(axis=1) / 30
    y = X[:, :200:20] @ random.normal(size=10) + random.normal(size=300)
    fits = path(X, y, "lasso", lam_max(X, y) * np.geomspace(1, 1e-6, 100))
    assert kkt_violations(X, y, fits, 1.0).max() <= 1e-11


@pytest.mark.parametrize("seed", range(3))
def test_free_columns_do_not_add_their_gradients_to_the_others(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(1000, 100)) + random.normal(size=(1000, 4)) @ random.normal(
        size=(4, 100)
    )
    y, weights = X[:, -10:].sum(axis=1) / 5 > random.logistic(size=1000), np.arange(100) >= 30
    fits = path(X, y, penalty_weights=weights, loss="logistic")
    assert kkt_violations(X, y, fits, 0.0, True, weights, "logistic").max() <= 1e-9


@pytest.mark.parametrize(
    "lams",
    [
        np.linspace(1e-3, 1e4, 60),
        np.outer(np.geomspace(1e4, 1e-2, 25), [1, 1 + 1e-15, 1 + 1e-7]).ravel(),
        np.geomspace(1e100, 1e-8, 50),
    ],
    ids=["linear", "nearly repeated", "vast"],
)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_logistic_paths_are_optimal_on_uneven_grids(penalty, lams):
    X, y = correlated(150, 40, loss="logistic")
    fits = path(X, y, penalty, lams, loss="logistic")
    assert kkt_violations(X, y, fits, RHO[penalty], loss="logistic").max() <= 1e-9
