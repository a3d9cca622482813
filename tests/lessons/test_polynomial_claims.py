"""What the presets, challenges and lecture steps of the polynomial lessons say."""

import numpy as np
import pytest

from reglab.data.curves import powers, sample
from reglab.lessons.kit.polynomials import ACROSS
from reglab.model.scaling import standardized
from tests.lessons.truth.reading import screens
from tests.support.guides import guide_step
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
    screen = next(screens("overfitting?view=three"))
    titles = [screen.words(panel.title) for panel in screen.panels[:3]]
    assert titles == ["Degree 1: underfit", "Degree 3: good fit", "Degree 12: overfit"]


def test_with_more_points_the_same_degree_does_not_overfit():
    assert facts(preset("overfitting", "More points"))["test"][[12, 14]].max() < 1.5 * NOISE


def test_beyond_the_points_the_fit_has_minimum_norm_and_says_so():
    link, data = preset("overfitting", "More coefficients"), sample("sine", 10, 0.3, 42)
    shortest = np.linalg.pinv(standardized(powers(data.x, 18)), 1e-13) @ (data.y - data.y.mean())
    assert now(link, "coef", "degree")[:18] == pytest.approx(shortest, rel=1e-6)
    assert [bool(note) for note in scene(link).note[0].values[9:11]] == [False, True]


def test_too_little_and_too_much_lambda_are_unmistakable():
    right = error("penalty", "About right")
    assert (
        right < 1.6 * NOISE
        and min(error("penalty", "little"), error("penalty", "much")) > 3 * right
    )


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
    before, after = facts(link)["spectra"][[0, index(link, value=1)]]
    assert after[-5:] == pytest.approx(1, abs=0.02) and after[:2] == pytest.approx(before[:2], 0.02)


@pytest.mark.parametrize("link", ["variance", "variance?penalty=lasso"])
def test_bias_variance_and_noise_add_up_and_trade_off(link):
    drawn = facts(link)
    assert drawn["bias2"] + drawn["variance"] + NOISE == pytest.approx(drawn["total"])
    assert (np.diff(drawn["variance"]) < 1e-4).all() and drawn["bias2"][-1] > 30 * drawn["bias2"][0]
    assert drawn["bias2"][drawn["total"].argmin()] > drawn["bias2"].min()


def test_the_variance_presets():
    def part(name, kind):
        return now(preset("variance", name), kind)

    assert part("All variance", "variance") > 30 * part("All variance", "bias2")
    assert part("All bias", "bias2") > 30 * part("All bias", "variance")
    assert part("Balanced", "total") < 1.05 * facts("variance")["total"].min()
    assert part("More points", "variance") < 0.05 * part("All variance", "variance")
    for truth, winner, loser in (("sparse", "lasso", "ridge"), ("dense", "ridge", "lasso")):
        name = f"{truth.title()} truth"
        assert (
            part(name, f"{truth}_{winner}")
            < facts(preset("variance", name))[f"{truth}_{loser}"].min()
        )


@pytest.mark.parametrize(
    ("slug", "step", "sweep", "fact", "within", "ways"),
    [
        ("overfitting", 9, "degree", "test", 1.3, ("a higher", "a lower")),
        ("penalty", 8, "lam", "test", 1.3, ("a larger", "a smaller")),
        ("variance", 9, "lam", "total", 1.1, ("a larger", "a smaller")),
    ],
)
def test_a_challenge_opens_unmet_and_its_hints_lead_to_the_answer(
    slug, step, sweep, fact, within, ways
):
    for seed in range(7, 37):
        link = guide_step(slug, step, 1).replace("seed=7", f"seed={seed}")
        words, errors = scene(link).check[0].values, facts(link)[fact]
        assert words[index(link, sweep)].startswith("✗")
        for place, said in enumerate(words):
            hint = ways[0] if place < errors.argmin() else ways[1]
            assert ("✓" if errors[place] <= within * errors.min() else hint) in said
