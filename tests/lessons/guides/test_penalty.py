"""What the guide to the penalty says of its own pictures."""

import numpy as np
import pytest

from reglab.data.curves import sample
from tests.support.guides import guide_step
from tests.support.lessons import facts, now

DATA = sample("sine", 15, 0.3, 42)


def link(step, click=0):
    return guide_step("penalty", step, click)


def turns(step, click):
    """How often the curve changes from rising to falling, or back."""
    return np.count_nonzero(np.diff(np.sign(np.diff(now(link(step, click), "curves")))))


def test_without_a_penalty_the_coefficients_reach_the_hundreds():
    sizes = np.abs(facts(link(1, 1))["ghost"])
    assert len(sizes) == 12 and sizes.max() < 1000 and np.count_nonzero(sizes > 100) > 6


def test_a_penalty_shrinks_the_coefficients_and_smooths_the_curve():
    before, after = (np.abs(now(link(2, click), "coef")) for click in (0, 1))
    assert (after < before).all() and after.max() < 2
    assert turns(2, 0) >= 8 and turns(2, 1) <= 3


def test_a_huge_lambda_leaves_the_mean():
    assert now(link(3, 1), "curves") == pytest.approx(DATA.y.mean(), abs=0.01)
    assert np.abs(now(link(3, 1), "coef")).max() < 0.001 and abs(DATA.y.mean()) < 0.05


def test_only_the_test_error_falls():
    drawn = facts(link(4))
    assert (np.diff(drawn["train"]) > 0).all()
    assert min(now(link(4, click), "test") for click in (0, 1)) > 3 * drawn["test"].min()
    assert now(link(4, 2), "test") < 1.01 * drawn["test"].min()


def test_the_lasso_sets_most_coefficients_to_zero_and_ridge_none():
    assert now(link(5), "coef").all() and np.count_nonzero(now(link(5, 1), "coef")) < 6
    assert facts(link(5, 1).replace("lasso", "ridge"))["coef"].all()


def test_the_paths_shrink_as_a_group_but_one_can_grow_or_change_sign():
    coefs = facts(link(6))["coef"]
    assert (np.diff(np.linalg.norm(coefs, axis=1)) < 0).all()
    assert (np.diff(np.abs(coefs), axis=0) > 0.01).any() and (coefs[0] * coefs[-1] < 0).any()
    assert coefs[0].argmax() + 1 == 9 and round(coefs[0, 8], -2) == 600
    assert abs(coefs[-1, 8]) < 0.001


def test_without_standardizing_the_swings_return_on_tiny_coefficients():
    assert DATA.x.max() ** 12 == 4096 and turns(7, 1) >= 2 * turns(7, 0)
    assert now(link(7, 1), "test") > 5 * now(link(7), "test")
    coef = np.abs(now(link(7, 1), "coef"))
    assert coef[-1] < 0.1 and coef[-1] * 4096 > 10
