import numpy as np
import pytest
from sklearn import linear_model
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from reglab import cross_validate, fit
from reglab.evaluation.cross_validation import extend_grid
from reglab.model.conversions import to_sklearn
from tests.support.optimality import LOSS_NAMES, PENALIZED
from tests.support.problems import correlated

pytestmark = pytest.mark.filterwarnings("error")


def pipeline_errors(X, y, penalty, lam, loss, steps=()):
    """Five folds of 60 rows leave 48 to train on, which is what the estimator's λ is set for."""
    name, arguments = to_sklearn(penalty, lam * 48 / 60, 0.5, 48, loss)
    estimator = getattr(linear_model, name)(**arguments, tol=1e-11, max_iter=100_000)
    splitter = (KFold if loss == "squared" else StratifiedKFold)(5, shuffle=True, random_state=7)
    scoring = "neg_mean_squared_error" if loss == "squared" else "neg_log_loss"
    pipeline = make_pipeline(*steps, StandardScaler(), estimator)
    return -cross_val_score(pipeline, X, y, cv=splitter, scoring=scoring)


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_errors_match_a_pipeline_on_the_same_folds(penalty, loss):
    X, y = correlated(60, 5, loss=loss)
    X = X * [1, 10, 100, 0.1, 1] + 4
    ours = cross_validate(X, y, penalty, loss, folds=5, seed=7, lams=[1, 8])
    theirs = np.array([pipeline_errors(X, y, penalty, lam, loss) for lam in (1, 8)])
    assert ours.mean == pytest.approx(theirs.mean(axis=1), rel=1e-6)
    assert ours.se == pytest.approx(theirs.std(axis=1, ddof=1) / 5**0.5, rel=1e-5)


def test_preprocessing_is_learnt_inside_each_fold():
    X, y = correlated(60, 3)
    X[::4, 0] = np.nan

    def steps():
        return SimpleImputer(), PolynomialFeatures(2, include_bias=False)

    def preprocess(rows):
        return make_pipeline(*steps()).fit(rows).transform

    ours = cross_validate(X, y, "lasso", folds=5, seed=7, preprocess=preprocess)
    theirs = pipeline_errors(X, y, "lasso", ours.lams[30], "squared", steps())
    assert ours.errors[:, 30] == pytest.approx(theirs, rel=1e-7)


def test_given_folds_and_settings_are_used_as_they_are():
    X, y = correlated(30, 3)
    folds = [(np.arange(10), np.arange(10, 20)), (np.arange(20), np.arange(20, 30))]
    settings = {"mix": 0.2, "standardize": False, "penalty_weights": [0, 1, 3]}
    ours = cross_validate(X, y, "elastic_net", folds=iter(folds), lams=[6], **settings)
    for (train, test), lam, errors in zip(folds, [2, 4], ours.errors, strict=True):
        model = fit(X[train], y[train], "elastic_net", lam, **settings)
        assert errors == pytest.approx([np.mean((model.predict(X[test]) - y[test]) ** 2)])


def test_the_choices_of_lam_do_not_depend_on_the_order_of_the_grid():
    X, y = correlated(50, 20)
    result = cross_validate(X, y, "lasso")
    best = result.mean.argmin()
    within = result.mean <= result.mean[best] + result.se[best]
    assert result.best_lam == result.lams[best] < result.one_se_lam == result.lams[within][0]
    rising = cross_validate(X, y, "lasso", lams=result.lams[::-1])
    assert (rising.best_lam, rising.one_se_lam) == (result.best_lam, result.one_se_lam)
    assert cross_validate(X, y, "lasso", lams=[1e5, 1e7, 1e6]).best_lam == 1e7


def test_progress_rises_to_one():
    shares = []
    cross_validate(
        *correlated(40, 3, loss="logistic"), "lasso", "logistic", 3, progress=shares.append
    )
    assert len(shares) > 3
    assert (np.diff(shares) > 0).all()
    assert shares[-1] == 1


def test_a_class_rarer_than_the_folds_still_works():
    X, _ = correlated(40, 3)
    assert np.isfinite(cross_validate(X, np.arange(40) < 3, loss="logistic").mean).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"folds": 1}, "at least 2"),
        ({"folds": 21}, "at least 21 rows"),
        ({"folds": [([0, 1], [2])]}, "at least 2"),
        ({"folds": [([0, 1], [1])] * 2}, "overlap"),
        ({"folds": [([0, 1], [20])] * 2}, "outside"),
        ({"folds": [([0, 1], [])] * 2}, "non-empty"),
        ({"X": np.full((20, 3), np.nan)}, "NaN"),
        ({"y": np.arange(20) == 0, "loss": "logistic"}, "2 rows of each class"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(change, cause):
    X, y = correlated(20, 3)
    with pytest.raises(ValueError, match=cause):
        cross_validate(**{"X": X, "y": y, **change})


def nearly_noiseless(rows):
    """One large effect and four small ones, which enter below 1% of the largest λ."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 40))
    return X, X[:, :5] @ [50, 0.5, -0.5, 0.4, 0.4] + 0.05 * random.normal(size=rows)


def test_the_default_grid_goes_on_while_its_end_is_clearly_best():
    (X, y), shares = nearly_noiseless(535), []
    result = cross_validate(X[:35], y[:35], "lasso", progress=shares.append)
    assert (np.diff(result.lams) < 0).all() and (np.diff(shares) > 0).all()
    assert (
        np.mean((fit(X[:35], y[:35], "lasso", result.best_lam).predict(X[35:]) - y[35:]) ** 2)
        < 0.02
    )
    given = cross_validate(X[:35], y[:35], "lasso", lams=result.lams)
    assert result.errors == pytest.approx(given.errors)
    assert len(cross_validate(X[:35], y[:35], "lasso", lams=result.lams[:100]).lams) == 100
    assert len(cross_validate(*correlated(200, 3), "lasso").lams) == 100


def test_a_rising_grid_of_round_values_is_extended_with_round_values():
    def validate(lams, progress):
        return cross_validate(*nearly_noiseless(35), "lasso", lams=lams)

    lams = extend_grid(np.array([100.0, 200, 500, 1000]), validate).lams
    assert lams[-10:] == pytest.approx([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000])


@pytest.mark.parametrize("scale", [1e100, 1e-100])
@pytest.mark.parametrize(("penalty", "power"), [("ridge", 0), ("lasso", 1)])
def test_the_choices_of_lam_follow_the_scale_of_y(penalty, power, scale):
    X, y = correlated(50, 8)
    plain, scaled = cross_validate(X, y, penalty), cross_validate(X, y * scale, penalty)
    assert scaled.se / scale**2 == pytest.approx(plain.se)
    assert scaled.one_se_lam / scale**power == pytest.approx(plain.one_se_lam)
