import csv
import io

import numpy as np
import pandas as pd
import pytest

from reglab.study import coefficients_csv, path_csv, predictions_csv, prepare, tune


def read(data):
    return pd.read_csv(io.BytesIO(data))


def test_files_hold_the_exact_numbers(flats, as_table):
    problem = prepare(as_table(flats))
    tuned = tune(problem, "lasso", lams=[100, 10])
    coefficients = read(coefficients_csv(problem, tuned.intercept, tuned.coef))
    assert coefficients["feature"].tolist() == ["(intercept)", *problem.names]
    assert coefficients["coefficient"].tolist() == [tuned.intercept, *tuned.coef]
    assert coefficients["coefficient"].min() < 0

    path = read(path_csv(problem, tuned.path))
    assert path["lambda"].tolist() == [100, 10]
    np.testing.assert_array_equal(path[list(problem.names)], tuned.path.coefs)

    predictions = read(predictions_csv(problem, tuned.intercept, tuned.coef)).set_index("row")
    assert predictions["actual"].tolist() == flats["price"].tolist()
    held_out = predictions.loc[problem.test_lines]
    assert set(held_out["split"]) == {"test"}
    np.testing.assert_allclose(held_out["predicted"], tuned.test_predictions)


def test_predictions_name_the_classes(flats, as_table):
    problem = prepare(as_table(flats.assign(price=[-1, 1] * 30)), features=["age"])
    predictions = read(predictions_csv(problem, -25.5, np.ones(1)))
    assert predictions["actual"].tolist() == [-1, 1] * 30
    assert predictions["predicted"].tolist() == np.where(flats["age"] > 25, 1, -1).tolist()
    np.testing.assert_allclose(predictions["probability of 1"], 1 / (1 + np.exp(25.5 - flats.age)))


@pytest.mark.parametrize("formula", ["=EVIL()", "+EVIL()", "-1+EVIL()", "@EVIL()", "a;=EVIL()"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_no_cell_is_a_formula(flats, as_table, formula, separator):
    flats = flats.rename(columns={"age": formula}).assign(price=[formula, "other"] * 30)
    problem = prepare(as_table(flats), positive=formula)
    tuned = tune(problem, "ridge", lams=[1])
    for data in (
        coefficients_csv(problem, tuned.intercept, tuned.coef),
        predictions_csv(problem, tuned.intercept, tuned.coef),
        path_csv(problem, tuned.path),
    ):
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
        cells = [cell for row in rows for cell in row if "EVIL" in cell]
        assert cells
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
