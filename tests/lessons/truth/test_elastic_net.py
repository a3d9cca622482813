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
    found = re.findall(r"= (\d+(?:\.\d+)?(?:e[+-]\d+)?)", screen.words(screen.scene.note))
    lam, mix, *theirs = map(float, found)
    field, cursor, star = heat.marks
    ((place, row),) = screen.points(star)
    assert [place, float(heat.y["ticktext"][int(row)])] == near(theirs or [lam, mix], 1e-3)
    column = np.searchsorted(field["x"], place) - 1
    assert field["z"][int(row), column] == field["z"].min()
    assert field["values"][int(row), column] == field["values"].min()
    # The colour bar gives each cell's share above the lowest error.
    bar, excess = field["colorbar"], field["values"] / field["values"].min() - 1
    for shade, text in list(zip(bar["tickvals"], bar["ticktext"], strict=True))[1:]:
        assert ((field["z"] < shade) == (excess < float(text.strip("≥ %")) / 100)).all()
    strength = screen.lam
    if values.sklearn:  # The mix is shown to three digits, and l1_ratio in full.
        exact = 2 * theirs[1] / (1 + theirs[1])
        assert mix == near(exact, 5e-3)
        mix, strength = exact, screen.lam * (2 - exact) / (2 * rows)
    assert screen.points(cursor)[0, 0] == near(strength)
    Model(with_ones(X, X), y, screen.lam, mix).assert_minimum(theta)
    assert screen.stems(sizes, "elastic_net") == near(theta[1:])
    assert screen.readouts == [np.count_nonzero(theta[1:])]
    held_out, (dots,) = Model(with_ones(X_test, X), y_test), screen.dots(predictions, "test")
    assert dots == near(np.column_stack([y_test, held_out.X @ theta])[: len(dots)])
    assert screen.numbers(predictions.title) == near([held_out.error(theta)])
    assert len(dots) == len(y_test) or str(len(y_test)) in screen.words(predictions.title)
