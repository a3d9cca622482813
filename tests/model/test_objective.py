import numpy as np
import pytest
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.preprocessing import StandardScaler

from reglab.model.losses import LOSSES
from reglab.model.penalties import as_penalty, mix_of, soft_threshold
from reglab.model.scaling import standardized


@pytest.mark.parametrize(("rho", "expected"), [(0, [25, 1]), (1, [7, 1]), (0.25, [20.5, 1])])
def test_penalty_sums_over_the_last_axis(rho, expected):
    assert as_penalty("elastic_net", rho).value([[3, -4], [0, 1]]).tolist() == expected


def test_a_zero_weight_frees_a_term():
    assert as_penalty("lasso").value([3, -4], weights=[2, 0]) == 6


def test_only_the_elastic_net_reads_the_mix():
    assert [mix_of(name, 0.3) for name in ("ridge", "elastic_net", "lasso")] == [0, 0.3, 1]


def test_soft_threshold_stops_at_exactly_zero():
    assert soft_threshold(np.array([-3, -1, 0.3, 1, 2.5]), 1).tolist() == [-2, 0, 0, 0, 1.5]


def test_losses_match_the_usual_metrics_row_by_row():
    scores, y = np.random.default_rng(0).normal(size=(3, 20)), np.arange(20.0) % 2
    squared, logistic = LOSSES["squared"], LOSSES["logistic"]
    errors = np.array([mean_squared_error(y, row) for row in scores])
    assert squared.error(scores, y) == pytest.approx(errors)
    assert squared.value(scores, y) == pytest.approx(errors / 2)
    expected = [log_loss(y, row) for row in logistic.mean(scores)]
    assert logistic.error(scores, y) == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
def test_logistic_loss_keeps_its_digits_at_extreme_scores():
    logistic = LOSSES["logistic"]
    values = logistic.value(np.array([[-1e4], [100.0]]), np.ones(1))
    assert values == pytest.approx([1e4, np.exp(-100)], abs=0)
    assert logistic.mean(np.array([-1e4, 1e4])) == pytest.approx([0, 1])


def test_standardization_matches_scikit_learn():
    X = np.random.default_rng(0).normal(5, [1, 100, 0.01], size=(30, 3))
    assert standardized(X) == pytest.approx(StandardScaler().fit_transform(X))


def test_a_column_that_differs_only_by_rounding_is_constant():
    assert not standardized([[0.3], [0.1 + 0.2], [0.3]]).any()


def test_a_column_far_from_zero_keeps_its_digits():
    assert standardized([[1e12], [1e12 + 1], [1e12 + 1]]).mean() == pytest.approx(0, abs=1e-15)
