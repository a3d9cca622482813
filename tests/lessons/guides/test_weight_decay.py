import numpy as np
import pytest
from sklearn.linear_model import Ridge

import reglab
from reglab.lessons.weight_decay.samples import two_marks
from reglab.scenes.swept import frame_of
from tests.support.guides import guide_step
from tests.support.lessons import preset

TOGETHER, APART = np.array([[1, 1], [1, -1]]) / 2**0.5


def shown(step, click=0, more=""):
    return reglab.scene(guide_step("weight_decay", step, click) + more)


def models(scene, **position):
    return {
        name: np.asarray(theta[1:])
        for name, theta in scene.tables_at(position)["Coefficients"].items()
    }


def kept(scene, name):
    found = models(scene)
    return [found[name] @ it / (found["Least squares"] @ it) for it in (TOGETHER, APART)]


def marks(scene, part):
    return [mark for mark in scene.panels[0].marks if part in mark.get("parts", ())]


def test_the_marks_are_spread_most_where_they_rise_together():
    first, second = (np.array([it["x"][1], it["y"][1]]) for it in marks(shown(1, 1), "directions"))
    assert [first @ APART, second @ TOGETHER] == pytest.approx([0, 0])
    assert np.hypot(*first) > 2 * np.hypot(*second)


def test_least_squares_moves_most_along_direction_2():
    lowest = np.array([models(shown(2, 0, f"&seed={s}"))["Least squares"] for s in range(15)])
    assert np.std(lowest @ APART) > 2 * np.std(lowest @ TOGETHER)


def test_steps_with_weight_decay_end_at_the_ridge_solution():
    (X, y), theta = two_marks(0.85, 0), np.zeros(2)
    for _ in range(300):
        theta = (1 - 0.25 * 10 / 40) * theta - 0.25 * X.T @ (X @ theta - y) / 40
    assert models(shown(3), lam=10)["Ridge"] == pytest.approx(theta)


def test_the_ridge_path_starts_along_direction_2_and_turns():
    scene = shown(3, 1)
    start, early, late, end = (models(scene, lam=lam)["Ridge"] for lam in (0.1, 2, 100, 1000))
    assert abs((early - start) @ APART) > 3 * abs((early - start) @ TOGETHER)
    assert abs((end - late) @ TOGETHER) > 3 * abs((end - late) @ APART)


def test_the_shares_of_ridge():
    assert kept(shown(4, 1), "Ridge") == pytest.approx([0.87, 0.51], abs=0.005)
    assert np.sum((two_marks(0.85, 0)[0] @ APART) ** 2) == pytest.approx(10.2, abs=0.05)
    gaps = [np.ptp(kept(shown(4, 1, f"&correlation={r}"), "Ridge")) for r in (0.85, 0.5, 0.2)]
    assert gaps == sorted(gaps, reverse=True)


def test_early_stopping_is_near_ridge_but_not_equal():
    scene = shown(5, 1)
    assert kept(scene, "Early stopping") == pytest.approx([1.00, 0.48], abs=0.005)
    assert 0.05 < np.linalg.norm(models(scene)["Early stopping"] - models(scene)["Ridge"]) < 0.15
    columns = scene.tables["Coefficients"]
    apart = columns["Early stopping"].values[[2, 5, 10, 20, 40], None] - columns["Ridge"].values
    assert (np.diff(np.linalg.norm(apart, axis=-1).argmin(axis=1)) < 0).all()


def test_the_validation_error_is_lowest_at_step_8():
    training, validation = (marks(shown(6, 1), it)[0]["y"] for it in ("train", "validation"))
    assert (np.diff(training) < 0).all()
    assert validation.argmin() == 8 and (np.diff(validation[8:]) > 0).all()


def test_all_three_methods_beat_least_squares():
    scene = shown(7, 1)
    at = scene.indices({})
    *methods, lowest = (frame_of(readout[-1], at) for readout in scene.readouts)
    assert len(methods) == 3 and max(methods) < lowest / 3
    assert frame_of(marks(scene, "components")[0]["y"], at).tolist() == [1] * 10 + [0] * 20
    for method in ("ridge", "descent"):
        assert (np.diff(frame_of(marks(scene, method)[0]["y"], at)) < 0).all()


@pytest.mark.parametrize("click", [1, 2])
def test_noise_and_dropout_settle_near_ridge(click):
    found = models(shown(8, click))
    fit, ridge, lowest = (found[it] for it in ("Fit to the copies", "Ridge", "Least squares"))
    assert np.linalg.norm(fit - ridge) < 0.1 * np.linalg.norm(lowest - ridge)


def test_dropout_sets_a_fifth_of_the_marks_to_zero_and_enlarges_the_rest():
    scene, (X, _) = shown(8, 2), two_marks(0.85, 0)
    (copy,) = marks(scene, "copy")
    factors = np.column_stack([frame_of(copy[it], scene.indices({})) for it in "xy"]) / X
    assert set(factors.round(4).flat) == {0, 1 / 0.8}
    assert np.mean(factors == 0) == pytest.approx(0.2, abs=0.1)


def test_the_presets_do_what_their_names_say():
    assert np.ptp(kept(reglab.scene(preset("weight_decay", "Uncorrelated")), "Ridge")) < 0.03
    assert np.ptp(kept(reglab.scene(preset("weight_decay", "twice")), "Ridge")) > 0.5
    scene = reglab.scene(preset("weight_decay", "Drop half"))
    assert frame_of(scene.readouts[0][-1], scene.indices({})) == 0.5


@pytest.mark.parametrize("seed", range(30))
def test_the_challenge(seed):
    scene = shown(9, 1, f"&seed={seed}")
    (X, y), lams, words = two_marks(0.85, seed), scene.sweep("lam").values, scene.check[0].values
    passed = np.char.startswith(words, "✓")
    assert passed.any() and not passed[scene.indices({})["lam"]]
    lowest = np.linalg.lstsq(X, y)[0] @ APART
    for lam in lams[passed]:
        assert Ridge(lam).fit(X, y).coef_ @ APART / lowest == pytest.approx(0.5, abs=0.03)
    assert "larger λ" in words[0] and "smaller λ" in words[-1]
