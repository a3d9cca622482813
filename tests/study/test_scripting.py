"""The script is run, and must arrive at reglab's own coefficients."""

import numpy as np
import pandas as pd
import pytest

from reglab.data.tables import load_table
from reglab.solvers import fit
from reglab.study import prepare, script

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def reproduce(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def check(name, penalty, reading=None, **settings):
        table = load_table((tmp_path / name).read_bytes(), name, **(reading or {}))
        problem = prepare(table, **settings)
        exact = fit(problem.X_train, problem.y_train, penalty, 2.5, 0.3, loss=problem.loss)
        exec(script(problem, penalty, 2.5, 0.3), variables := {})
        assert "converge" not in capsys.readouterr().out
        np.testing.assert_allclose(variables["coef"], exact.coef, rtol=1e-5, atol=1e-8)
        assert variables["intercept"] == pytest.approx(exact.intercept, rel=1e-5)

    return check


@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso", "elastic_net"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"degree": 2, "seed": 3, "test_share": 0.3},
        {"target": "lift"},
        {"target": "kind", "positive": "house"},
        {"features": ["kind"], "degree": 3},
    ],
    ids=str,
)
def test_same_coefficients(flats, reproduce, penalty, settings):
    flats.to_csv("flats.csv", index=False)
    reproduce("flats.csv", penalty, **settings)


def test_a_messy_file(flats, reproduce, tmp_path):
    flats.loc[7, "price"] = np.nan
    body = flats.rename(columns={"age": "возраст"}).to_csv(sep=";", decimal=",", na_rep="n/a")
    (tmp_path / "flats.txt").write_text(f"Flats\n\n{body}Source: me\n", encoding="cp1251")
    reproduce("flats.txt", "lasso", {"encoding": "cp1251"})


def test_a_later_sheet(flats, reproduce):
    with pd.ExcelWriter("flats.xlsx") as book:
        flats.head(20).to_excel(book, sheet_name="First")
        flats.to_excel(book, sheet_name="Ann's")
    reproduce("flats.xlsx", "ridge", {"sheet": "Ann's"})


@pytest.mark.parametrize("target", [4, 5])
def test_names_and_values_stay_text(flats, reproduce, target):
    flats["kind"] = flats["kind"].map({"flat": "a'\nexit()", "house": "{0}\\", "barn": '"""+1/0'})
    flats.columns = ["o", "'];exit()#", '"""\\', "{seed}__%s", "a\nexit()", "{1/0}'\u202e"]
    flats.to_csv(name := "it's {0}.csv", index=False)
    reproduce(name, "ridge", target=" ".join(flats.columns[target].split()), degree=2)


def test_the_script_says_when_scikit_learn_gives_up(flats, as_table, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    flats.to_csv("flats.csv", index=False)
    exec(script(prepare(as_table(flats), features=["age"], degree=15), "lasso", 1e-7), {})
    assert "did not converge" in capsys.readouterr().out
