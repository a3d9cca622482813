"""What the guide of /paths says, on the pictures that its steps show."""

from functools import partial

import numpy as np
import pytest

from reglab.data.builtin import DIABETES_NAMES
from reglab.lessons.paths.sets import built_in
from tests.support.guides import guide_step
from tests.support.lessons import facts, index, now, scene

step = partial(guide_step, "paths")


def kept(link):
    return np.flatnonzero(now(link, "coef")).tolist()


def test_the_useless_features_go_first_and_at_last_all_do():
    data = built_in("sparse", 9)
    assert data.X_train.shape == (60, 40) and len(data.y_test) == 940
    assert np.flatnonzero(facts(step(1))["truth"]).tolist() == kept(step(1, 1)) == [0, 1, 2, 3]
    assert len(kept(step(1))) > 30 and not kept(step(2, 1))
    assert (np.abs(now(step(1, 1), "coef")) < np.abs(now(step(1), "coef")))[:4].all()


def test_the_cross_validation_curve_has_a_clear_minimum():
    errors, best = facts(step(3))["cv"], index(step(3, 2))
    assert errors.argmin() == best and min(errors[0], errors[-1]) > 2 * errors[best]


def test_the_one_standard_error_rule_keeps_the_four_that_matter():
    drawn, best = facts(step(4)), index(step(4))
    allowed = np.flatnonzero(drawn["cv"] <= drawn["cv"][best] + drawn["se"][best])
    assert drawn["cv"].argmin() == best and len(kept(step(4))) == 8
    shown = [tag.text for tag in scene(step(4)).panels[1].tags]
    assert len(shown) == 12 and sum(f"x{j + 1}" in shown for j in kept(step(4))) == 5
    assert index(step(4, 1)) == allowed[-1] and kept(step(4, 1)) == [0, 1, 2, 3]


@pytest.mark.parametrize("error", ["cv", "held_out"])
def test_the_lasso_wins_on_a_sparse_truth_and_ridge_on_a_dense_one(error):
    sparse, dense = facts(step(5)), facts(step(5, 1))
    assert 1.1 * sparse[f"lasso_{error}"].min() < sparse[f"ridge_{error}"].min()
    assert 1.1 * dense[f"ridge_{error}"].min() < dense[f"lasso_{error}"].min()
    assert dense["truth"].all() and dense["ridge"].all()


def test_the_largest_coefficient_is_not_the_last_one_kept():
    assert DIABETES_NAMES[np.abs(now(step(6), "coef")).argmax()] == "s1"
    assert [DIABETES_NAMES[j] for j in kept(step(6, 1))] == ["bmi", "s5"]


def test_s3_returns_with_the_other_sign():
    s3 = DIABETES_NAMES.index("s3")
    assert [np.sign(now(step(7, click), "coef")[s3]) for click in range(3)] == [1, 0, -1]


def test_under_ridge_s2_starts_beside_bp_and_is_negative_before_bp_has_shrunk():
    s2, bp = (facts(step(8))["coef"][:, DIABETES_NAMES.index(it)] for it in ("s2", "bp"))
    assert s2[0] == pytest.approx(bp[0], rel=0.1)
    assert s2.min() < 0 and bp[np.argmax(s2 < 0)] > 0.9 * bp[0]


def test_a_named_path_has_the_colour_of_its_word():
    lasso, ridge = ({it.text: it.color for it in scene(step(n)).panels[0].tags} for n in (7, 8))
    assert [lasso["s3"], ridge["s2"], ridge["bp"]] == ["series6", "series5", "series3"]
    assert len(scene(step(2)).panels[0].tags) == 10


@pytest.mark.parametrize("seed", range(10, 22))
def test_the_challenge_accepts_only_the_simplest_models_under_the_line(seed):
    link = f"{step(9, 1)}&seed={seed}"
    words, errors = scene(link).check[0].values, facts(link)["cv"]
    passed, counts = np.char.startswith(words, "✓"), np.count_nonzero(facts(link)["coef"], axis=1)
    (line,) = (it["y"] for it in scene(link).panels[1].marks if "limit" in it.get("parts", ()))
    assert passed.any() and not passed[index(link)]
    assert (errors <= line)[passed].all() and (errors > line)[counts < counts[passed].max()].all()
    assert "larger" in words[0] and "smaller" in words[-1]
