import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from reglab import cross_validate, descend, fit, path
from tests.support.optimality import LOSS_NAMES, PENALIZED
from tests.support.problems import correlated

X, Y = correlated(30, 3)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"])


def spoiled(values, bad):
    values = values.astype(object if bad is None else float)
    values.flat[4] = bad
    return values


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": spoiled(X, np.nan)}, "X contains NaN"),
        ({"X": spoiled(X, -np.inf)}, "X contains infinity"),
        ({"X": X * 1e200}, "too large"),
        ({"X": X * 1e-200}, "too small"),
        ({"X": X + 1j}, "complex"),
        ({"X": csr_array(X)}, "X is sparse"),
        ({"loss": "logistic", "y": np.ma.masked_array(Y > 3, Y > 5)}, "missing"),
        ({"X": FRAME.assign(b="text")}, "X must hold real numbers"),
        ({"X": X[:, 0]}, "two-dimensional"),
        ({"X": X[:0]}, "empty"),
        ({"y": spoiled(Y, np.nan)}, "y contains NaN"),
        ({"y": Y * 1e200}, "too large"),
        ({"y": Y[1:]}, "mismatched lengths"),
        ({"y": X}, "one-dimensional"),
        ({"lam": -1}, "negative"),
        ({"lam": np.nan}, "lam contains NaN"),
        ({"lam": [1, 2]}, "single number"),
        ({"mix": 1.5}, "mix"),
        ({"mix": np.nan}, "mix"),
        ({"penalty": "l3"}, "unknown penalty 'l3'"),
        ({"loss": "hinge"}, "unknown loss 'hinge'"),
        ({"penalty_weights": [1, 1]}, "each of the 3 features"),
        ({"penalty_weights": [1, -1, 1]}, "negative"),
        ({"loss": "logistic"}, "two classes in y, found 30"),
        ({"loss": "logistic", "y": np.ones(30)}, "found 1"),
        ({"loss": "logistic", "y": spoiled(Y > 3, np.nan)}, "NaN"),
        ({"loss": "logistic", "y": spoiled(Y > 3, None)}, "missing"),
        ({"loss": "logistic", "y": pd.Series(["a", None] * 15)}, "missing"),
        ({"loss": "logistic", "y": ["a", np.nan] * 15}, "missing"),
    ],
)
def test_bad_input_is_refused_with_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**{"X": X, "y": Y, **change})


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_a_path_is_the_fits_in_the_order_given(penalty, loss):
    X, y = correlated(60, 4, loss=loss)
    X.flags.writeable = y.flags.writeable = False
    lams, shares = [3, 0, 40, 0.1, 3], []
    fits = path(X, y, penalty, lams, loss=loss, progress=shares.append)
    assert fits.lams.tolist() == lams
    assert fits.standardized_coefs == pytest.approx(fits.coefs * X.std(axis=0))
    for lam, scores in zip(lams, fits.scores(X), strict=True):
        one = fit(X, y, penalty, lam, loss=loss)
        assert scores == pytest.approx(X @ one.coef + one.intercept, abs=1e-7)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_no_penalty_ignores_lam():
    assert fit(X, Y, "none", 50).coef == pytest.approx(fit(X, Y, "ridge", 0).coef)


def test_labels_may_be_any_two_values():
    numeric = fit(X, Y > 3, loss="logistic")
    model = fit(X, pd.Series(np.where(Y > 3, "high", "low")), loss="logistic")
    probabilities = model.predict_proba(X)
    assert model.classes.tolist() == ["high", "low"]
    assert probabilities[:, 0] == pytest.approx(1 / (1 + np.exp(-numeric.scores(X))))
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert (model.predict(X) == model.classes[probabilities.argmax(axis=1)]).all()
    with pytest.raises(ValueError, match="logistic"):
        fit(X, Y).predict_proba(X)


def test_a_frame_is_matched_by_column_name():
    model = fit(FRAME, Y)
    assert model.predict(FRAME[["c", "a", "b"]].assign(note="x")) == pytest.approx(model.predict(X))
    with pytest.raises(ValueError, match=r"lacks columns.*'b'"):
        model.predict(FRAME.rename(columns={"b": "d"}))
    with pytest.raises(ValueError, match="repeat"):
        model.predict(FRAME[["a", "b", "c", "a"]])
    with pytest.raises(ValueError, match="2 columns, but the model has 3"):
        model.predict(X[:, :2])


