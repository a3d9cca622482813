import re

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.model_selection import KFold

from reglab.lessons.paths.sets import built_in
from tests.lessons.truth.reading import Model, near, random_links, rho_of, screens, with_ones


def cross_validated(X, y, lam, rho):
    """scikit-learn's error on ten folds, with λ/m held fixed."""
    errors = []
    for train, test in KFold(10, shuffle=True, random_state=0).split(X):
        Z, strength = with_ones(X, X[train])[:, 1:], lam / len(y)
        model = Ridge(strength * len(train))
        if rho:
            alpha, ratio = strength * (2 - rho) / 2, rho / (2 - rho)
            model = ElasticNet(alpha, l1_ratio=ratio, tol=1e-9, max_iter=100_000)
        errors.append(np.mean((model.fit(Z[train], y[train]).predict(Z[test]) - y[test]) ** 2))
    return np.mean(errors)


@pytest.mark.parametrize("link", ["paths", *random_links("paths", 14)])
def test_what_is_shown(link):
    for visit, screen in enumerate(screens(link)):
        values, expected = screen.values, []
        own = values.data == "upload"
        data = values.upload if own else built_in(values.data, values.seed, values.hold_out)
        X, y, logistic = data.X_train, data.y_train, data.loss == "logistic"
        other = "lasso" if values.penalty == "ridge" else values.penalty
        for k, penalty in enumerate(["ridge", other] if values.compare else [values.penalty]):
            (paths, errors), theta = screen.panels[2 * k : 2 * k + 2], screen.thetas[k]
            rho = rho_of(penalty, values.mix)
            Model(with_ones(X, X), y, screen.lam, rho, logistic).assert_minimum(theta)
            named = [list(data.names).index(tag.text) + 1 for tag in paths.tags]
            assert np.nan_to_num(screen.dots(paths, "ink")[0][:, 1]) == near(theta[named])
            place, error = screen.dots(errors, penalty)[0][0]
            if values.axis == "lam":
                assert place == screen.lam
            if not own and visit == 0:
                assert error == near(cross_validated(X, y, screen.lam, rho), 1e-4)
            held = []
            if len(data.y_test):
                held = [
                    Model(with_ones(data.X_test, X), data.y_test, logistic=logistic).error(theta)
                ]
            used = np.count_nonzero(theta[1:])
            expected += (held or [error]) if values.compare else [used, error, *held]
            best, one_se = (it[0, 1] for it in screen.dots(errors, "ink"))
            assert best == screen.lines(errors, penalty)[1][:, 1].min() <= one_se
        assert screen.readouts == near(expected)
        check_next_change(screen, list(data.names), k)


def check_next_change(screen, names, column):
    """Down to the λ that the note names, the same features are in the model."""
    note = screen.words(screen.scene.note)
    if not note:
        return
    change = float(re.findall(r"\d[\d.]*(?:e[+-]?\d+)?", note)[-1].rstrip("."))
    lams = screen.scene.sweep("lam").values
    assert change <= screen.lam and any(name[:24] in note for name in names)
    for lam in lams[(1.001 * change < lams) & (lams < screen.lam / 1.001)][:1]:
        assert ((screen.moved(lam=lam).thetas[column] == 0) == (screen.thetas[column] == 0)).all()
