import numpy as np
import pytest

from reglab import path
from reglab.evaluation.bias_variance import bias_variance
from tests.support.optimality import RHO

x, x_eval = np.linspace(-1, 1, 15), np.linspace(-0.95, 0.95, 40)
X, X_EVAL = x[:, None] ** np.arange(7), x_eval[:, None] ** np.arange(7)
TRUTH, TRUTH_EVAL = np.sin(3 * x), np.sin(3 * x_eval)
LAMS = [3, 0, 0.05]


def parts(penalty, **settings):
    return bias_variance(X, TRUTH, 0.4, X_EVAL, TRUTH_EVAL, penalty, LAMS, **settings)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_parts_add_up_to_a_separately_simulated_test_error(penalty):
    random, errors = np.random.default_rng(99), []
    for _ in range(400):
        fits = path(X, random.normal(TRUTH, 0.4), penalty, LAMS)
        errors.append(((fits.scores(X_EVAL) - random.normal(TRUTH_EVAL, 0.4)) ** 2).mean(axis=1))
    result = parts(penalty, resamples=400)
    assert result.bias2 + result.variance + result.noise == pytest.approx(result.total)
    assert result.total == pytest.approx(np.mean(errors, axis=0), rel=0.05)


@pytest.mark.parametrize("penalty", RHO)
def test_the_curves_are_fits_to_the_resamples_and_give_the_parts(penalty):
    result = parts(penalty, resamples=6, seed=3)
    draws = np.random.default_rng(3).standard_normal((6, 15))
    targets = TRUTH + 0.4 * (draws - draws.mean(axis=0)) * (6 / 5) ** 0.5
    curves = np.stack([path(X, y, penalty, LAMS).scores(X_EVAL) for y in targets], axis=1)
    assert result.curves(4) == pytest.approx(curves[:, :4])
    assert result.mean_curve == pytest.approx(curves.mean(axis=1))
    assert result.variance == pytest.approx(curves.var(axis=1).mean(axis=1))
    assert result.bias2 == pytest.approx(((curves.mean(axis=1) - TRUTH_EVAL) ** 2).mean(axis=1))


def test_bad_settings_are_refused_with_their_cause():
    with pytest.raises(ValueError, match="resamples"):
        parts("ridge", resamples=1)
    with pytest.raises(ValueError, match="noise_sd"):
        bias_variance(X, TRUTH, -1, X_EVAL, TRUTH_EVAL, "ridge", LAMS)
    with pytest.raises(ValueError, match="X_eval has 3 columns"):
        bias_variance(X, TRUTH, 1, X_EVAL[:, :3], TRUTH_EVAL, "ridge", LAMS)
