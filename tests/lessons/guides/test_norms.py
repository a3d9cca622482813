"""The claims of the guide to /norms, and of its presets."""

import numpy as np
import pytest

import reglab
from reglab.data.builtin import DIABETES_NAMES
from tests.lessons.truth.reading import near, screens
from tests.support.guides import guide_step
from tests.support.lessons import facts, now, preset, scene


def screen_at(step, click=0):
    return next(screens(guide_step("norms", step, click)))


def kept(theta):
    return {name for name, value in zip(DIABETES_NAMES, theta[1:], strict=True) if value}


def test_the_region_passes_from_a_circle_to_a_star():
    def diagonal_over_tip(screen, color):
        radii = np.hypot(*screen.lines(screen.panels[0], color)[0].T)
        return radii[len(radii) // 8] / radii[0]

    assert diagonal_over_tip(screen_at(2), "ridge") == near(1)
    assert diagonal_over_tip(screen_at(2, 1), "series2") < 0.5**0.5  # which is the diamond's


def test_only_a_corner_gives_a_zero():
    ridge, nearly, lasso = (screen_at(3, click).thetas[0][2] for click in range(3))
    assert ridge > 2 * nearly > lasso == 0


def test_the_straight_line_falls_below_the_curve_only_for_q_under_one():
    for click, color, side in ((0, "ridge", 1), (1, "series2", -1)):
        screen = screen_at(4, click)
        (curve,), (chord,) = (screen.lines(screen.panels[1], it) for it in (color, "ink"))
        x, y = curve[(curve[:, 0] > 0) & (curve[:, 0] < 1)].T
        assert np.interp(chord[:, 0], *curve.T) == near(chord[:, 1], 1e-3)
        assert (np.sign(np.interp(x, *chord.T) - y) == side).all()


def test_the_solution_jumps_between_two_valleys():
    for click in (0, 1):
        screen = screen_at(5, click)
        falling = np.diff(screen.lines(screen.panels[0], "series2")[0][:, 1]) < 0
        assert np.sum(falling[:-1] & ~falling[1:]) == 2
        assert (screen.thetas[0][1] == 0) == click
    path = np.array([screen.moved(lam=it).thetas[0][1] for it in screen.scene.sweeps[0].values])
    assert path[path > 0].min() == near(0.8, abs=0.02)


def test_the_three_rules():
    screen = screen_at(6, 1)
    strength = screen.lam / 800
    expected = [1.2, 1.2 - strength, 1.2 / (1 + 2 * strength)]
    assert [it[1] for it in screen.thetas[:3]] == near(expected)


def test_the_examples_of_the_rules():
    screen = screen_at(6)
    panels = {it.id: it for it in screen.panels}
    for id, color, kept in (("proportional", "ridge", [1, 0.15]), ("soft", "lasso", [1.5, 0])):
        points = np.vstack(screen.lines(panels[id], color))
        assert np.interp([2, 0.3], *points[np.isfinite(points[:, 0])].T) == near(kept)


def test_the_best_subsets_are_not_nested():
    assert kept(screen_at(7).thetas[0]) == {"bmi", "bp", "s1", "s5"}
    assert kept(screen_at(7, 1).thetas[0]) == {"sex", "bmi", "bp", "s3", "s5"}


def test_the_lasso_keeps_the_same_five_and_shrinks_them():
    screen = screen_at(8)
    subset, lasso = screen.thetas
    assert kept(subset) == kept(lasso)
    assert (np.abs(lasso[1:]) <= np.abs(subset[1:])).all()
    assert screen.readouts[0] < screen.readouts[1]
    same = [
        len({frozenset(kept(it)) for it in screen.moved(size=k).thetas}) == 1 for k in range(1, 10)
    ]
    assert sum(same) >= 4
    assert all(np.diff(screen.moved(size=k).readouts[:2]) > -1e-6 for k in range(11))


@pytest.mark.parametrize("seed", range(7, 31))
def test_the_challenge_needs_q_below_one(seed):
    def passes(q):
        link = guide_step("norms", 9, 1).replace("seed=7", f"seed={seed}").replace("q=1", f"q={q}")
        return np.char.startswith(reglab.scene(link).check[0].values, "✓")

    assert not passes(1).any()
    assert passes(0.3).sum() >= 5


def test_the_presets():
    path = facts("norms")["coef"]
    assert now("norms", "coef")[1] == 0 < now("norms", "coef")[0]
    assert np.abs(np.diff(path, axis=0)).max(axis=0).min() > 0.3
    assert now(preset("norms", "diamond"), "coef")[1] == 0
    assert facts(preset("norms", "Just above"))["coef"].all()
    ridge, square = (np.divide(*now(preset("norms", it), "coef")) for it in ("circle", "square"))
    assert 1 < square < ridge < 1.2 / 0.5
    assert scene(preset("norms", "best five")).sweep("size").start == 5
