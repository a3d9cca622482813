"""What the guide of /geometry says, against the pictures that its steps show."""

import numpy as np
import pytest

import reglab
from tests.lessons.truth.planes import model_of
from tests.lessons.truth.reading import near, screens
from tests.support.guides import guide_step
from tests.support.lessons import facts, index, now, scene


def link(step, click=0):
    return guide_step("geometry", step, click)


def screen(step, click=0):
    return next(screens(link(step, click)))


def bend(step, click, color):
    shown = screen(step, click)
    return np.polyfit(*shown.lines(shown.panels[-1], color)[0].T, 2)[0]


def test_a_zero_makes_the_curve_straight():
    assert abs(bend(2, 0, "ink")) > 0.5 and bend(2, 1, "ink") == near(0)
    assert abs(bend(5, 0, "lasso")) > 0.2 and bend(5, 1, "lasso") == near(0)


def test_the_contour_through_the_point_keeps_its_loss_and_shrinks_near_the_cross():
    widths = []
    for shown in (screen(3), screen(3, 1)):
        model, (ring,) = model_of(shown, "none"), shown.lines(shown.panels[0], "ink")
        losses = [model.loss(np.append(0, point)) for point in ring]
        assert losses == near([shown.numbers(shown.panels[0].title)[-1]] * len(ring))
        widths.append(np.ptp(ring[:, 0]))
    assert widths[1] < widths[0] / 3


def test_the_ridge_solution_is_the_lowest_point_of_a_circle_that_shrinks():
    shown, solution = screen(4, 1), now(link(4, 1), "ridge")
    model, (circle,) = model_of(shown, "ridge"), shown.lines(shown.panels[0], "ridge")[:1]
    assert min(model.loss(np.append(0, it)) for it in circle) >= model.loss(np.append(0, solution))
    assert (np.diff(np.linalg.norm(facts(link(4))["ridge"], axis=1)) < 0).all()


def test_a_corner_holds_for_many_lambdas_but_not_for_all_data():
    points = facts(link(5))["lasso"]
    assert ((points[:, 0] > 0) & (points[:, 1] == 0)).sum() > 20
    assert now(link(6), "lasso")[1] == 0 and now(link(6, 1), "lasso").all()


def test_the_whole_diamond_is_in_view_and_its_size_depends_on_the_data():
    plane, budget = scene(link(5)).panels[0], np.abs(now(link(5), "lasso")).sum()
    assert budget < np.abs([*plane.x["range"], *plane.y["range"]]).min()
    before, after = (np.abs(now(link(6, click), "lasso")).sum() for click in (0, 1))
    assert after > 1.5 * before


def test_both_coefficients_are_zero_where_the_strips_overlap():
    assert not now(f"{link(6, 1)}&centre=0.1_0.1", "lasso").any()


def test_only_the_lassos_minimum_reaches_zero():
    assert now(link(7), "lasso")[1] > 0 and now(link(7, 1), "lasso")[1] == 0
    assert facts(link(7, 1))["ridge"].all()


def test_ridge_raises_the_coefficient_of_s4_and_the_lasso_drops_it():
    assert [now(link(8, click), "ridge")[1].round(2) for click in (0, 1)] == [0.13, 0.16]
    assert np.ptp(now(link(8, 1), "ridge")) < np.ptp(now(link(8), "ridge")) / 2
    assert now(link(8, 1), "lasso")[1] == 0 < now(link(8, 1), "lasso")[0]
    assert np.corrcoef(model_of(screen(8), "none").X[:, 1:].T)[0, 1] > 0.5


@pytest.mark.parametrize("seed", range(0, 9999, 333))
def test_the_challenge_passes_round_the_first_zero(seed):
    address = link(9, 1).replace("seed=7", f"seed={seed}")
    first, second = sorted(next(screens(address)).values.centre, key=abs)
    # Until then both coefficients move at one speed, which the correlation of 0.4 sets.
    exact = 800 * abs(first) * (1 + 0.4 * np.sign(first * second))
    words, ratios = scene(address).check[0].values, scene(address).sweep("lam").values / exact
    passed = np.char.startswith(words, "✓")
    assert passed[np.abs(ratios - 1) < 0.13].all() and not passed[index(address)]
    assert ratios[passed].min() > 0.79 and ratios[passed].max() < 1.36
    assert all(
        ("Raise" in it) == (ratio < 1)
        for it, ratio in zip(words[~passed], ratios[~passed], strict=True)
    )


def test_the_challenge_says_when_there_is_no_zero():
    assert "Choose the lasso" in reglab.scene("geometry?penalty=ridge&check=1").check[0].values[0]
