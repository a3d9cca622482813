"""What is guessed about a column is said, and can be undone. No value is invented."""

import numpy as np
import pandas as pd
import pytest

from reglab.data.tables import Limits, TableError, load_table
from reglab.language import speaking
from reglab.study import column_sheet, prepare, tune
from reglab.study.target import is_skewed


def warnings(data):
    return [str(finding.message) for finding in data.findings if finding.warning]


def feature(data, name):
    """In the order of the file."""
    values = np.r_[data.X_train, data.X_test][:, data.names.index(name)]
    return values[np.argsort(np.r_[data.train_rows, data.test_rows])]


def test_missing_text_is_a_category_of_its_own(flats, as_table):
    flats["kind"] = ["NA"] * 50 + ["good"] * 6 + ["fair"] * 4
    data = prepare(as_table(flats))
    np.testing.assert_array_equal(feature(data, "kind = good"), flats["kind"] == "good")


def test_labels_that_begin_like_a_month_are_no_dates(flats, as_table):
    assert "kind" in prepare(as_table(flats.assign(kind=["1Deck", "2Deck", "Split"] * 20))).columns
    assert "kind" in prepare(as_table(flats.assign(kind=["1. Market", "2. Marina"] * 30))).columns


def test_a_tick_or_nothing_is_a_feature(flats, as_table):
    flats["kind"] = ["x", None] * 30
    assert "kind" in prepare(as_table(flats)).columns


def test_a_stray_cell_gets_no_median_until_its_row_is_put_back(flats):
    flats = flats.astype({"age": str})
    flats.loc[8, "age"] = "very old"
    file = flats.to_csv(index=False).encode()
    data = prepare(load_table(file, "t.csv"))
    assert 10 not in {*data.train_lines, *data.test_lines}
    assert data.sheet.left_out[0].texts == ["age: very old"]
    assert any("“age” is not a number: 1" in warning for warning in warnings(data))
    assert len(prepare(data.sheet.table, features=["area"]).sheet.rows) == 60
    back = prepare(load_table(file, "t.csv", keep_lines=[10]))
    assert feature(back, "age")[8] == np.median(back.X_train[back.train_rows != 8, 1])


@pytest.mark.parametrize("code", [-999, -99, 9999])
def test_a_missing_value_code_is_said_and_can_be_undone(flats, as_table, code):
    flats.loc[[2, 30], "age"] = code
    table = as_table(flats)
    data = prepare(table)
    assert 0 <= feature(data, "age")[2] < 50
    assert any(str(code) in warning for warning in warnings(data))
    assert feature(prepare(table, keep_codes=["age"]), "age")[2] == code


@pytest.mark.parametrize("values", [range(40, 100), range(-99, 81, 3), range(409, 1000, 10)])
def test_a_nine_among_its_neighbours_is_a_number(flats, as_table, values):
    np.testing.assert_array_equal(
        feature(prepare(as_table(flats.assign(age=values))), "age"), values
    )


def test_numbers_that_may_be_dates_are_pointed_out(flats, as_table):
    data = prepare(as_table(flats.assign(age=45_300 + flats["age"])))
    assert "age" in data.columns and any("may be dates" in it for it in warnings(data))


def test_codes_can_be_made_a_category(flats, as_table):
    flats["age"] = [1, 2, 3] * 20
    flats["price"] = 50 * (flats["age"] == 2) + np.sin(flats.index)
    table = as_table(flats)
    assert tune(prepare(table), "lasso").test_score < 0.2
    assert tune(prepare(table, kinds={"age": "category"}), "lasso").test_score > 0.99


def test_text_can_be_made_numbers(flats, as_table):
    flats["age"] = [f"{n},5" if n % 3 else "refused" for n in range(60)]
    table = as_table(flats)
    assert any("Read as text" in warning for warning in warnings(prepare(table)))
    data = prepare(table, kinds={"age": "number"})
    assert feature(data, "age").tolist() == [n + 0.5 for n in range(60) if n % 3]


def test_the_kind_of_the_target_chooses_the_loss(flats, as_table):
    table = as_table(flats.assign(age=[1, 2, 3] * 20))
    assert prepare(table, "lift", kinds={"lift": "number"}).loss == "squared"
    assert prepare(table, "age", positive=2, kinds={"age": "category"}).positive == "2"


def test_every_column_can_be_selected(flats):
    flats = flats.assign(same=1, nothing=None, street=[f"S{n // 2}" for n in range(60)])
    table = load_table(flats.to_csv(index=False).encode(), "t.csv", limits=Limits(cells=600))
    data = prepare(table, "price", list(flats))
    assert data.columns == ("area", "age", "lift", "kind")
    assert any("categories would make too many" in warning for warning in warnings(data))


def test_the_parts_of_a_total_are_a_leak(flats, as_table):
    flats["area"] = flats["area"].fillna(50)
    assert not any("leak" in warning for warning in warnings(prepare(as_table(flats))))
    data = prepare(as_table(flats.assign(price=flats["area"] + flats["age"])))
    assert "“price” follows exactly from “area” and “age”." in data.notes[0]


def test_a_copy_of_the_classes_is_a_leak(flats, as_table):
    data = prepare(as_table(flats.assign(price=flats["lift"].map({0: "no", 1: "yes"}))))
    assert "follows exactly from “lift”." in data.notes[0]


def test_the_logarithm_is_offered_for_a_skewed_target(flats, as_table):
    flats["price"] = np.exp(flats["age"] / 7)
    table = as_table(flats)
    assert is_skewed(column_sheet(table).target)
    assert not is_skewed(column_sheet(table, "area").target)
    tuned = tune(prepare(table, features=["age"], log_target=True), "none")
    assert tuned.coef == pytest.approx([1 / 7])


def test_messages_are_worded_when_shown(flats, as_table):
    data = prepare(as_table(flats))
    with pytest.raises(TableError) as refusal:
        prepare(as_table(pd.DataFrame(flats.head(3))))
    with speaking("zh"):
        assert "“owner”：内容是标识符" in data.notes[0] and "行数太少" in str(refusal.value)
    assert "“owner”: Ignored" in data.notes[0] and "Too few rows" in str(refusal.value)
