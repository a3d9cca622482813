import numpy as np
import pytest
from scipy.optimize import linprog

from reglab import NoFiniteSolution, fit, path
from tests.support.optimality import PENALIZED, RHO, kkt_violations
from tests.support.problems import correlated, noisy_moons

pytestmark = pytest.mark.filterwarnings("error")


def overlap(X, y):
    """Classes overlap exactly when positive weights on the rows balance them (Stiemke's lemma)."""
    rows = np.column_stack([np.ones(len(X)), X]) * (2 * y[:, None] - 1)
    balance = {"A_eq": rows.T, "b_eq": np.zeros(rows.shape[1])}
    return linprog(np.zeros(len(X)), **balance, bounds=(1, None)).success


@pytest.mark.parametrize("seed", range(80))
def test_the_verdict_agrees_with_linear_programming(seed):
    random = np.random.default_rng(seed)
    if seed % 4:
        X, y = correlated(random.integers(10, 50), random.integers(1, 8), seed, "logistic")
        X = [X, np.round(X), 1.0 * (X > 1)][seed % 4 - 1]
    else:
        X, y = noisy_moons(50, 3, seed)
    if overlap(X, y):
        fits = path(X, y, "none", loss="logistic")
        assert kkt_violations(X, y, fits, 0, loss="logistic").max() <= 1e-9
    else:
        with pytest.raises(NoFiniteSolution, match="separable"):
            fit(X, y, "none", loss="logistic")


def test_one_rare_category_of_a_single_class_is_enough():
    X, y = correlated(3000, 5, loss="logistic")
    X[:, 4] = np.arange(3000) == 7
    with pytest.raises(NoFiniteSolution):
        fit(X, y, "ridge", 0, loss="logistic")


def test_the_slightest_overlap_gives_a_finite_fit():
    X, y = np.array([[-2], [-1], [1e-6], [0], [1], [2]]), np.array([0, 0, 0, 1, 1, 1])
    fits = path(X, y, "none", loss="logistic")
    assert kkt_violations(X, y, fits, 0, loss="logistic").max() <= 1e-9


@pytest.mark.parametrize("penalty", PENALIZED)
def test_a_penalty_holds_separable_data_unless_the_separating_column_is_free(penalty):
    X, _ = correlated(40, 3)
    y = 1.0 * (X[:, 0] > 0)
    fits = path(X, y, penalty, [1e-12], loss="logistic")
    # Both gradients are tiny here, so their balance is judged against λ.
    scale = np.abs((y - y.mean()) @ (X / X.std(axis=0))).max()
    assert kkt_violations(X, y, fits, RHO[penalty], loss="logistic")[0] * scale <= 1e-3 * 1e-12
    with pytest.raises(NoFiniteSolution):
        fit(X, y, penalty, 1, penalty_weights=[0, 1, 1], loss="logistic")


@pytest.mark.parametrize("intercept", [True, False])
def test_the_error_numbers_the_columns_that_separate_alone(intercept):
    X, y = correlated(300, 5, loss="logistic")
    X[:, 1], X[:, 4] = np.arange(300) == y.argmax(), np.arange(300) == y.argmin()
    for features, target, columns in [(X, y, (1, 4)), (X[:, 2:4], X[:, 2] > X[:, 3], ())]:
        with pytest.raises(NoFiniteSolution) as caught:
            fit(features, target, "none", loss="logistic", intercept=intercept)
        assert caught.value.columns == columns
