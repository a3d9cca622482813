"""Results from outside the project. The files are not ours to commit, so they may be absent."""

import json
from pathlib import Path

import pandas as pd
import pytest

from reglab import fit

REFERENCE = Path(__file__).parents[3] / "shared" / "reference"
pytestmark = pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference files are absent")


@pytest.mark.parametrize("name", ["prostate", "saheart", "diabetes", "breast_cancer"])
def test_fits_match_glmnet(name):
    record = json.loads((REFERENCE / f"{name}.json").read_text())
    table = pd.read_csv(REFERENCE / record["csv"])
    X, y = table[record["features"]], table[record["target"]]
    assert len(record["cases"]) == 24
    for case in record["cases"]:
        ours = fit(X, y, case["penalty"], case["lam"], case["mix"], loss=record["loss"])
        theirs = case["coef"] * X.std(ddof=0).to_numpy()
        assert ours.standardized_coef == pytest.approx(theirs, abs=1e-6 * abs(theirs).max())
        assert ours.intercept == pytest.approx(case["intercept"], rel=1e-6)
        assert ((ours.coef == 0) == (theirs == 0)).all()


@pytest.mark.parametrize("standardize", [True, False])
def test_least_squares_matches_nist_on_longley(standardize):
    table = pd.read_csv(REFERENCE / "nist_longley.csv")
    certified = json.loads((REFERENCE / "nist_longley.json").read_text())["nist_longley.csv"]
    ours = fit(table.drop(columns="y"), table["y"], "none", standardize=standardize)
    assert [ours.intercept, *ours.coef] == pytest.approx(certified, rel=1e-11)
