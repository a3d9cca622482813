import numpy as np
import pytest

from reglab import descend
from reglab.descent import METHODS, optimum, stability_limit
from tests.support.optimality import LOSS_NAMES, RHO
from tests.support.problems import correlated

pytestmark = pytest.mark.filterwarnings("error")
X, Y = correlated(60, 2)
X = X * [3, 1]


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", RHO)
@pytest.mark.parametrize("method", METHODS)
def test_no_rate_under_the_limit_diverges(method, penalty, loss):
    y = Y if loss == "squared" else Y > 3
    rate = min(0.98 * stability_limit(X, penalty, 5, method=method, loss=loss), 1e6)
    run = descend(X, y, penalty, 5, method, rate, 300, [9, 9, 9], loss=loss)
    assert run.status != "diverged"
    assert run.costs[-1] < run.costs[0] / 3


@pytest.mark.parametrize("penalty", RHO)
@pytest.mark.parametrize(
    ("method", "edge"), [("gradient", 1), ("proximal", 1), ("accelerated", 4 / 3)]
)
def test_a_slow_blow_up_is_reported_while_the_cost_still_falls(method, edge, penalty):
    rate = 1.01 * edge * stability_limit(X, penalty, 1, method=method)
    start = optimum(X, Y, [1], penalty)[0] + [30, 0, 0]
    short, long = (descend(X, Y, penalty, 1, method, rate, steps, start) for steps in (5, 3000))
    assert short.costs[-1] < short.costs[0]
    assert short.status == long.status == "diverged"
    assert long.costs[-1] > 1e6 * long.costs[0]


@pytest.mark.parametrize("method", ["gradient", "proximal"])
def test_the_limit_is_sharp_for_ridge(method):
    lams = np.array([[0, 30], [100, 300]])
    limits = stability_limit(X, "ridge", lams, method=method)
    assert limits.shape == lams.shape
    for lam, limit in zip(lams.ravel(), limits.ravel(), strict=True):
        below, above = (descend(X, Y, "ridge", lam, method, limit * f, 3000) for f in (0.99, 1.01))
        assert below.status == "converged"
        assert above.costs[-1] > 1e6 * above.costs[0]


def test_some_runs_have_no_limit():
    assert stability_limit(X, "lasso", 1, method="coordinate") == np.inf
    assert stability_limit(X, "ridge", 1e5, method="proximal", intercept="penalized") == np.inf


@pytest.mark.parametrize("penalty", RHO)
@pytest.mark.parametrize("method", ["proximal", "projected"])
def test_above_the_limit_a_short_run_foretells_a_long_one(method, penalty):
    """Zeros and the region's edge can hold a run that the plain limit calls unstable."""
    verdicts = set()
    for lam in (1, 300, 3000):
        start = optimum(X, Y, [lam], penalty)[0] + [0.1, 0, 0]
        for rate in stability_limit(X, penalty, lam, method=method) * np.array([1.05, 3]):
            short, long = (descend(X, Y, penalty, lam, method, rate, n, start) for n in (1, 2000))
            assert (short.status == "diverged") == (long.status != "converged")
            verdicts.add(long.status)
    assert "diverged" in verdicts


@pytest.mark.parametrize("method", ["gradient", "proximal", "accelerated", "projected"])
@pytest.mark.parametrize("rate", [5, 1e149])
def test_a_violent_blow_up_leaves_only_finite_numbers(method, rate):
    run = descend(X, Y * 1e10, "ridge", 1, method, rate)
    assert run.status == "diverged"
    assert np.isfinite(run.thetas).all()
    assert np.isfinite(run.costs).all()


def test_tiny_steps_and_tiny_columns_are_not_convergence():
    assert descend(X, Y, rate=1e-18).status == "step_limit"
    assert descend(X * [1, 1e-12], Y, "none", steps=3000).status == "step_limit"


def test_a_flat_logistic_loss_is_not_convergence():
    run = descend([[-2], [-1], [1], [2]], [0, 0, 1, 1], "none", start=[0, 60], loss="logistic")
    assert run.status == "step_limit"


def test_any_of_many_optima_is_convergence():
    twins = X[:, [1, 1]]
    run = descend(twins, Y > 3, "none", steps=2000, start=[0, 1, -1], loss="logistic")
    assert run.status == "converged"


def test_a_run_from_the_optimum_takes_no_step():
    run = descend(X, Y, "lasso", 20, "proximal", start=optimum(X, Y, [20], "lasso")[0])
    assert (run.status, len(run.thetas)) == ("converged", 1)


@pytest.mark.parametrize("steps", [0, 1, 49, 50, 51, 100])
def test_there_is_a_row_for_each_step_and_the_start(steps):
    run = descend(X, Y, rate=1e-4, steps=steps)
    assert len(run.thetas) == len(run.costs) == steps + 1
    assert (np.diff(run.costs) < 0).all()
