"""What the guide and the presets of /folds say is what their pictures show."""

import numpy as np
import pytest

import reglab
from tests.support.guides import guide_step
from tests.support.lessons import facts, index, now, preset, scene


def step(number, click=0):
    return guide_step("folds", number, click)


def at(link, name):
    return facts(link)[name][..., index(link)]


def test_the_data_is_as_described():
    assert len(scene(step(1)).panels[0].handles.points) == 30
    assert len(scene(step(1)).tables["Coefficients"]["Term"]) == 13
    assert len(facts(step(3))["errors"]) == 5
    assert len(scene(step(7, 1)).panels[0].marks[0]["x"]) == 150


@pytest.mark.parametrize("seed", range(50, 55))
def test_the_training_error_always_prefers_the_smallest_lam(seed):
    assert (np.diff(facts(f"{step(2)}&seed={seed}")["train"]) > 0).all()


def test_the_validation_error_shows_the_overfitting():
    assert round(at(step(3), "errors")[0], 2) == 0.04 and 8.5 < at(step(3, 1), "errors")[0] < 9


def test_the_folds_disagree():
    assert at(step(4), "errors").round(2).tolist() == [0.05, 0.09, 0.51, 0.02, 0.19]
    assert len(set(facts(step(5))["errors"].argmin(axis=1))) >= 4


def test_the_rule_picks_a_larger_lam_than_the_best():
    best, one_se = facts(step(6, 1))["chosen"]
    assert one_se > 3 * best


@pytest.mark.parametrize("link", [step(7, 1), preset("folds", "lowest")])
def test_the_best_lam_predicts_well_though_worse_than_promised(link):
    assert index(link) == facts(link)["mean"].argmin()
    assert 1.3 * now(link, "mean") < now(link, "test") < 1.15 * facts(link)["test"].min()


def test_the_errors_that_it_quotes():
    assert [round(now(step(7, 1), name), 2) for name in ("test", "mean")] == [0.16, 0.09]
    assert facts(step(8, 1))["chosen"].round(2).tolist() == [0.14, 0.22]


def test_too_little_and_too_much():
    for name in ("Too little", "Too much"):
        assert now(link := preset("folds", name), "mean") > 4 * facts(link)["mean"].min()


@pytest.mark.parametrize("link", [step(8, 1), preset("folds", "flatters")])
def test_a_test_set_is_fair_to_a_fixed_lam_and_flatters_its_own_choice(link):
    reported, true = now(link, "fixed")
    assert reported == pytest.approx(true, rel=0.05)
    reported, true = facts(link)["chosen"]
    assert reported < 0.75 * true


def test_the_challenge_accepts_the_rule_and_points_towards_it():
    for seed in range(114, 144):
        checked = reglab.scene(f"{step(9, 1)}&seed={seed}")
        lams, mean, se = (checked.facts[name] for name in ("lams", "mean", "se"))
        answer = np.flatnonzero(mean <= mean.min() + se[mean.argmin()])[-1]
        verdicts = checked.check[0].values
        passed = np.char.startswith(verdicts, "✓")
        assert np.array_equal(passed, np.abs(np.arange(len(lams)) - answer) <= 1)
        assert not passed[0]
        too_large = np.char.find(verdicts, "too large") > 0
        assert np.array_equal(too_large, np.arange(len(lams)) > answer + 1)
        assert (mean + se)[mean.argmin()] < 10 ** checked.panels[0].y["range"][1]
