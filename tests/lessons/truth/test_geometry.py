from dataclasses import replace

import numpy as np
import pytest

from tests.lessons.truth.planes import check_fit, check_solution, model_of, whole
from tests.lessons.truth.reading import in_view, near, random_links, screens

EDGES = [
    *(f"geometry?view={view}&centre=2.8_0.7" for view in ("objective", "surface", "constraint")),
    "geometry?view=map&centre=1.3_0.45&lam=584",
    "geometry?view=map&lam=10000",
]


def inside(outline, point):
    """By the number of edges that a ray to the right crosses."""
    a, b = outline[:-1] - point, outline[1:] - point
    spans = (a[:, 1] > 0) != (b[:, 1] > 0)
    a, b = a[spans], b[spans]
    return np.sum(a[:, 0] - a[:, 1] * (b[:, 0] - a[:, 0]) / (b[:, 1] - a[:, 1]) > 0) % 2 == 1


@pytest.mark.parametrize("link", [*EDGES, *random_links("geometry", 60)])
def test_what_is_shown(link):
    for screen in screens(link):
        values, (*thetas, lowest) = screen.values, screen.thetas
        penalties = ("ridge", "lasso") if values.penalty == "both" else (values.penalty,)
        models = [model_of(screen, penalty, squared=True) for penalty in penalties]
        if values.view == "kink":
            check_kink(screen, models, penalties)
            continue
        replace(models[0], lam=0).assert_minimum(lowest)
        budgets = [model.budget(theta) for model, theta in zip(models, thetas, strict=True)]
        if values.view == "surface":
            assert screen.readouts == near([*thetas[0][1:], *budgets])
            check_surfaces(screen, models[0], lowest, thetas[0])
            continue
        assert screen.readouts == near(budgets)
        for panel, penalty, model, theta in zip(
            screen.panels, penalties, models, thetas, strict=False
        ):
            check_solution(screen, panel, model, penalty, theta)
            check_fit(screen, model, penalty, theta)
            guess = values.guess if values.view != "map" else None
            title = [*guess, model.loss(whole(model, guess))] if guess else theta[1:]
            assert screen.numbers(panel.title) == near(title)
            assert screen.dots(panel, "none")[0][0] == near(lowest[1:])
            assert in_view(panel, [lowest[1:], theta[1:]]).all()
            if values.view == "map":
                check_map(screen, panel, model, penalty, lowest, theta)
        if values.view == "objective":
            panel = screen.panels[1]
            check_solution(screen, panel, models[0], values.penalty, thetas[0])
            ring = screen.lines(panel, values.penalty)[0][:60:6]
            assert np.ptp([models[0].cost(whole(models[0], it)) for it in ring]) < 1e-8


def check_map(screen, panel, model, penalty, lowest, theta):
    strips, names = screen.lines(panel, penalty), panel.labels[1:3]
    for strip, name, coefficient in zip(strips, names, theta[1:], strict=True):
        assert in_view(panel, screen.points(name)).all()
        if model.rho:
            assert inside(strip, screen.points(name)[0])
            assert inside(strip, lowest[1:]) == (coefficient == 0)


def check_surfaces(screen, model, lowest, theta):
    """The surfaces are drawn in a cube, whose scale is read from the first one's dot."""
    model.assert_minimum(theta)
    dots = [[screen.now(it.marks[-1][key])[0] for key in "xyz"] for it in screen.panels]
    loss, origin, cost = np.array(dots)
    assert np.abs(np.array(dots)[:, :2]).max() <= 1
    scale = np.linalg.norm(loss[:2] - origin[:2]) / np.linalg.norm(lowest)
    assert (loss - origin)[:2] == near(scale * lowest[1:])
    assert (cost - origin)[:2] == near(scale * theta[1:])
    least = model.loss(lowest)
    heights = [
        lambda at: model.loss(at) - least,
        lambda at: model.cost(at) - model.loss(at),
        lambda at: model.cost(at) - least,
    ]
    unit = (cost - origin)[2] / heights[2](theta)
    for panel, height in zip(screen.panels, heights, strict=True):
        _, *slices = (
            np.column_stack([screen.now(mark[key]) for key in "xyz"]) - origin
            for mark in panel.marks
            if "fill" in mark
        )
        points = np.concatenate(slices)[::7]
        true = [unit * height(whole(model, it[:2] / scale)) for it in points]
        assert points[:, 2] == near(true, 1e-5, 1e-7)
        assert np.abs(points + origin).max() <= 1.001


def check_kink(screen, models, penalties):
    best, *threshold = screen.readouts
    strength = screen.lam / 800  # The view stands on 400 rows of uncorrelated features.
    for panel, penalty, rho, theta in zip(
        screen.panels, penalties, (it.rho for it in models), screen.thetas, strict=False
    ):
        at, cost = screen.lines(panel, penalty)[1].T
        expected = (at - best) ** 2 / 2 + strength * (rho * np.abs(at) + (1 - rho) * at**2)
        top = panel.y["range"][1]
        assert np.minimum(cost, top) == near(np.minimum(expected, top))
        shrunk = np.sign(best) * max(abs(best) - strength * rho, 0) / (1 + 2 * strength * (1 - rho))
        dot, rule = screen.dots(panel, penalty)[0][0], screen.lines(screen.panels[-1], penalty)[0]
        shown = [dot[0], theta[2], *screen.numbers(panel.title), np.interp(best, *rule.T)]
        assert shown == near([shrunk] * 4)
        assert dot[1] <= expected.min() + 1e-12
    assert threshold == near([strength * rho] if rho else [])
