from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from reglab import cross_validate
from reglab.data.tables import TableError
from reglab.study import column_sheet, prepare
from reglab.study.encoding import Encoding


def test_defaults(flats, as_table):
    data = prepare(as_table(flats))
    assert (data.target, data.loss, data.classes) == ("price", "squared", ())
    assert data.columns == ("area", "age", "lift", "kind")
    assert data.names == ("area", "age", "lift", "kind = house", "kind = barn", "kind = NA")
    assert (len(data.X_train), len(data.X_test)) == (48, 12)
    source = flats.iloc[data.train_lines - 2]
    np.testing.assert_array_equal(data.y_train, source["price"])
    np.testing.assert_array_equal(data.X_train[:, 4], source["kind"] == "barn")
    summary = " ".join(data.notes)
    assert all(
        part in summary
        for part in ("“owner”", "against “flat”", "“area”: Missing cells get the median")
    )


@pytest.mark.parametrize(
    ("name", "values", "reason", "optional"),
    [
        ("n", range(1, 61), "row numbers", True),
        ("record", [*range(1, 30), *range(31, 62)], "row numbers", True),
        ("set", ["train", "train", "test"] * 20, "training and test", True),
        ("PatientID", [7 * n % 30 for n in range(60)], "identifiers", True),
        ("order no", range(900, 780, -2), "identifiers", True),
        ("sale_date", range(45_000, 45_120, 2), "dates", True),
        ("sold", ["2024-01-31", "2024-02-01 10:30:00"] * 30, "dates", True),
        ("sold", ["31.01.2024", "1/2/24", "3 Feb 2024", "Feb 3, 2024"] * 15, "dates", True),
        ("city", ["Oslo"] * 60, "constant", False),
        ("spare", [None] * 60, "empty", False),
    ],
)
def test_columns_that_are_left_out_by_name(flats, as_table, name, values, reason, optional):
    flats.insert(1, name, values)
    table = as_table(flats)
    data = prepare(table)
    assert name not in data.columns
    assert any(reason in note and f"“{name}”" in note for note in data.notes)
    assert (name in prepare(table, features=list(flats)).columns) == optional


@pytest.mark.parametrize("name", ["year", "paid", "humid", "number of visits", "Revenue to date"])
def test_distinct_whole_numbers_are_not_always_identifiers(flats, as_table, name):
    flats.insert(1, name, range(41_950, 42_010))
    assert name in prepare(as_table(flats)).columns


def test_a_counter_that_is_the_only_feature_is_used(as_table):
    frame = pd.DataFrame({"x": range(20), "y": np.sin(range(20)).round(2)})
    assert prepare(as_table(frame)).columns == ("x",)


@pytest.mark.parametrize("remarks", [1, 3, 60])
def test_the_default_target_passes_over_remarks(flats, as_table, remarks):
    data = prepare(as_table(flats.assign(remark=flats["owner"].head(remarks))))
    assert data.target == "price"
    assert "not the last column, “remark”" in " ".join(data.notes)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("state", ["recheck", "damaged", *[None] * 8] * 6),
        ("train", ["T", "T", "F"] * 20),
        ("part", ["train", "validation", "test"] * 20),
    ],
)
def test_the_default_target_passes_over_sparse_text_and_flags(flats, as_table, name, values):
    assert prepare(as_table(flats.assign(**{name: values}))).target == "price"


def test_rows_with_no_target_are_dropped_and_counted(flats, as_table):
    flats.loc[[0, 9], "price"] = np.nan
    data = prepare(as_table(flats.reset_index(names="n")))
    assert "n" not in data.columns
    assert {*data.train_lines, *data.test_lines} == set(range(2, 62)) - {2, 11}
    assert "no value for “price”: 2." in " ".join(data.notes)


def test_test_rows_have_no_say_in_the_training_features(flats, as_table):
    before = prepare(as_table(flats))
    flats.loc[before.test_lines - 2, ["area", "kind"]] = [9999.5, "castle"]
    flats.loc[before.test_lines[0] - 2, "area"] = np.nan
    after = prepare(as_table(flats))
    np.testing.assert_array_equal(after.X_train, before.X_train)
    assert after.X_test[0, 0] == flats["area"][before.train_lines - 2].median()
    assert not after.X_test[:, 3:].any()
    assert any("only in test rows" in note for note in after.notes)


def test_imputation_is_learnt_inside_each_fold(flats, as_table):
    data = prepare(as_table(flats), features=["area", "age"], test_share=1 / 6)
    rows = flats.iloc[data.train_lines - 2]
    model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), Ridge(5 * 0.9))
    folds = KFold(10, shuffle=True, random_state=0)
    scores = cross_val_score(
        model, rows[["area", "age"]], rows["price"], cv=folds, scoring="neg_mean_squared_error"
    )
    np.testing.assert_allclose(data.cross_validate("ridge", lams=[5]).errors[:, 0], -scores)


