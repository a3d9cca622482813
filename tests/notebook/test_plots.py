import subprocess
import sys

import numpy as np
import pytest
from scipy.interpolate import RegularGridInterpolator
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso

import reglab

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
Z, HIGH = (X - X.mean()) / X.std(ddof=0), np.where(y > 140, "high", "low")
TARGETS = [("squared", y), ("logistic", HIGH)]


def points(figure, name):
    (trace,) = figure.select_traces({"name": name})
    return np.column_stack([trace.x, trace.y])


def test_importing_reglab_loads_no_drawing_code():
    heavy = "{'plotly', 'pandas', 'sklearn', 'IPython', 'reglab.scenes', 'reglab.notebook'}"
    check = f"import sys, reglab; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_path_has_a_named_line_for_each_column():
    figure = reglab.path(X, y, "lasso", [884, 0, 8840, 88.4]).plot()
    exact = [Lasso(alpha, tol=1e-12, max_iter=10**5).fit(Z, y).coef_ for alpha in (0.1, 1, 10)]
    for name, coefs in zip(X.columns, np.transpose(exact), strict=True):
        expected = np.column_stack([[88.4, 884, 8840], coefs])
        assert points(figure, name) == pytest.approx(expected, abs=1e-6)
    assert {it.text for it in figure.layout.annotations} == set(X.columns)


def test_a_column_name_stays_text():
    figure = reglab.path(X[["bmi"]].set_axis(["<b>5%{x}"], axis=1), HIGH, loss="logistic").plot()
    assert figure.data[0].name == figure.layout.annotations[0].text == "&lt;b&gt;5&#37;{x}"


def test_a_wide_path_says_what_it_leaves_out():
    wide = np.random.default_rng(0).standard_normal((30, 90))
    figure = reglab.path(wide, wide[:, 0], "lasso").plot()
    assert figure.layout.title.subtitle.text == "The 70 main features of 90"
    assert len(points(figure, "x1")) == 100


@pytest.mark.parametrize(("loss", "target"), TARGETS)
def test_cross_validation_shows_its_mean_its_error_and_both_choices(loss, target):
    cv = reglab.cross_validate(X, target, "lasso", loss, 3, lams=np.geomspace(1e4, 0.1, 12))
    figure = cv.plot()
    assert points(figure, "mean of the folds")[::-1].T.tolist() == [[*cv.lams], [*cv.mean]]
    assert points(figure, "± 1 standard error")[12:, 1] == pytest.approx(cv.mean + cv.se)
    assert points(figure, "best").tolist() == [[cv.best_lam, cv.mean.min()]]
    assert points(figure, "1 SE")[0, 0] == cv.one_se_lam
    assert (figure.layout.yaxis.title.text == "log-loss") == (loss == "logistic")


@pytest.mark.parametrize(("loss", "target"), TARGETS)
@pytest.mark.parametrize(
    ("columns", "intercept"),
    [(["s5", "s4"], "free"), (["s5", "s4"], "none"), (["s5"], "free"), (["s5"], "penalized")],
)
def test_descent_ends_at_the_solution_on_the_true_contours(loss, target, columns, intercept):
    features, lam = Z[columns] + 0.5, 5000 if loss == "squared" else 40
    settings = {"loss": loss, "intercept": intercept}
    run = reglab.descend(features, target, "lasso", lam, "proximal", steps=3000, **settings)
    figure, end = run.plot(), run.thetas[-1, -2:]
    assert points(figure, "descent").tolist() == run.thetas[:, -2:].tolist()
    assert points(figure, "solution")[0] == pytest.approx(end, abs=1e-5)
    assert points(figure, "cost")[:, 1].tolist() == run.costs.tolist()
    assert points(figure, "exact minimum")[0, 1] == pytest.approx(run.costs[-1])
    assert figure.layout.yaxis.title.text == f"θ{'₁₂'[len(columns) - 1]} ({columns[-1]})"
    budget = np.abs(run.thetas[-1, intercept != "penalized" :]).sum()
    assert points(figure, "constraint region")[:, 1].max() == pytest.approx(budget, abs=1e-5)
    field = figure.data[0]
    height = RegularGridInterpolator((field.y, field.x), field.z, "cubic")(end[::-1])
    assert height == pytest.approx(run.costs[-1] - lam / (2 * len(y)) * budget, rel=0.01)


@pytest.mark.filterwarnings("error", "ignore:path is deprecated")
def test_runs_that_go_nowhere_or_to_infinity_have_a_picture():
    pair = Z[["s5", "s4"]]
    wild = reglab.descend(pair, y, rate=3.0).plot()
    assert "diverged" in wild.layout.title.subtitle.text and wild.layout.xaxis.range[1] < 100
    assert len(points(reglab.descend(pair, y, "none", steps=0).plot(), "descent")) == 1
    assert points(reglab.descend(pair, y, "lasso", 1e9).plot(), "solution").tolist() == [[0, 0]]
    separable = reglab.descend(pair[:40], pair.s5[:40] > 0, "none", loss="logistic").plot()
    assert not list(separable.select_traces({"name": "exact minimum"}))


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (lambda: reglab.path(X, y, lams=[0, 5, 5]), "two different λ above zero"),
        (lambda: reglab.path(X, y, "none"), "has no path"),
        (lambda: reglab.cross_validate(X, y, lams=[1]), "two different λ above zero"),
        (lambda: reglab.descend(Z, y), "two features.*has 10"),
        (lambda: reglab.descend(Z[["s5", "s4"]], y, intercept="penalized"), "'penalized'"),
        (lambda: reglab.descend(Z[["s5", "s5"]], y), "same information"),
        (lambda: reglab.descend(Z[["s5"]].assign(one=1.0), y), "constant"),
        (
            lambda: reglab.descend(np.eye(2001, 2), np.arange(2001) % 2, loss="logistic", steps=1),
            "at most 2,000 rows",
        ),
    ],
)
def test_an_impossible_plot_says_why(result, message):
    made = result()
    with pytest.raises(ValueError, match=message):
        made.plot()
