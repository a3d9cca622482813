"""Results from outside the project: glmnet's fits, and NIST's certified least squares."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes

from reglab import fit
from tests.support.r import run_r

GLMNET_FITS = Path(__file__).with_name("glmnet_fits.csv").read_text().splitlines()[1:]
WIDE = (np.arange(1, 1001) ** 3 % 1009 / 1009).reshape(25, 40)
SIGNAL = WIDE[:, :4] @ [3, -2, 2, -3] + np.arange(1, 26) ** 2 % 7 / 7
DATA = {
    "diabetes": load_diabetes(return_X_y=True, scaled=False),
    "cancer": load_breast_cancer(return_X_y=True),
    "wide": (WIDE, SIGNAL),
    "wide_classes": (WIDE, SIGNAL > 0.3),
}
# From the NIST Statistical Reference Datasets for linear regression, intercept first.
LONGLEY = [
    -3482258.63459582,
    15.0618722713733,
    -0.035819179292591,
    -2.02022980381683,
    -1.03322686717359,
    -0.0511041056535807,
    1829.15146461355,
]


@pytest.mark.parametrize("line", GLMNET_FITS, ids=lambda line: "-".join(line.split(",")[:4]))
def test_fits_match_glmnet(line):
    name, loss, *numbers = line.split(",")
    (X, y), (mix, lam, intercept, *coef) = DATA[name], map(float, numbers)
    ours, theirs = fit(X, y, "elastic_net", lam, mix, loss=loss), coef * X.std(axis=0)
    assert ours.standardized_coef == pytest.approx(theirs, abs=1e-6 * abs(theirs).max())
    assert ours.intercept == pytest.approx(intercept, rel=1e-6)
    assert ((ours.coef == 0) == (theirs == 0)).all()


def test_least_squares_matches_nist_on_longley():
    """R ships Longley's (1967) table, in larger units than NIST's."""
    lines = run_r("write.table(longley, row.names = FALSE, col.names = FALSE)")
    table = (np.loadtxt(lines) * [1, 1000, 10, 10, 1000, 1, 1000]).round(1)
    for standardize in (True, False):
        ours = fit(table[:, :-1], table[:, -1], "none", standardize=standardize)
        assert [ours.intercept, *ours.coef] == pytest.approx(LONGLEY, rel=1e-11)


@pytest.mark.parametrize("base", [1, 0.1])
def test_least_squares_matches_nist_on_wampler_1_and_2(base):
    """Each is an exact quintic on 0 to 20."""
    powers, certified = np.arange(21.0)[:, None] ** np.arange(6), base ** np.arange(6)
    ours = fit(powers[:, 1:], powers @ certified, "none")
    assert [ours.intercept, *ours.coef] == pytest.approx(certified, rel=1e-8)
