"""What the guide and the presets of /double_descent say is what their pictures show."""

import numpy as np

import reglab
from reglab.lessons.double_descent.random_features import COUNTS
from tests.support.guides import guide_step
from tests.support.lessons import facts, index, preset


def step(number, click=0):
    return guide_step("double_descent", number, click)


def now(link, name):
    return facts(link)[name][index(link, "features"), index(link)]


def along(link, name):
    return facts(link)[name][:, index(link)]


def test_at_first_both_errors_fall():
    assert now(step(2, 1), "train") < now(step(2), "train") / 4
    for name in ("train", "test"):
        assert now(step(3, 1), name) < now(step(3), name) / 3


def test_the_error_and_the_norm_peak_at_the_threshold():
    link = step(3, 2)
    assert now(link, "train") == 0 and now(link, "test") > 50
    for name in ("test", "norms"):
        assert COUNTS[along(link, name).argmax()] == 20


def test_beyond_it_they_fall_and_the_curve_still_interpolates():
    assert now(step(4, 1), "train") == 0
    assert now(step(4, 1), "test") < now(step(4), "test") / 100
    assert now(step(5, 1), "norms") < 10 and 0.9e8 < now(step(5), "norms") < 1.1e8


def test_ridge_flattens_the_peak():
    for link in (step(6, 1), preset("double_descent", "Ridge")):
        assert along(link, "test")[COUNTS >= 10].max() < 0.16
        assert now(link, "train") > 0.01


def test_the_second_dip_is_not_the_lower():
    errors = along(step(7), "test")[np.isin(COUNTS, [10, 20, 300])]
    assert [f"{it:.2g}" for it in errors] == ["0.12", "63", "0.16"]


def test_other_samples_peak_at_or_a_little_past_the_threshold():
    tests = np.array(
        [reglab.scene(f"{step(7)}&seed={seed}").facts["test"][:, 0] for seed in range(18, 58)]
    )
    peaks = COUNTS[tests.argmax(axis=1)]
    assert np.mean((peaks >= 20) & (peaks <= 26)) > 0.7
    assert tests.max() > 1000 * tests.max(axis=1).min()
    assert np.median(tests[:, -1]) > np.median(tests[:, COUNTS == 10])


def test_fewer_points_move_the_peak():
    link = preset("double_descent", "Fewer points")
    assert COUNTS[along(link, "test").argmax()] == 14 == COUNTS[index(link, "features")]


def test_the_challenge_can_be_met_only_by_a_good_interpolating_fit():
    for seed in range(40, 70):
        checked = reglab.scene(f"{step(8, 1)}&seed={seed}")
        passed, test = np.char.startswith(checked.check[0].values, "✓"), checked.facts["test"]
        assert passed.any() and not passed[:, 1:].any() and not passed[COUNTS < 18].any()
        assert test[passed].max() <= 1.5 * test[COUNTS >= 18, 0].min()
    assert not reglab.scene(step(8, 1)).check[0].values[COUNTS == 18, 0][0].startswith("✓")


def test_the_smallest_norm_is_a_good_way_to_meet_the_challenge():
    def passes(seed):
        checked = reglab.scene(f"{step(8, 1)}&seed={seed}")
        smallest = np.where(COUNTS >= 18, checked.facts["norms"][:, 0], np.inf).argmin()
        return checked.check[0].values[smallest, 0].startswith("✓")

    assert passes(40) and sum(map(passes, range(41, 61))) >= 18
