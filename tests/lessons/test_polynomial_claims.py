"""What the presets, captions and answers of the polynomial lessons say."""

import numpy as np
import pytest

from reglab.data.curves import powers, sample
from reglab.lessons.kit.polynomials import ACROSS
from reglab.model.scaling import standardized
from tests.support.lessons import facts, index, now, preset, scene

DATA = sample("sine", 15, 0.3, 42)
NOISE = 0.3**2


def error(slug, name, kind="test"):
    return now(preset(slug, name), kind, "degree" if slug == "overfitting" else "lam")


def test_underfit_good_fit_and_overfit_are_unmistakable():
    good = error("overfitting", "Good")
    assert good < 1.5 * NOISE
    assert (
        error("overfitting", "Underfit") > 3 * good and error("overfitting", "Overfit") > 20 * good
    )
    assert error("overfitting", "Underfit", "train") > 3 * error("overfitting", "Good", "train")
    titles = [panel.title for panel in scene("overfitting?view=three").panels]
    assert titles[:2] == ["Degree 1: underfit", "Degree 3: good fit"]
    assert titles[2][3].values[12] == "overfit"


def test_training_error_never_rises_and_reaches_zero_as_the_coefficients_explode():
    drawn = facts("overfitting")
    assert (np.diff(drawn["train"]) < 1e-12).all() and drawn["train"][14] < 1e-15 < drawn["train"][
        13
    ]
    assert (
        drawn["test"][14] > 100 * drawn["test"][5]
        and drawn["largest"][14] > 1000 * drawn["largest"][5]
    )


def test_more_points_cure_the_same_degree():
    assert facts(preset("overfitting", "More points"))["test"][[12, 14]].max() < 1.5 * NOISE


def test_beyond_the_points_the_fit_has_minimum_norm_and_says_so():
    link, data = preset("overfitting", "More coefficients"), sample("sine", 10, 0.3, 42)
    shortest = np.linalg.pinv(standardized(powers(data.x, 18)), 1e-13) @ (data.y - data.y.mean())
    assert now(link, "coef", "degree")[:18] == pytest.approx(shortest, rel=1e-6)
    assert [bool(note) for note in scene(link).note[0].values[9:11]] == [False, True]


def test_a_dragged_point_whips_a_high_degree_and_not_a_cubic():
    moved = f"overfitting?moved=7_{DATA.x[7]}_{DATA.y[7] + 1:.4f}"
    change = np.abs(facts(moved)["curves"] - facts("overfitting")["curves"])
    assert change[3].max() < 0.2 and change[12][np.abs(ACROSS) > 1].max() > 1


def test_lambda_trades_training_error_for_test_error_and_ends_flat():
    right = error("penalty", "About right")
    assert (
        right < 1.6 * NOISE
        and min(error("penalty", "little"), error("penalty", "much")) > 3 * right
    )
    assert (np.diff(facts("penalty")["train"]) > 0).all()
    assert facts("penalty")["curves"][-1] == pytest.approx(DATA.y.mean(), abs=0.01)


def test_the_cost_on_screen_is_the_objective():
    coef, X = now("penalty?lam=0.5", "coef"), standardized(powers(DATA.x, 12))
    assert now("penalty?lam=0.5", "train") == pytest.approx(np.var(X @ coef - DATA.y))
    assert now("penalty?lam=0.5", "penalty") == pytest.approx(0.5 / 30 * coef @ coef)


def test_the_lasso_drops_most_terms_and_ridge_none():
    assert np.count_nonzero(now(preset("penalty", "lasso"), "coef")) < 6
    assert facts("penalty")["coef"].all()


def test_the_classic_quartic_becomes_nearly_a_quadratic():
    link, data = preset("penalty", "Classic"), sample("quadratic", 5, 0.3, 10)
    X = np.vander(data.x, 5, increasing=True)
    textbook = np.linalg.solve(X.T @ X + np.diag([0, 0, 0, 1000, 1000]), X.T @ data.y)
    assert now(link, "coef") == pytest.approx(textbook[1:])
    parabola = np.polyval(np.polyfit(data.x, data.y, 2), ACROSS)
    assert np.abs(now(link, "curves") - parabola).max() < 0.01
    assert np.abs(facts(link)["curves"][0] - parabola).max() > 0.4


def test_without_standardizing_the_swings_return():
    assert error("penalty", "Without") > 5 * now("penalty?lam=0.001", "test")


def test_lambda_repairs_the_condition_number():
    link = preset("penalty", "normal equation")
    conditions = facts(link)["conditions"]
    assert conditions[0] / conditions[index(link, value=1)] > 1e6


@pytest.mark.parametrize("link", ["variance", "variance?penalty=lasso"])
def test_bias_variance_and_noise_add_up_and_trade_off(link):
    drawn = facts(link)
    assert drawn["bias2"] + drawn["variance"] + NOISE == pytest.approx(drawn["total"])
    assert (np.diff(drawn["variance"]) < 1e-4).all() and drawn["bias2"][-1] > 30 * drawn["bias2"][0]
    assert drawn["bias2"][drawn["total"].argmin()] > drawn["bias2"].min()


def test_the_variance_presets_and_answers():
    def part(name, kind):
        return now(preset("variance", name), kind)

    assert part("All variance", "variance") > 30 * part("All variance", "bias2")
    assert part("All bias", "bias2") > 30 * part("All bias", "variance")
    assert part("Balanced", "total") < 1.05 * facts("variance")["total"].min()
    assert part("More points", "variance") < 0.05 * part("All variance", "variance")
    assert facts("variance?noise=0.8")["total"].argmin() > facts("variance")["total"].argmin()
