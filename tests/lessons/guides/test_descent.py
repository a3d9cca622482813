"""What the guide of /descent says, against the pictures that its steps show."""

import numpy as np
import pytest

import reglab
from tests.lessons.truth.planes import model_of
from tests.lessons.truth.reading import near, screens
from tests.support.guides import guide_step
from tests.support.lessons import index, now


def link(step, click=0):
    return guide_step("descent", step, click)


def misses(address):
    return np.linalg.norm(now(address, "walks") - now(address, "coef"), axis=1)


def model(step, click=0):
    return model_of(next(screens(link(step, click))), "none")


def test_steps_shrink_and_bend_and_cross_contours_at_right_angles():
    walk = now(link(2, 1), "walks")
    assert walk == near(now(link(1, 1), "walks"))
    steps = np.diff(walk, axis=0)
    sizes = np.linalg.norm(steps, axis=1)
    assert (np.diff(sizes) < 0).all() and sizes[-1] < sizes[0] / 100
    assert steps[0] @ steps[-1] < 0.9 * sizes[0] * sizes[-1]
    assert steps[3] == near(-0.5 * model(2).loss_slope(np.append(0, walk[3]))[1:])


def test_a_rate_is_too_small_then_zigzags_then_diverges():
    assert misses(link(3))[-1] > 0.1 * misses(link(3))[0]
    steps = np.diff(now(link(3, 1), "walks")[:6], axis=0)
    assert ((steps[1:] * steps[:-1]).sum(axis=1) < 0).all() and misses(link(3, 1))[-1] < 1e-3
    wild = np.linalg.norm(np.diff(now(link(3, 2), "walks"), axis=0), axis=1)
    assert (np.diff(wild) > 0).all() and (np.diff(now(link(3, 2), "costs")) > 0).all()


def test_the_path_runs_through_the_circle_to_the_solution():
    radii = np.linalg.norm(now(link(4, 1), "walks"), axis=1)
    assert radii[0] > np.linalg.norm(now(link(4, 1), "coef")) > 1.2 * radii.min()
    assert misses(link(4, 1))[-1] < 0.02


def test_the_penalty_shrinks_by_one_factor_and_the_arrows_end_equal_and_opposite():
    here, by_data, after = (now(link(5, 1), name) for name in ("walks", "by_data", "after"))
    assert after - by_data == near((1 - 0.5 * 10 / 30) * here)
    assert np.linalg.norm((after - here)[40]) < 0.01 * np.linalg.norm(by_data[40])


def test_a_larger_lambda_makes_the_same_rate_diverge():
    assert misses(link(6))[-1] < 1e-3 and now(link(6, 1), "diverged")
    jumps = np.diff(now(link(6, 1), "walks")[5:30], axis=0)
    sizes = np.linalg.norm(jumps, axis=1)
    assert (jumps[1:] * jumps[:-1]).sum(axis=1) == near(-sizes[1:] * sizes[:-1])
    assert (np.diff(sizes) > 0).all()
    assert misses(link(6, 1).replace("rate=1", "rate=0.5"))[-1] < 1e-3


def test_gradient_steps_jump_across_zero_and_proximal_steps_stay():
    jumping = now(link(7, 1), "gradient")[50:]
    assert now(link(7), "coef")[1] == 0
    assert jumping.all() and np.count_nonzero(np.diff(np.sign(jumping))) >= 6
    assert jumping.min() > -0.01 and (np.diff(jumping)[jumping[:-1] < 0] > 0.05).all()
    assert not now(link(7, 2), "proximal")[50:].any()


def test_a_penalized_intercept_sinks_the_line():
    free, bound = (model(8).y - model(8).X @ now(link(8, click), "walks")[-1] for click in (0, 1))
    assert free.mean() == near(0, abs=1e-3) and (bound > 0).mean() > 0.8


@pytest.mark.parametrize("seed", range(7, 9999, 400))
def test_the_challenge_passes_the_best_rate_and_hints_towards_it(seed):
    address = link(9, 1).replace("seed=7", f"seed={seed}")
    X = model_of(next(screens(address)), "ridge").X[:, 1:]
    least, most = np.linalg.eigvalsh((X.T @ X + 10 * np.eye(2)) / len(X))
    best, limit = 2 / (least + most), 2 / most

    def says(rate):
        tried = address.replace("rate=0.01", f"rate={rate:.3g}")
        return reglab.scene(tried).check[0].values[index(address)]

    # The slider's rates are at most 17% apart, so one lies between these two.
    assert says(0.85 * best).startswith("✓") and says(best).startswith("✓")
    assert "Raise" in says(0.01) and "Lower" in says(1.1 * limit) and "Lower" in says(10)
