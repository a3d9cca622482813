import re

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.model_selection import train_test_split

from reglab.data.generators import correlated_groups
from tests.lessons.truth.reading import Model, near, random_links, rho_of, screens, with_ones


@pytest.mark.parametrize("link", random_links("elastic_net", 8))
def test_what_is_shown(link):
    for screen in screens(link, 4):
        X, y = correlated_groups(screen.values.correlation, screen.values.seed)
        (check_groups if screen.values.view == "groups" else check_tuning)(screen, X, y)


def check_groups(screen, X, y):
    for k, penalty in enumerate(("lasso", "elastic_net", "ridge")):
        (sample, shares), theta = screen.panels[2 * k : 2 * k + 2], screen.thetas[k]
        rho = rho_of(penalty, screen.values.mix)
        Model(with_ones(X[:50], X[:50]), y[:50], screen.lam, rho).assert_minimum(theta)
        assert screen.stems(sample, penalty) == near(theta[1:])
        assert screen.numbers(sample.title) == [np.count_nonzero(theta[1:])]
        bars = screen.lines(shares, penalty)[0][1::5, 1]
        assert screen.readouts[k] == near(bars[:12].sum() / 3)
        assert (bars[theta[1:] != 0] > 0).all() and (bars[theta[1:] == 0] < 1).all()


def check_tuning(screen, X, y):
    values, (heat, sizes, predictions), (theta,) = screen.values, screen.panels, screen.thetas
    if values.data == "diabetes":
        X, y = load_diabetes(return_X_y=True, scaled=False)
    rows = 353 if values.data == "diabetes" else 50
    X, X_test, y, y_test = train_test_split(X, y, train_size=rows, random_state=values.seed)
    lam, mix, *_ = map(float, re.findall(r"= (\d+(?:\.\d+)?(?:e[+-]\d+)?)", screen.scene.note[0]))
    ((star_lam, star_row),) = screen.dots(heat, "ink")[0]
    assert [lam, mix] == near([star_lam, float(heat.y["ticktext"][int(star_row)])], 1e-3, 1e-3)
    darkest = screen.lines(heat, "elastic_net")[0].reshape(-1, 5, 2)[:, :4]
    star = [star_lam, star_row]
    assert ((darkest.min(axis=1) < star) & (star < darkest.max(axis=1))).all(axis=1).any()
    if values.sklearn:  # The mix is shown to three digits, and l1_ratio in full.
        ratio = float(re.findall(r"\d\.\d+", screen.scene.note[0])[-1])
        exact = 2 * ratio / (1 + ratio)
        assert mix == near(exact, 5e-3)
        mix = exact
    Model(with_ones(X, X), y, screen.lam, mix).assert_minimum(theta)
    assert screen.stems(sizes, "elastic_net") == near(theta[1:])
    assert screen.readouts == [np.count_nonzero(theta[1:])]
    held_out, (dots,) = Model(with_ones(X_test, X), y_test), screen.dots(predictions, "test")
    assert dots == near(np.column_stack([y_test, held_out.X @ theta])[: len(dots)])
    assert screen.numbers(predictions.title) == near([held_out.error(theta)])
    assert len(dots) == len(y_test) or str(len(y_test)) in screen.words(predictions.title)
