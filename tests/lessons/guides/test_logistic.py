"""What the guide of /logistic says, on the pictures that its steps show."""

from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

from reglab import fit
from reglab.data.builtin import breast_cancer
from reglab.model.losses import LOSSES
from reglab.scenes.swept import frame_of
from reglab.solvers import NoFiniteSolution
from tests.support.guides import guide_step
from tests.support.lessons import facts, index, now, scene

step = partial(guide_step, "logistic")


def area(link, name):
    """Of the filled shapes of a part, by the shoelace formula. Holes run the other way."""
    total, at = 0, {"lam": index(link)}
    for mark in scene(link).panels[0].marks:
        if "fill" in mark and name in mark["parts"]:
            x, y = frame_of(mark["x"], at), frame_of(mark["y"], at)
            total += np.nansum(x[:-1] * y[1:] - x[1:] * y[:-1]) / 2
    return total


def test_a_line_makes_mistakes_and_degree_six_makes_none():
    assert now(step(1, 1), "train_accuracy") < 0.9 and now(step(3, 1), "train_accuracy") == 1
    assert len(now(step(3, 1), "coef")) == 27


def test_the_worked_scores_have_the_stated_probabilities_and_errors():
    def error(score):
        return LOSSES["logistic"].error(np.array([[score]]), np.ones(1))[0]

    assert [round(100 * np.exp(-error(z))) for z in (-3.0, 0.0, 3.0)] == [5, 50, 95]
    assert [round(error(np.log(p / (1 - p))), 1) for p in (0.9, 0.01)] == [0.1, 4.6]


def test_the_penalty_widens_the_unsure_band():
    links = step(3, 1), step(4, 1)
    assert [area(it, "fit") for it in links] == pytest.approx([4.8 * 4 * 1.04**2] * 2)
    before, after = (1 - area(it, "sure") / area(it, "fit") for it in links)
    assert before < 0.05 and after > 3 * before


def test_the_log_loss_suffers_and_the_accuracy_hardly_does():
    assert now(step(5, 1), "test") > 4 * now(step(5), "test")
    assert now(step(5, 1), "test_accuracy") == pytest.approx(
        now(step(5), "test_accuracy"), abs=0.02
    )


def test_on_separable_classes_each_tenth_of_lambda_adds_more_to_the_coefficients():
    sizes = [now(f"{step(6)}&lam={lam}", "coef") for lam in (1, 0.1, 0.01, 0.001, 0.0001)]
    assert now(step(6), "train_accuracy") == 1 and (np.diff(sizes, axis=0) > 0.8).all()
    assert scene(step(6)).panels[1].x["ticktext"] == ["x₁", "x₂"]


def test_the_lasso_gets_as_many_right_with_16_features():
    assert now(step(7), "ridge_right") == now(step(7, 1), "lasso_right") == 112
    assert [np.count_nonzero(now(step(7, 1), it)) for it in ("ridge", "lasso")] == [30, 16]


def test_the_default_logistic_regression_is_the_ridge_panel():
    X, _, y, _ = train_test_split(*breast_cancer()[:2], train_size=455, random_state=33)
    theirs = LogisticRegression(tol=1e-10, max_iter=1000).fit(scale(X), y).coef_[0]
    assert now(step(8), "ridge") == pytest.approx(theirs, abs=1e-4)
    with pytest.raises(NoFiniteSolution):
        fit(X, y, "none", loss="logistic")


@pytest.mark.parametrize("seed", range(7, 31))
def test_the_challenge_can_be_passed_and_its_hints_point_the_right_way(seed):
    link = f"{step(9, 1)}&seed={seed}"
    words, test = scene(link).check[0].values, facts(link)["test"]
    passed = np.char.startswith(words, "✓")
    assert passed.sum() >= 5 and test[passed].max() <= 1.15 * test.min() < test[~passed].min()
    assert "larger" in words[index(link)] and "smaller" in words[-1]
