import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import lars_path

from reglab import path
from reglab.model.scaling import standardized
from reglab.solvers import default_lams, degrees_of_freedom, support_changes
from tests.support.optimality import LOSS_NAMES, RHO
from tests.support.problems import correlated, polynomial


@pytest.mark.parametrize("count", [2, 100])
def test_diabetes_knots_are_those_of_least_angle_regression(count):
    X, y = load_diabetes(return_X_y=True)
    changes = support_changes(X, y, "lasso", default_lams(X, y, "lasso", count=count))
    lams, columns, enters = zip(*changes, strict=True)
    assert [column + 1 for column in columns] == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, 7, 7]
    assert enters == (True,) * 10 + (False, True)
    knots = lars_path(standardized(X), y - y.mean(), method="lasso")[0][:-1]
    assert lams == pytest.approx(2 * len(y) * knots, rel=1e-10)


def test_the_search_for_changes_reports_its_progress():
    X, y = correlated(60, 8, loss="logistic")
    shares, lams = [], default_lams(X, y, "lasso", loss="logistic", count=5)
    support_changes(X, y, "lasso", lams, loss="logistic", progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.5 < shares[-1] <= 1


def assert_changes_are_real_and_complete(X, y, penalty, lams, margin, **settings):
    changes = support_changes(X, y, penalty, lams, **settings)
    places, columns, enters = map(np.array, zip(*changes, strict=True))
    for factor, expected in [(1 + margin, ~enters), (1 - margin, enters)]:
        coefs = path(X, y, penalty, places * factor, **settings).coefs
        assert ((coefs[np.arange(len(places)), columns] != 0) == expected).all()
    dense = path(X, y, penalty, np.geomspace(lams[0], lams[-1], 300), **settings)
    for lam, coef in zip(dense.lams, dense.coefs, strict=True):
        toggled = np.bincount(columns[places > lam], minlength=len(coef)) % 2 == 1
        assert ((coef != 0) == (dense.coefs[0] != 0) ^ toggled).all()


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", ["lasso", "elastic_net"])
@pytest.mark.parametrize("shape", [(80, 10), (25, 60)])
def test_changes_are_placed_to_five_digits(shape, penalty, loss):
    X, y = correlated(*shape, loss=loss)
    X = np.column_stack([X, X[:, 0], np.ones(len(X))])
    weights = np.where(np.arange(X.shape[1]) == 4, 0, 1.0)
    settings = {"loss": loss, "penalty_weights": weights}
    lams = 1.01 * default_lams(X, y, penalty, **settings)
    assert_changes_are_real_and_complete(X, y, penalty, lams, 1e-5, **settings)


@pytest.mark.parametrize("seed", range(4))
def test_the_lasso_misses_no_change_on_a_coarse_grid(seed):
    X, y = polynomial(30, 12, seed)
    assert_changes_are_real_and_complete(X, y, "lasso", np.geomspace(1e2, 1e-4, 4), 1e-7)


def test_ridge_has_no_changes():
    assert support_changes(*correlated(20, 3), "ridge", [10, 1, 0]) == []


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("shape", [(15, 5), (10, 14)])
@pytest.mark.parametrize("penalty", RHO)
def test_degrees_of_freedom_are_how_much_the_fit_follows_y(penalty, shape, standardize):
    X, y = correlated(*shape)
    weights = np.arange(shape[1]) % 4

    def fitted(target):
        return path(X, target, penalty, [30, 5, 0.3, 0], 0.5, standardize, weights)

    nudged = [fitted(y + 1e-6 * unit).scores(X) @ unit for unit in np.eye(len(y))]
    divergence = (sum(nudged) - fitted(y).scores(X).sum(axis=1)) / 1e-6
    assert degrees_of_freedom(X, fitted(y)) == pytest.approx(divergence - 1, abs=1e-5)


def test_degrees_of_freedom_refuse_the_logistic_loss():
    X, y = correlated(20, 3, loss="logistic")
    with pytest.raises(ValueError, match="squared"):
        degrees_of_freedom(X, path(X, y, loss="logistic"))
