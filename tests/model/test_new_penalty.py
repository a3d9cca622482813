"""A penalty from outside the elastic-net family, written here alone, in descent and geometry."""

import numpy as np
import pytest
from scipy.optimize import brentq, minimize

from reglab import descend
from reglab.descent import METHODS, optimum, stability_limit
from reglab.geometry.quadratic_loss import QuadraticLoss
from reglab.geometry.regions import region_outline
from reglab.geometry.sparsity import zero_region
from reglab.model.penalties import Penalty, soft_threshold
from tests.support.problems import correlated


class ReverseHuber(Penalty):
    """|θ| up to 1, and (θ² + 1)/2 beyond."""

    kink, curvatures = 1.0, (0.0, 1.0)

    def terms(self, coefs):
        return np.where(abs(coefs) < 1, abs(coefs), (coefs**2 + 1) / 2)

    def gradient(self, coefs):
        return np.where(abs(coefs) < 1, np.sign(coefs), coefs)

    def prox(self, points, strengths):
        near = abs(points) < 1 + strengths
        return np.where(near, soft_threshold(points, strengths), points / (1 + strengths))

    def radius(self, rays, budgets):
        def along(ray, budget):
            return brentq(lambda r: self.value(r * ray) - budget, 0, 1e3)

        return np.array([[along(ray, budget) for ray in rays] for budget in budgets])

    def project(self, points, budgets):
        def nearest(point, budget):
            def excess(mu):
                return self.value(self.prox(point, mu)) - budget

            return point if excess(0) <= 0 else self.prox(point, brentq(excess, 0, 1e3))

        return np.array(list(map(nearest, points, budgets, strict=True)))


PENALTY, LAM = ReverseHuber(), 20.0
X, Y = correlated(60, 2)
STRENGTH = np.array([LAM / 120])


def cost(points):
    return ((points @ X.T - Y) ** 2).mean(axis=-1) / 2 + STRENGTH[0] * PENALTY.value(points)


BEST = minimize(cost, [1, -1], method="Nelder-Mead", tol=1e-12).x


@pytest.mark.parametrize("method", [name for name in METHODS if name != "stochastic"])
def test_descent_reaches_its_minimum(method):
    run = descend(X, Y, PENALTY, LAM, method, steps=2000, intercept="none")
    assert run.status == "converged"
    assert run.thetas[-1, 1:] == pytest.approx(BEST, abs=1e-6)
    assert run.costs[-1] == pytest.approx(cost(BEST))


def test_descent_knows_its_stability_limit():
    limit = stability_limit(X, PENALTY, LAM)
    runs = [descend(X, Y, PENALTY, LAM, rate=f * limit, steps=2000) for f in (0.98, 1.1)]
    assert [run.status for run in runs] == ["converged", "diverged"]


def test_geometry_draws_its_region_and_contours():
    assert PENALTY.value(region_outline(np.array([2.0]), PENALTY)) == pytest.approx(2)
    rises = np.array([0.1, 5])
    rings = QuadraticLoss.of(X, Y).objective_contours(STRENGTH, PENALTY, BEST[None], rises)
    assert np.abs(cost(rings[0]) - cost(BEST) - rises[:, None]).max() < 1e-9


def test_geometry_maps_where_it_gives_a_zero():
    outline = zero_region(X.T @ X / 60, STRENGTH, PENALTY, 1, 4)[0]
    edge, opposite = outline[: len(outline) // 2], outline[-2 : len(outline) // 2 - 1 : -1]
    for k in (3, 30, 90):
        centres = opposite[k] + np.outer([0.99, 1.01], edge[k] - opposite[k])
        solutions = [optimum(X, X @ it, [LAM], PENALTY, intercept="none")[0] for it in centres]
        assert [theta[2] == 0 for theta in solutions] == [True, False]
