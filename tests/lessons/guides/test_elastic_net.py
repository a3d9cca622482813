"""What the guide of /elastic_net says, on the pictures that its steps show."""

from functools import partial

import numpy as np
import pytest

from tests.support.guides import guide_step
from tests.support.lessons import facts, index, now, scene

step = partial(guide_step, "elastic_net")


def kept(link, penalty):
    return np.flatnonzero(now(link, penalty)).tolist()


def test_the_lasso_keeps_one_of_each_group_and_others_on_a_new_sample():
    assert not kept(step(1), "lasso")
    assert kept(step(1, 1), "lasso") == kept(step(2), "lasso") == [2, 7, 11]
    again = [j for j in kept(step(2, 1), "lasso") if j < 12]
    assert [j // 4 for j in again] == [0, 1, 2] and not set(again) & {2, 7, 11}
    assert len(kept(step(2, 1), "lasso")) == 4


def test_looser_groups_are_mostly_kept():
    tight, loose = (now(step(3, click), "lasso_share")[:12] for click in (0, 1))
    assert tight.max() <= 0.5 < loose.min()


def test_ridge_shares_equally_and_removes_nothing():
    coefs = now(step(4, 1), "ridge")
    groups = coefs[:12].reshape(3, 4)
    assert coefs.all() and (np.ptp(groups, axis=1) < 0.1 * np.abs(groups.mean(axis=1))).all()


def test_the_mix_runs_from_one_of_a_group_through_whole_groups_to_everything():
    found = [kept(step(5, click), "elastic_net") for click in range(3)]
    assert found == [[2, 7, 11], list(range(12)), list(range(18))]


def test_the_elastic_net_keeps_the_groups_on_other_samples_too():
    shares = now(step(6, 1), "elastic_net_share")
    assert shares[:12].min() == 1 and shares[12:].max() < 0.5


def test_the_error_depends_more_on_lambda_than_on_the_mix():
    errors, (row, column) = facts(step(7, 1))["errors"], facts(step(7, 1))["winner"]
    (best,) = scene(step(7, 1)).sweep("lam").jumps.values()
    assert best == scene(step(7, 1)).sweep("lam").start
    assert np.ptp(errors[row]) > 5 * np.ptp(errors[:, column])


def test_the_best_pair_drops_a_useful_feature_and_keeps_two_noise_features():
    coefs = now(step(7, 1), "coef")
    assert np.flatnonzero(coefs[:12] == 0).tolist() == [4] and np.count_nonzero(coefs[12:]) == 2


def test_the_challenge_needs_both_penalties():
    lasso, ridge = (scene(f"{step(8, 1)}&mix={mix}").check[0].values for mix in (1, 0))
    assert all("smaller ρ" in it for it in lasso) and all("larger ρ" in it for it in ridge)


@pytest.mark.parametrize("seed", range(4, 16))
def test_the_challenge_can_be_passed(seed):
    link = f"{step(8, 1)}&seed={seed}&mix=0.8"
    passed = np.char.startswith(scene(link).check[0].values, "✓")
    used = facts(link)["elastic_net"][passed] != 0
    assert passed.any() and not passed[index(link)]
    assert used[:, :12].all() and used[:, 12:].sum(axis=1).max() <= 2
