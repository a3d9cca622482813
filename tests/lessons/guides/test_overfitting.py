"""What the guide to overfitting says of its own pictures."""

import numpy as np
import pytest

from reglab.data.curves import sample, sine
from reglab.lessons.kit.polynomials import ACROSS
from tests.support.guides import guide_step
from tests.support.lessons import facts, now

DATA = sample("sine", 15, 0.3, 42)


def link(step, click=0):
    return guide_step("overfitting", step, click)


def at(step, click, name):
    return now(link(step, click), name, "degree")


def distance_from_truth(step, click):
    return np.abs(at(step, click, "curves") - sine(ACROSS)).max()


def test_the_first_model_is_the_least_squares_line_and_its_error_a_mean_square():
    line = np.polyfit(DATA.x, DATA.y, 1)
    assert at(1, 1, "curves") == pytest.approx(np.polyval(line, ACROSS))
    assert at(2, 0, "train") == pytest.approx(np.mean((np.polyval(line, DATA.x) - DATA.y) ** 2))


def test_the_training_error_never_rises_and_is_zero_from_degree_14():
    train = facts(link(3))["train"]
    assert (np.diff(train) < 1e-12).all() and at(3, 1, "train") == 0 < train[13]


def test_at_degree_14_the_test_error_is_far_above_the_lines():
    assert len(DATA.x_test) == 150 and round(at(4, 1, "test")) == 39
    assert round(at(2, 0, "test"), 2) == 0.36


def test_degree_14_swings_far_above_the_picture_near_both_ends():
    heights = at(3, 1, "curves")
    assert min(heights[ACROSS < -1.5].max(), heights[ACROSS > 1.5].max()) > 5


@pytest.mark.parametrize("point", [6, 7, 8])
def test_a_dragged_point_changes_degree_12_far_away_and_degree_3_little(point):
    def change(click):
        moved = f"{link(5, click)}&moved={point}_{DATA.x[point]}_{DATA.y[point] + 1:.4f}"
        return np.abs(now(moved, "curves", "degree") - at(5, click, "curves"))

    assert change(0)[np.abs(ACROSS) > 1].max() > 1 and change(1).max() < 0.2
    assert distance_from_truth(5, 1) < 0.35


def test_the_test_error_is_low_from_degree_3_to_10():
    train, test = (facts(link(6))[name] for name in ("train", "test"))
    assert np.flatnonzero(test < 2 * test.min()).tolist() == list(range(3, 11))
    assert train[:3].min() > 4 * train[3] and test[11:].min() > 20 * test.min()


def test_the_largest_coefficient_grows_from_about_1_to_about_900():
    assert round(at(7, 0, "largest")) == 1 and round(at(7, 1, "largest"), -2) == 900


def test_150_points_keep_degree_12_near_the_truth():
    assert distance_from_truth(8, 0) > 2 and distance_from_truth(8, 1) < 0.4
