import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from reglab import descend, fit
from reglab.descent import METHODS, descend_many, negative_gradients, optimum
from reglab.model.penalties import as_penalty
from tests.support.optimality import LOSS_NAMES, PENALIZED, RHO
from tests.support.problems import correlated

pytestmark = pytest.mark.filterwarnings("error")
START = np.array([0.5, -1, 1, 2])


def data(loss):
    X, y = correlated(60, 3, seed=2, loss=loss)
    # A third feature that is nearly unrelated to everything else, so that an L1 term drops it.
    known = np.column_stack([np.ones(60), X[:, :2], y])
    X[:, 2] -= 0.95 * known @ np.linalg.lstsq(known, X[:, 2])[0]
    return X, y, 60.0 if loss == "squared" else 9.0


def cost(X, y, theta, lam, rho, loss, first=1):
    scores = theta[0] + X @ theta[1:]
    rows = (scores - y) ** 2 / 2 if loss == "squared" else np.logaddexp(0, scores) - y * scores
    penalty = rho * abs(theta[first:]).sum() + (1 - rho) * (theta[first:] ** 2).sum()
    return rows.mean() + lam * penalty / (2 * len(y))


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", RHO)
@pytest.mark.parametrize("method", METHODS)
def test_every_method_reaches_the_exact_fit(method, penalty, loss):
    X, y, lam = data(loss)
    exact = fit(X, y, penalty, lam, standardize=False, loss=loss)
    theta = np.array([exact.intercept, *exact.coef])
    assert (theta[3] == 0) == (RHO[penalty] > 0)
    chatters = method == "gradient" and RHO[penalty] > 0
    run = descend(X, y, penalty, lam, method, 0.05 if chatters else None, 3000, START, loss=loss)
    assert (run.thetas[0] == START).all()
    expected = [
        cost(X, y, t, lam * (penalty != "none"), RHO[penalty], loss) for t in run.thetas[:9]
    ]
    assert run.costs[:9] == pytest.approx(expected)
    if method == "stochastic" or chatters:
        assert run.status == "step_limit"
        assert run.thetas[-500:].mean(axis=0) == pytest.approx(theta, abs=0.1)
        assert run.thetas[-500:].all()  # Chatter, with no exact zero.
    else:
        assert run.status == "converged"
        assert run.thetas[-1] == pytest.approx(theta, abs=1e-7)
        assert ((run.thetas[-1] == 0) == (theta == 0)).all()


@pytest.mark.parametrize("loss", LOSS_NAMES)
def test_the_gradient_step_is_the_textbook_update(loss):
    X, y, lam = data(loss)
    scores = START[0] + X @ START[1:]
    errors = (scores if loss == "squared" else expit(scores)) - y
    slopes = START[1:] * (1 - 0.1 * lam / 60) - 0.1 / 60 * errors @ X
    run = descend(X, y, "ridge", lam, "gradient", 0.1, 1, START, loss=loss)
    assert run.thetas[1] == pytest.approx([START[0] - 0.1 * errors.mean(), *slopes])


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("method", METHODS)
def test_a_batch_is_its_runs_with_their_last_values_held(method, loss):
    X, y, _ = data(loss)
    lams = [0, 5, 100, 1e5]
    many = descend_many(X, y, "elastic_net", lams, method, 0.4, 120, START, loss=loss)
    assert many.thetas.shape == (4, 121, 4)
    assert np.isfinite(many.costs).all()
    for k, lam in enumerate(lams):
        one = descend(X, y, "elastic_net", lam, method, 0.4, 120, START, loss=loss)
        assert (one.status, len(one.thetas)) == (many.statuses[k], many.lengths[k] + 1)
        assert many.thetas[k, : len(one.thetas)] == pytest.approx(one.thetas, rel=1e-6, abs=1e-7)
        assert (many.thetas[k, many.lengths[k] :] == many.thetas[k, -1]).all()


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", PENALIZED)
def test_a_penalized_intercept_minimizes_its_own_objective(penalty, loss):
    X, y, lam = data(loss)
    settings = {"loss": loss, "intercept": "penalized"}
    theta = optimum(X, y, [lam], penalty, **settings)[0]
    lowest = cost(X, y, theta, lam, RHO[penalty], loss, first=0)
    for nudge in np.vstack([np.eye(4), -np.eye(4)]) * 1e-6:
        assert cost(X, y, theta + nudge, lam, RHO[penalty], loss, first=0) > lowest
    for method in ("proximal", "projected", "coordinate"):
        run = descend(X, y, penalty, lam, method, steps=2000, **settings)
        assert run.thetas[-1] == pytest.approx(theta, abs=1e-7)