def test_a_new_lambda_is_validated_alone_and_joins_the_known_ones(flats, as_table, monkeypatch):
    data, lams = prepare(as_table(flats)), [1, 30, 100, 1000]
    expected = prepare(as_table(flats)).cross_validate("lasso", lams=lams)
    data.cross_validate("ridge", lams=lams)
    data.cross_validate("lasso", lams=[1, 100, 1000])
    solver = Mock(wraps=cross_validate)
    monkeypatch.setattr("reglab.study.prepared.cross_validate", solver)
    merged = data.cross_validate("lasso", lams=lams)
    assert [call.kwargs["lams"] for call in solver.call_args_list] == [[30]]
    np.testing.assert_allclose(merged.errors, expected.errors)
    assert (merged.best_lam, merged.one_se_lam) == (expected.best_lam, expected.one_se_lam)


def test_expansion_names_its_features(flats, as_table):
    data = prepare(as_table(flats), degree=2)
    assert data.names[:6] == ("area", "age", "area²", "area × age", "age²", "lift")
    area, age = data.X_train[:, :2].T
    np.testing.assert_allclose(data.X_train[:, 2:5].T, [area**2, area * age, age**2])
    assert data.X_train.shape[1] == len(data.names) == data.encoding.width


@pytest.mark.parametrize(
    ("values", "positive", "negative"),
    [(["yes", "no"], "yes", "no"), ([2, 10], "10", "2"), ([True, False], "True", "False")],
)
def test_two_values_mean_logistic(flats, as_table, values, positive, negative):
    flats["price"] = values * 30
    data = prepare(as_table(flats))
    assert (data.loss, data.positive, data.negative) == ("logistic", positive, negative)
    labels = flats["price"].astype(str)[data.test_lines - 2]
    np.testing.assert_array_equal(data.y_test, labels == positive)


def test_one_class_against_the_rest(flats, as_table):
    table = as_table(flats)
    assert column_sheet(table, "kind").classes == ("flat", "house", "barn")
    assert column_sheet(table, "price").classes == column_sheet(table, "owner").classes == ()
    assert "“flat”, the most common class" in " ".join(prepare(table, "kind").notes)
    barns = prepare(table, "kind", positive="barn")
    assert barns.y_train.sum() + barns.y_test.sum() == (flats["kind"] == "barn").sum()


@pytest.mark.parametrize(
    ("change", "settings", "cause"),
    [
        (lambda frame: frame.head(9), {}, "Too few rows"),
        (lambda frame: frame.assign(price=3), {}, "“price” is constant"),
        (lambda frame: frame.assign(price=[1] * 4 + [0] * 56), {}, "“1” of “price” is too rare"),
        (lambda frame: frame[["owner", "price"]], {}, "no feature.*“owner”"),
        (lambda frame: frame.assign(age=frame["age"] * 1e90), {"degree": 4}, "too large"),
        (lambda frame: frame[["owner", "price"]].rename(columns={"owner": ""}), {}, "are now"),
        (pd.DataFrame, {"target": "owner"}, "holds identifiers"),
        (pd.DataFrame, {"target": "rent"}, "no column “rent”"),
        (pd.DataFrame, {"target": "kind", "positive": "tent"}, "no class “tent”"),
        (pd.DataFrame, {"kinds": {"age": "date"}}, "not “date”"),
        (pd.DataFrame, {"target": "age", "kinds": {"agee": "number"}}, "no column “agee”"),
        (lambda frame: frame.assign(price=range(-1, 59)), {"log_target": True}, "no logarithm"),
        (pd.DataFrame, {"features": []}, "at least one feature"),
        (pd.DataFrame, {"test_share": 0.95}, "Lower the test share"),
    ],
)
def test_plain_messages(flats, as_table, change, settings, cause):
    with pytest.raises(TableError, match=cause):
        prepare(as_table(change(flats)), **settings)


@pytest.mark.parametrize(
    ("rows", "degree", "cause"), [(20, 9, "5,000"), (6_000, 4, "6,000 rows is 833")]
)
def test_expansion_is_refused_before_it_is_built(as_table, monkeypatch, rows, degree, cause):
    table = as_table(pd.DataFrame(np.random.default_rng(0).random((rows, 11))).add_prefix("x"))
    monkeypatch.delattr(Encoding, "raw")
    with pytest.raises(TableError, match=f"{cause}.*Lower the degree"):
        prepare(table, degree=degree)
