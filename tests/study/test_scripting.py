"""The script is run, and must arrive at reglab's own coefficients."""

import csv
import io
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import pytest

from reglab.solvers import fit
from reglab.study import prepare, script, script_zip, tune

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def reproduce(as_table, capsys):
    def check(frame, penalty, lam=2.5, **settings):
        data = prepare(as_table(frame), **settings)
        exact = fit(data.X_train, data.y_train, penalty, lam, 0.3, loss=data.loss)
        exec(script(data, penalty, lam, 0.3), variables := {})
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
        {"target": "lift", "features": ["area", "age"]},
        {"target": "area", "log_target": True, "kinds": {"lift": "category"}},
        {"target": "kind", "positive": "house"},
        {"features": ["kind"], "degree": 3},
    ],
    ids=str,
)
def test_same_coefficients(flats, reproduce, penalty, settings):
    reproduce(flats, penalty, **settings)


def test_the_zip_runs_without_reglab(flats, as_table, tmp_path):
    flats = flats.astype({"age": str}).rename(columns={"age": "=возраст"})
    flats.loc[7, "price"], flats.loc[9, "=возраст"] = np.nan, "about 30"
    data = prepare(as_table(flats.replace("house", "@house")))
    tuned = tune(data, "elastic_net")
    with ZipFile(io.BytesIO(script_zip(data, "elastic_net", tuned.lam))) as archive:
        archive.extractall(tmp_path)
    (tmp_path / "reglab.py").write_text("raise ImportError")
    command = [sys.executable, "-X", "utf8", tmp_path / "model.py"]
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert f"Test R^2: {tuned.test_score:.4f}" in printed
    with (tmp_path / "cleaned_table.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert len(rows) == 1 + 58
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)


@pytest.mark.parametrize("target", [4, 5])
def test_names_and_values_stay_text(flats, reproduce, target):
    flats["kind"] = flats["kind"].map({"flat": "a'\nexit()", "house": "{0}\\", "barn": '"""+1/0'})
    flats.columns = ["o", "'];exit()#", '"""\\', "{seed}__%s", "a\nexit()", "{1/0}'\u202e"]
    reproduce(flats, "ridge", target=" ".join(flats.columns[target].split()), degree=2)


def test_where_the_usual_estimator_gives_up_the_script_takes_another_way(flats, reproduce):
    reproduce(flats, "lasso", 1e-4, features=["age"], degree=7)
