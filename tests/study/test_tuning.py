import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from reglab import fit
from reglab.data.tables import example_csv, load_table
from reglab.study import prepare, tune
from reglab.study.grids import tuning_grid


def test_regularization_visibly_helps_on_the_example():
    data = prepare(load_table(example_csv(), "flats.csv"))
    none, ridge, lasso = (tune(data, penalty) for penalty in ("none", "ridge", "lasso"))
    assert lasso.test_error < 0.75 * none.test_error
    assert ridge.test_error < 0.95 * none.test_error
    assert lasso.nonzero < none.nonzero / 2
    assert lasso.coef[data.names.index("area_m2")] == pytest.approx(7, rel=0.25)


def test_regression_is_scored_at_the_cross_validated_lambda(flats, as_table):
    data, shares = prepare(as_table(flats)), []
    tuned = tune(data, "elastic_net", progress=shares.append)
    assert tuned.lam == tuned.cv.lams[tuned.cv.mean.argmin()]
    predictions = data.X_test @ tuned.coef + tuned.intercept
    np.testing.assert_allclose(tuned.test_predictions, predictions)
    assert tuned.test_score == pytest.approx(metrics.r2_score(data.y_test, predictions))
    assert shares == sorted(shares)
    assert shares[0] < 0.2 and shares[-1] == pytest.approx(1)


def test_the_rarest_allowed_class_can_be_tuned(flats, as_table):
    flats["price"] = flats["price"].rank() % 12 == 0
    data = prepare(as_table(flats))
    tuned = tune(data, "ridge", lams=[10, 1])
    chances = 1 / (1 + np.exp(-data.X_test @ tuned.coef - tuned.intercept))
    assert len(tuned.cv.errors) == 4
    assert tuned.test_error == pytest.approx(metrics.log_loss(data.y_test, chances))
    assert tuned.test_score == metrics.accuracy_score(data.y_test, chances > 0.5)


@pytest.mark.parametrize("unit", [1e-5, 3.7, 1e5])
def test_the_elastic_net_does_not_depend_on_the_unit_of_the_target(flats, as_table, unit):
    usual = tune(prepare(as_table(flats)), "elastic_net")
    data = prepare(as_table(flats.assign(price=flats["price"] * unit)))
    tuned = tune(data, "elastic_net")
    np.testing.assert_allclose(tuned.coef, unit * usual.coef, rtol=1e-6)
    exact = fit(data.X_train, data.y_train, "elastic_net", tuned.lam, tuned.mix)
    np.testing.assert_allclose(tuned.coef, exact.coef, rtol=1e-6)
    on_the_page = tune(data, "elastic_net", lams=tuning_grid(data, "elastic_net", 0.5))
    assert on_the_page.test_score == pytest.approx(usual.test_score, abs=0.01)


def test_the_grid_goes_on_while_its_end_is_best(as_table):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(30, 26))).add_prefix("x")
    frame["y"] = 100 * frame["x0"] - 60 * frame["x1"] + rng.normal(0, 0.05, 30)
    data = prepare(as_table(frame))
    for lams in (None, tuning_grid(data, "lasso", 0.5)):
        assert tune(data, "lasso", lams=lams).test_error < 0.05


def test_a_rare_category_that_separates_is_named(flats, as_table):
    flats["price"] = (flats.index % 2 == 0) & (flats["kind"] != "barn")
    flats["kind"] = flats["kind"].fillna("flat")
    assert "with “kind = barn” are of one" in tune(prepare(as_table(flats)), "none").problem_text


def test_separable_classes_have_no_unpenalized_model(flats, as_table):
    data = prepare(as_table(flats.assign(price=flats["age"] > 25)))
    none = tune(data, "none")
    assert "no finite solution" in none.problem_text
    assert none.path is None and np.isnan([none.test_error, *none.coef]).all()
    assert tune(data, "lasso", lams=[1]).problem_text == ""