@pytest.mark.parametrize("loss", LOSS_NAMES)
def test_the_two_gradients_add_up_to_the_step(loss):
    X, y, _ = data(loss)
    runs = descend_many(X, y, "elastic_net", [0, 20], "gradient", 0.1, 5, START, loss=loss)
    of_data, of_penalty = negative_gradients(X, y, runs.thetas, [0, 20], "elastic_net", loss=loss)
    assert np.diff(runs.thetas, axis=1) == pytest.approx(0.1 * (of_data + of_penalty)[:, :-1])
    assert of_penalty[:, 0] == pytest.approx(np.array([[0, 0, 0, 0], [0, 3, -3, -5]]) / 12)


def test_coordinate_descent_is_a_staircase_with_no_idle_intercept_steps():
    X, y = correlated(60, 2)
    run = descend(X - X.mean(axis=0), y, "ridge", 5, "coordinate", steps=9)
    steps, coordinates = np.diff(run.thetas, axis=0).nonzero()
    assert steps.tolist() == list(range(9))
    assert coordinates.tolist() == [0, 1, 2, 1, 2, 1, 2, 1, 2]


@pytest.mark.parametrize("penalty", PENALIZED)
@pytest.mark.parametrize("lam", [60, 1e4])
def test_projected_steps_stay_within_the_budget(penalty, lam):
    X, y, _ = data("squared")
    budget = as_penalty(penalty).value(fit(X, y, penalty, lam, standardize=False).coef)
    run = descend(X, y, penalty, lam, "projected", start=9 * START)
    spent = as_penalty(penalty).value(run.thetas[:, 1:])
    assert spent[0] > budget >= spent[1:].max() - 1e-12


@pytest.mark.parametrize("rho", [0, 0.3, 0.9, 1])
def test_projection_finds_the_nearest_point(rho):
    points, budgets = np.random.default_rng(0).normal(size=(4, 5)), np.array([0.1, 1, 2, 50])
    nearest = as_penalty("elastic_net", rho).project(points, budgets)
    for point, budget, ours in zip(points, budgets, nearest, strict=True):
        inside = {"type": "ineq", "fun": lambda a, t=budget: t - rho * a.sum() - (1 - rho) * a @ a}
        sizes = minimize(
            lambda a, point=point: ((a - abs(point)) ** 2).sum(),
            np.zeros(5),
            bounds=[(0, None)] * 5,
            constraints=inside,
            tol=1e-12,
        ).x
        assert ours == pytest.approx(np.sign(point) * sizes, abs=1e-5)


def test_the_seed_fixes_a_stochastic_run():
    X, y, _ = data("squared")
    first, again, other = (descend(X, y, method="stochastic", seed=s).thetas for s in (1, 1, 2))
    assert (first == again).all()
    assert (first[1:] != other[1:]).all()


def test_acceleration_needs_fewer_steps_in_a_narrow_valley():
    X, y = correlated(60, 3)
    X = X * [1, 0.1, 0.2]
    lowest = descend(X, y, "lasso", 1, "coordinate", steps=2000).costs[-1]
    plain, fast = (descend(X, y, "lasso", 1, m).costs[-1] for m in ("proximal", "accelerated"))
    assert fast - lowest < (plain - lowest) / 20


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"method": "newton"}, "unknown method"),
        ({"rate": 0}, "rate must be positive"),
        ({"rate": np.nan}, "rate contains NaN"),
        ({"steps": -1}, "steps"),
        ({"steps": 2.5}, "steps"),
        ({"start": [0, 0, 0]}, "start needs 4 values"),
        ({"lam": -1}, "negative"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        descend(*correlated(20, 3), **change)


@pytest.mark.parametrize("method", ["gradient", "proximal", "projected", "coordinate"])
def test_a_model_without_an_intercept_reaches_the_fit_through_the_origin(method):
    rng = np.random.default_rng(0)
    X = rng.normal(1, 1, size=(30, 2))
    y = 3 + X @ [1, -2] + rng.normal(size=30)
    run = descend(X, y, "ridge", 5, method, steps=5000, start=[7, 0, 0], intercept="none")
    assert not run.thetas[:, 0].any()
    assert run.thetas[-1, 1:] == pytest.approx(np.linalg.solve(X.T @ X + 5 * np.eye(2), X.T @ y))