def test_blas_has_one_thread_during_a_solve_and_its_own_count_after_overlapping_ones():
    code = """
from concurrent.futures import ThreadPoolExecutor
import numpy, reglab, threadpoolctl
X = numpy.random.default_rng(0).normal(size=(30, 9))
def counts():
    return {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
before, inside = counts(), set()
reglab.path(X, X[:, 0], progress=lambda share: inside.update(counts()))
list(ThreadPoolExecutor(4).map(lambda k: reglab.path(X, X[:, k], "elastic_net"), range(9)))
assert inside <= {1} and counts() == before, (before, inside, counts())
"""
    two_threads = {**os.environ, "OPENBLAS_NUM_THREADS": "2"}
    subprocess.run([sys.executable, "-c", code], env=two_threads, check=True)


def test_importing_reglab_leaves_the_heavy_packages_out():
    code = "import sys, reglab; print({'streamlit', 'pandas', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def with_a_gap(kind):
    gap = np.arange(30) == 4
    if kind == "masked":
        return np.ma.masked_array(X, np.outer(gap, [0, 1, 0]))
    days = pd.Series(pd.to_timedelta(np.arange(30) % 7, unit="D")).mask(gap)
    column = {
        "NaT date": days + pd.Timestamp("2020"),
        "NaT duration": days,
        "pd.NA": FRAME.b.astype("Float64").mask(gap),
        "pd.NA among objects": FRAME.b.astype(object).mask(gap, pd.NA),
    }[kind]
    return FRAME.assign(b=column)


@pytest.mark.parametrize(
    "kind", ["masked", "NaT date", "NaT duration", "pd.NA", "pd.NA among objects"]
)
def test_every_kind_of_missing_value_is_refused_unless_it_is_imputed(kind):
    gappy, seen = with_a_gap(kind), []
    with pytest.raises(ValueError, match=r"X contains NaN \(missing"):
        fit(gappy, Y)
    with pytest.raises(ValueError, match=r"y contains NaN \(missing"):
        fit(X, gappy[:, 1] if kind == "masked" else gappy.b)
    cross_validate(gappy, Y, preprocess=lambda rows: seen.append(rows) or np.nan_to_num)
    assert np.argwhere(np.isnan(seen[0])).tolist() == [[4, 1]]


def test_named_penalty_weights_are_matched_by_name():
    named, ordered = pd.Series({"c": 9.0, "a": 0.0, "b": 1.0}), [0, 1, 9]
    expected = fit(X, Y, lam=30, penalty_weights=ordered).coef
    for weights in (named, pd.Series(ordered)):
        assert fit(FRAME, Y, lam=30, penalty_weights=weights).coef == pytest.approx(expected)
    ours, theirs = (cross_validate(FRAME, Y, penalty_weights=w).mean for w in (named, ordered))
    assert ours == pytest.approx(theirs)
    with pytest.raises(ValueError, match=r"penalty_weights lacks.*'b'"):
        fit(FRAME, Y, penalty_weights=named.rename({"b": "d"}))


def test_results_become_frames_with_the_columns_names_and_print_briefly():
    one, many = fit(FRAME, Y), path(FRAME, Y, "lasso")
    scored, run = cross_validate(FRAME, Y), descend(FRAME, Y, steps=7)
    assert one.to_frame().coef.to_dict() == dict(
        zip(["intercept", *"abc"], [one.intercept, *one.coef], strict=True)
    )
    assert many.to_frame().loc[many.lams[50], "b"] == many.coefs[50, 1]
    assert scored.to_frame()["mean"].idxmin() == scored.best_lam
    assert run.to_frame().loc[7, ["cost", "c"]].tolist() == [run.costs[7], run.thetas[7, 3]]
    assert list(path(X, Y).to_frame()) == ["intercept", "x1", "x2", "x3"]
    for result in (one, many, scored, run):
        assert result.columns == ("a", "b", "c")
        assert repr(result).startswith(type(result).__name__) and len(repr(result)) < 100
