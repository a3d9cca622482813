import numpy as np
import pytest
from sklearn import metrics

from reglab.data.tables import example_csv, load_table
from reglab.study import prepare, tune


def test_regularization_visibly_helps_on_the_example():
    problem = prepare(load_table(example_csv(), "flats.csv"))
    none, ridge, lasso = (tune(problem, penalty) for penalty in ("none", "ridge", "lasso"))
    assert lasso.test_error < 0.75 * none.test_error
    assert ridge.test_error < 0.95 * none.test_error
    assert lasso.nonzero < none.nonzero / 2
    assert lasso.coef[problem.names.index("area_m2")] == pytest.approx(7, rel=0.25)


def test_regression_is_scored_at_the_cross_validated_lambda(flats, as_table):
    problem, shares = prepare(as_table(flats)), []
    tuned = tune(problem, "elastic_net", progress=shares.append)
    assert tuned.lam == tuned.cv.lams[tuned.cv.mean.argmin()]
    predictions = problem.X_test @ tuned.coef + tuned.intercept
    np.testing.assert_allclose(tuned.test_predictions, predictions)
    assert tuned.test_score == pytest.approx(metrics.r2_score(problem.y_test, predictions))
    assert shares == sorted(shares)
    assert shares[0] < 0.2 and shares[-1] == pytest.approx(1)


def test_the_rarest_allowed_class_can_be_tuned(flats, as_table):
    flats["price"] = flats["price"].rank() % 12 == 0
    problem = prepare(as_table(flats))
    tuned = tune(problem, "ridge", lams=[10, 1])
    chances = 1 / (1 + np.exp(-problem.X_test @ tuned.coef - tuned.intercept))
    assert len(tuned.cv.errors) == 4
    assert tuned.test_error == pytest.approx(metrics.log_loss(problem.y_test, chances))
    assert tuned.test_score == metrics.accuracy_score(problem.y_test, chances > 0.5)


def test_separable_classes_have_no_unpenalized_model(flats, as_table):
    problem = prepare(as_table(flats.assign(price=flats["age"] > 25)))
    none = tune(problem, "none")
    assert "no finite solution" in none.problem_text
    assert none.path is None and np.isnan([none.test_error, *none.coef]).all()
    assert tune(problem, "lasso", lams=[1]).problem_text == ""
