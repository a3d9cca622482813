"""What the presets, captions and answers of /geometry and /descent say."""

import numpy as np
import pytest

from reglab import descend
from reglab.data.builtin import diabetes
from reglab.model.scaling import standardized
from tests.support.lessons import facts, index, now, preset, scene

GRADIENT_RIDGE = "descent?penalty=ridge&method=gradient"


def misses(link):
    return np.linalg.norm(now(link, "walks") - now(link, "coef"), axis=1)


@pytest.mark.parametrize("name", ["corner", "Where the zeros", "Real data"])
def test_the_lasso_opens_at_a_corner_and_ridge_never_reaches_an_axis(name):
    link = preset("geometry", name if name != "corner" else "at a corner")
    assert now(link, "lasso")[0] > 0.2 and now(link, "lasso")[1] == 0
    assert facts(link)["ridge"].all()


def test_the_other_geometry_presets():
    assert now(preset("geometry", "edge"), "lasso").min() > 0.3
    assert now(preset("geometry", "grow"), "ridge")[1] > 3 * 0.1
    assert (now(preset("geometry", "elastic"), "elastic_net") == 0).tolist() == [False, True]


def test_the_kink_holds_the_lasso_at_zero_and_the_dots_lie_on_the_rules():
    link = "geometry?view=kink"
    assert now(link, "lasso")[1] == 0 < now(link, "ridge")[1]
    _, *marks = scene(link).panels[-1].marks
    for rule, dot in (marks[:2], marks[2:]):
        on_rule = [
            np.interp(0.25, x, y) for x, y in zip(rule["x"].values, rule["y"].values, strict=True)
        ]
        assert dot["y"].values == pytest.approx(on_rule, abs=1e-9)


def test_descent_opens_on_a_run_that_lands_in_a_corner():
    X, y = diabetes()
    walk, lam = now("descent", "walks"), scene("descent").sweep("lam").start
    alone = descend(
        standardized(X[:, [8, 7]]),
        (y - y.mean()) / y.std(),
        "lasso",
        lam,
        "proximal",
        0.25,
        start=[0, *walk[0]],
    )
    assert walk[: len(alone.thetas)] == pytest.approx(alone.thetas[:, 1:])
    assert walk[-1, 1] == 0 and misses("descent")[-1] < 1e-6


def test_the_learning_rate_presets():
    slow, right, zigzag, wild = (
        preset("descent", name) for name in ("small", "right", "Zig", "Diverging")
    )
    assert misses(slow)[-1] > 0.3 * misses(slow)[0] and misses(right)[15] < 1e-3
    steps = np.diff(now(zigzag, "walks"), axis=0)
    assert ((steps[1:20] * steps[:19]).sum(axis=1) < 0).all() and not now(zigzag, "diverged")
    assert now(wild, "diverged") and (np.diff(now(wild, "costs")[5:]) > 0).all()


def test_unscaled_features_zigzag_and_then_crawl():
    link = preset("descent", "Unscaled")
    steps = np.diff(now(link, "walks")[:, 1])
    assert (steps[1:5] * steps[:4] < 0).all() and misses(link)[-1] > 0.1


def test_raising_lambda_makes_gradient_steps_diverge_but_not_proximal_ones():
    diverged = facts(f"{GRADIENT_RIDGE}&rate=0.5")["diverged"]
    assert not diverged[0] and diverged[-1]
    assert not facts("descent?penalty=ridge&rate=0.5")["diverged"].any()


def test_a_penalized_path_crosses_the_region_and_a_projected_one_stays_inside():
    link = f"{GRADIENT_RIDGE}&start=-0.5_-0.3"
    radii, edge = np.linalg.norm(now(link, "walks"), axis=1), np.linalg.norm(now(link, "coef"))
    assert radii[0] > edge > 2 * radii.min()
    assert (
        np.linalg.norm(now(link.replace("gradient", "projected"), "walks")[1:], axis=1).max()
        < edge + 1e-9
    )


@pytest.mark.parametrize("link", ["descent?view=race", preset("descent", "Chatter")])
def test_subgradient_steps_chatter_and_proximal_steps_land(link):
    chatter = now(link, "gradient")[50:]
    assert chatter.all() and (np.diff(np.sign(chatter)) != 0).sum() >= 6
    assert not now(link, "proximal")[50:].any()
    assert now(link, "proximal_gap")[-1] < 1e-9 < now(link, "gradient_gap")[-1]


@pytest.mark.parametrize("penalty", ["ridge", "lasso", "elastic_net"])
def test_the_two_arrows_make_up_the_step(penalty):
    link = f"descent?view=arrows&penalty={penalty}"
    here, lam = now(link, "walks"), scene(link).sweep("lam").start
    rho = {"ridge": 0, "lasso": 1, "elastic_net": 0.5}[penalty]
    by_penalty = -0.3 * lam / 442 * (rho / 2 * np.sign(here) + (1 - rho) * here)
    assert here + now(link, "by_data") + by_penalty == pytest.approx(now(link, "after"), abs=1e-8)


def test_at_rest_the_arrows_are_equal_and_opposite():
    link = "descent?view=arrows"
    step = (now(link, "after") - now(link, "walks"))[40]
    assert np.linalg.norm(step) < 1e-4 * np.linalg.norm(now(link, "by_data")[40])


def test_penalizing_the_intercept_sinks_the_line():
    free, bound = (now(preset("descent", name), "coef") for name in ("is free", "penalized too"))
    middle = [1, 0.4]  # the mean of x
    assert bound @ middle < free @ middle - 0.2


def test_weights_run_away_on_separable_data_until_lambda_holds_them():
    link = preset("descent", "Runaway")
    assert (np.diff(np.linalg.norm(now(link, "walks"), axis=1)) > 0).all()
    assert "separable" in scene(link).note[0].values[0]
    assert misses(f"{GRADIENT_RIDGE}&data=separable")[-1] < 1e-3


def test_early_stopping_stays_near_the_ridge_path():
    link = "descent?view=early"
    distances, lams = facts(link)["distances"], scene(link).sweep("lam").values
    assert distances.min(axis=1).max() < 0.15 * np.linalg.norm(facts(link)["walk"][-1])
    assert distances[index(link, "step")].argmin() == index(link)
    assert 1 / 3 < lams[distances[3].argmin()] / (442 / (0.15 * 3)) < 3
