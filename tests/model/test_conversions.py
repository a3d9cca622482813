import numpy as np
import pytest
from sklearn import linear_model

from reglab import fit
from reglab.lessons.kit.recipe import Recipe
from reglab.model.conversions import to_glmnet, to_sklearn
from reglab.model.scaling import standardized
from tests.support.optimality import LOSS_NAMES, PENALIZED, RHO
from tests.support.problems import correlated
from tests.support.r import run_r


@pytest.mark.filterwarnings("error", "ignore:Setting penalty=None")
@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", RHO)
def test_scikit_learn_finds_the_same_model(penalty, loss):
    X, y = correlated(80, 6, loss=loss)
    X = standardized(X)
    name, arguments = to_sklearn(penalty, 9.0, 0.3, len(y), loss)
    theirs = getattr(linear_model, name)(**arguments, tol=1e-13)
    if "max_iter" in theirs.get_params():
        theirs.set_params(max_iter=100_000)
    theirs.fit(X, y)
    ours = fit(X, y, penalty, 9.0, 0.3, loss=loss)
    assert ours.coef == pytest.approx(theirs.coef_.ravel(), abs=1e-6)
    assert ours.intercept == pytest.approx(np.ravel(theirs.intercept_)[0], abs=1e-6)
    assert ((ours.coef == 0) == (theirs.coef_.ravel() == 0)).all()


def test_glmnet_parameters_follow_the_spread_of_a_gaussian_target():
    y = [-3, 3, -3, 3]
    assert to_glmnet("ridge", 8, 0.5, y) == {"family": "gaussian", "alpha": 0, "lambda": 6}
    assert to_glmnet("lasso", 8, 0.5, y) == {"family": "gaussian", "alpha": 1, "lambda": 1}
    assert to_glmnet("ridge", 8, 0.5, y, "logistic")["lambda"] == 2


def as_r(recipe):
    call = recipe.glmnet().replace("X, y", "d[,-1], d[,1]")
    return f"cat(format(as.vector(glmnet::{call}$beta), digits=12), '')"


def test_glmnet_finds_the_same_models(tmp_path):
    lines, expected = [], []
    for loss in LOSS_NAMES:
        X, y = correlated(80, 6, loss=loss)
        np.savetxt(tmp_path / loss, np.column_stack([y, X]))
        lines.append(f"d <- as.matrix(read.table('{loss}'))")
        for penalty in PENALIZED:
            given = ", ".join(f"{k}={v!r}" for k, v in to_glmnet(penalty, 9, 0.3, y, loss).items())
            lines.append(f"f <- glmnet::glmnet(d[,-1], d[,1], {given}, thresh=1e-18)")
            lines.append("cat(format(as.vector(f$beta), digits=12), '')")
            expected.extend(fit(X, y, penalty, 9, 0.3, loss=loss).coef)
            weights = [0, 1, 0, 1, 1, 1]
            call = Recipe("", y, list("abcdef"), penalty, 9, 0.3, loss=loss, free=[0, 2])
            lines.append(as_r(call))
            expected.extend(fit(X, y, penalty, 9, 0.3, True, weights, loss).coef)
            plain = {"loss": loss, "standardize": False, "intercept": False}
            lines.append(as_r(Recipe("", y, list("abcdef"), penalty, 9, 0.3, **plain)))
            expected.extend(fit(X, y, penalty, 9, 0.3, **plain).coef)
    assert np.loadtxt(run_r("\n".join(lines), tmp_path)) == pytest.approx(expected, abs=1e-7)
