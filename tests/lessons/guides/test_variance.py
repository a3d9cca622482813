"""What the guide to bias and variance says of its own pictures."""

import numpy as np
import pytest

from reglab.evaluation.bias_variance import bias_variance
from reglab.lessons.variance.sparsity import linear_sample
from tests.lessons.truth.reading import screens
from tests.support.guides import guide_step
from tests.support.lessons import facts, now, scene


def link(step, click=0):
    return guide_step("variance", step, click)


def best_lam(step, click):
    return scene(link(step, click)).sweep("lam").values[facts(link(step, click))["total"].argmin()]


def test_a_large_lambda_makes_the_fits_agree_and_miss_the_truth():
    assert now(link(1, 1), "variance") > 0.5 > 50 * now(link(2, 1), "variance")
    assert now(link(3, 1), "bias2") > 0.4 and facts(link(3, 1))["bias2"][0] < 1e-6


def test_the_variance_falls_and_the_bias_rises():
    drawn = facts(link(4))
    visible = drawn["bias2"] > 1e-5
    assert (np.diff(drawn["variance"]) < 0).all() and (
        np.diff(drawn["bias2"])[visible[:-1]] > 0
    ).all()


def test_the_best_lambda_has_a_little_bias_and_little_of_the_variance():
    assert now(link(5, 1), "total") == facts(link(5, 1))["total"].min()
    assert now(link(5), "noise") == pytest.approx(0.3**2)
    assert now(link(5), "bias2") < 1e-6 < now(link(5, 1), "bias2") < 0.01
    assert now(link(5, 1), "variance") < 0.1 * now(link(5), "variance")


def test_more_noise_needs_a_larger_lambda_and_more_points_hardly_any():
    assert best_lam(6, 0) == scene(link(6)).sweep("lam").start == pytest.approx(0.06, 0.1)
    assert best_lam(6, 1) == scene(link(6, 1)).sweep("lam").start == pytest.approx(0.4, 0.05)
    assert now(link(6, 2), "variance") < 0.02 * facts(link(6, 1))["variance"][0]
    assert now(link(6, 2), "total") < 1.05 * facts(link(6, 2))["total"].min()


@pytest.mark.parametrize(
    ("step", "winner", "loser"),
    [(7, "sparse_lasso", "sparse_ridge"), (8, "dense_ridge", "dense_lasso")],
)
def test_which_penalty_wins_also_on_new_samples(step, winner, loser):
    for seed in range(42, 62):
        drawn = facts(f"{link(step, 1)}&seed={seed}")
        assert drawn[winner].min() < drawn[loser].min()


def test_on_the_sparse_truth_the_lassos_zeros_lower_the_variance_at_little_bias():
    screen = next(screens(link(7, 1)))
    lasso = screen.thetas[2][1:]
    assert lasso[:3].all() and np.count_nonzero(lasso[3:]) < 5
    X, _, truth = linear_sample(24, 3, 0.3, 42)
    new = np.random.default_rng(0).standard_normal((500, 24))
    ridge, lasso = (
        bias_variance(X, X @ truth, 0.3, new, new @ truth, it, [screen.lam], resamples=50)
        for it in ("ridge", "lasso")
    )
    assert lasso.variance < ridge.variance and lasso.bias2 < 0.05
