import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import PolynomialFeatures

from reglab.data.generators import two_classes
from tests.lessons.truth.reading import (
    Model,
    in_view,
    near,
    random_links,
    rho_of,
    screens,
    with_ones,
)


def right(model, theta):
    """The fewest and the most rows that can count as right, since a score of 0 is a tie."""
    margins = (2 * model.y - 1) * (model.X @ theta)
    return np.sum(margins > 1e-12), np.sum(margins > -1e-12)


@pytest.mark.parametrize("link", ["logistic?data=cancer", *random_links("logistic", 12)])
def test_what_is_shown(link):
    for screen in screens(link, 4):
        (check_cancer if screen.values.data == "cancer" else check_boundary)(screen)


def check_boundary(screen):
    values, (picture, losses, accuracies, sizes) = screen.values, screen.panels
    (zeros,), (ones,) = screen.dots(picture, "negative"), screen.dots(picture, "positive")
    expand = PolynomialFeatures(values.degree, include_bias=False).fit_transform
    X, y = expand(np.vstack([zeros, ones])), np.repeat([0, 1], [len(zeros), len(ones)])
    points, labels = (it[200:] for it in two_classes(values.data, 800, values.seed))
    train = Model(with_ones(X, X), y, screen.lam, rho_of(values.penalty, values.mix), True)
    test = Model(with_ones(expand(points), X), labels, logistic=True)
    theta, unscaled = screen.thetas
    train.assert_minimum(theta)
    assert with_ones(X) @ unscaled == near(train.X @ theta, abs=1e-6)
    assert screen.stems(sizes, values.penalty) == near(theta[1:])
    assert screen.numbers(sizes.title) == [np.count_nonzero(theta[1:])]
    for k, (color, model) in enumerate({"train": train, "test": test}.items()):
        loss, percent = screen.readouts[k::2]
        assert [loss, screen.dots(losses, color)[0][0, 1]] == near([model.error(theta)] * 2)
        fewest, most = right(model, theta)
        assert fewest <= round(percent / 100 * len(model.y)) <= most
        assert screen.dots(accuracies, color)[0][0, 1] == near(percent / 100)
    # Each point of the boundary has both classes within a cell of the grid it was traced on.
    (edge,) = screen.lines(picture, "ink")
    edge = edge[in_view(picture, edge)]
    if len(edge):
        offsets = np.linspace(-0.075, 0.075, 31)[:, None, None] * np.eye(2)
        around = (edge[::5, None] + offsets.reshape(-1, 2)).reshape(-1, 2)
        scores = (with_ones(expand(around)) @ unscaled).reshape(len(edge[::5]), -1)
        assert (scores.min(axis=1) <= 1e-9).all() and (scores.max(axis=1) >= -1e-9).all()


def check_cancer(screen):
    data = load_breast_cancer(return_X_y=True)
    X, X_test, y, y_test = train_test_split(*data, test_size=0.2, random_state=33)
    test = Model(with_ones(X_test, X), y_test, logistic=True)
    for k, penalty in enumerate(("none", "ridge", "lasso")):
        panel, theta = screen.panels[2 * k + 1], screen.thetas[k]
        if k:
            Model(with_ones(X, X), y, screen.lam, k - 1, True).assert_minimum(theta)
        assert screen.stems(panel, penalty) == near(theta[1:])
        assert screen.numbers(panel.title) == near([right(test, theta)[0], test.error(theta)])
        size, used = np.linalg.norm(theta[1:]), np.count_nonzero(theta[1:])
        assert screen.numbers(screen.scene.readouts[k]) == near([size, used])
