from functools import cache
from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import load_diabetes

from reglab.data.generators import correlated_pair
from reglab.lessons import lesson_named
from tests.lessons.truth.reading import Model, in_view, near, random_links, screens, with_ones

HARD = [
    "norms?q=0.9&correlation=0.95&centre=1_0.9",
    "norms?q=0.3&correlation=-0.9&centre=1.1_1",
    "norms?q=0.7&correlation=0.85&centre=1.5_-0.7",
    "norms?q=1&correlation=-0.8&centre=0.4_2",
    "norms?q=1.1&lam=3000",
    "norms?q=2&correlation=0.85&centre=1.3_0.1",
]
LINE = np.sinh(np.arange(-150, 151) / 50) * 0.6
GRID = np.stack(np.meshgrid(LINE, LINE), axis=-1).reshape(-1, 2)


def color_of(q):
    return {0: "series4", 1: "lasso", 2: "ridge"}.get(q, "series2")


def budget(thetas, q):
    return np.sum(np.abs(thetas) ** q * (thetas != 0), axis=-1)


def plane_loss(values):
    X, y = correlated_pair(values.centre, values.correlation, 1.0)
    gram, moments = X.T @ X / len(y), X.T @ y / len(y)
    return lambda thetas: np.sum(thetas @ gram * thetas, axis=-1) / 2 - thetas @ moments


@pytest.mark.parametrize("link", [*HARD, *random_links("norms", 24)])
def test_what_is_shown(link):
    for screen in screens(link):
        {"region": check_region, "subsets": check_subsets}.get(screen.values.view, check_one)(
            screen
        )


def check_region(screen):
    (plane, shape, paths), q, loss = screen.panels, screen.values.q, plane_loss(screen.values)
    color, (theta, lowest) = color_of(q), (it[1:] for it in screen.thetas)
    model = with_ones(correlated_pair(lowest, screen.values.correlation, 1.0)[0]) * [0, 1, 1]
    if q in (1, 2):
        Model(model, model[:, 1:] @ lowest, screen.lam, 2 - q).assert_minimum(screen.thetas[0])
    around = np.vstack([GRID, theta + GRID[::7] * 1e-4])
    costs = [loss(it) + screen.lam / 800 * budget(it, q) for it in (theta, around)]
    assert costs[0] <= costs[1].min() + 1e-13
    assert screen.dots(plane, color)[-1][0] == near(theta) == screen.numbers(plane.title)
    assert screen.dots(paths, color)[0][:, 1] == near(theta)
    assert screen.readouts == near([*screen.values.centre, budget(theta, q)])
    assert in_view(plane, [theta, lowest]).all()
    (edge,), (contour,) = screen.lines(plane, color), screen.lines(plane, "muted")
    assert budget(edge, q) == near(np.full(len(edge), budget(theta, q)))
    assert loss(contour) == near(np.full(len(contour), loss(theta)))
    assert loss(edge).min() >= loss(theta) - 1e-9
    across, heights = screen.lines(shape, color)[0].T
    assert heights == near(np.abs(across) ** q)


@pytest.mark.parametrize("link", HARD)
def test_no_point_of_a_grid_is_lower_at_any_lam_and_no_line_bridges_a_jump(link):
    screen = next(screens(link))
    q, loss = screen.values.q, plane_loss(screen.values)
    first, second = screen.lines(screen.panels[2], color_of(q))
    drawn = np.isfinite(first[:, 1])
    thetas, strengths = np.column_stack([first[:, 1], second[:, 1]]), first[drawn, 0] / 800
    losses, budgets = loss(GRID), budget(GRID, q)
    least = np.array([np.min(losses + strength * budgets) for strength in strengths])
    assert (loss(thetas[drawn]) + strengths * budget(thetas[drawn], q) <= least + 1e-13).all()
    assert drawn.all() == (q >= 1)
    assert np.nanmax(np.abs(np.diff(thetas, axis=0))) < 0.2
    assert (thetas == 0).any() == (q <= 1)


def check_one(screen):
    three, across = screen.values.view == "thresholds", np.arange(-6000, 6001)[:, None] / 1000
    powers = [0, 1, 2] if three else [screen.values.q]

    def cost(thetas, given, q):
        return (thetas[..., 0] - given) ** 2 / 2 + screen.lam / 800 * budget(thetas, q)

    assert screen.readouts == near([it[1] for it in screen.thetas[:-1]])
    for q, panel, theta in zip(powers, screen.panels[-len(powers) :], screen.thetas, strict=False):
        rule = np.vstack([screen.lines(panel, color_of(q))[0], [1.2, theta[1]]])
        for given, kept in rule[in_view(panel, rule)][::-3]:
            assert cost(np.array([kept]), given, q) <= cost(across, given, q).min() + 1e-12
        assert screen.dots(panel, color_of(q))[0][0] == near([1.2, theta[1]])
    if not three:
        (curve,), (dot,) = (it(screen.panels[0], color_of(q)) for it in (screen.lines, screen.dots))
        points = np.vstack([curve, dot])
        assert points[:, 1] == near(np.minimum(cost(points[:, :1], 1.2, q), 99))
        assert dot[0, 0] == near(theta[1])


@cache
def diabetes():
    X, y = load_diabetes(return_X_y=True, scaled=False)
    return with_ones(X, X), y


@cache
def least_error(size):
    X, y = diabetes()
    subsets = ([0, *it] for it in combinations(range(1, 11), size))
    return min(np.linalg.lstsq(X[:, it], y)[1][0] for it in subsets) / len(y)


def check_subsets(screen):
    size, (subset, lasso) = int(screen.position["size"]), screen.thetas
    model = Model(*diabetes(), *screen.numbers(screen.panels[1].title), 1.0)
    model.assert_minimum(lasso)
    assert np.count_nonzero(subset[1:]) == np.count_nonzero(lasso[1:]) == size
    assert screen.readouts == near([least_error(size), model.error(lasso)])
    assert model.error(subset) == near(least_error(size))
    drawn = zip(screen.panels, ("series4", "lasso"), screen.thetas, strict=False)
    for panel, color, theta in drawn:
        assert screen.lines(panel, color)[0][1::3, 0] == near(theta[1:])
        assert screen.dots(screen.panels[2], color)[0][0] == near([size, model.error(theta)])


@pytest.mark.parametrize("link", [*HARD[:3], "norms?view=one&q=0.3", "norms?view=subsets&size=0"])
def test_the_script_finds_the_same_minimum_by_its_own_search(link):
    for screen in screens(link):
        recipe = lesson_named("norms").recipes(screen.values, screen.position)[0]
        exec(recipe.script(), found := {})
        assert found["theta"] == near(screen.thetas[0], abs=1e-6)
