import numpy as np
import pytest
from scipy import stats

from reglab.lessons import lesson_named
from reglab.lessons.kit.settings import Values
from reglab.lessons.priors.model import beliefs_for, noisy_parabola
from tests.lessons.truth.reading import Model, in_view, near, random_links, screens, with_ones

SIGMA = 0.5
# Finest near zero, where a narrow prior puts the mass.
LINE = 1e-3 * np.sinh(np.linspace(-10.5, 10.5, 801))
GRID = np.stack(np.meshgrid(LINE, LINE), axis=-1)
EDGES = [
    "priors?view=mean&points=3&lam=0.1",
    "priors?view=mean&points=100&lam=100",
    "priors?view=curves&prior=laplace",
]


class Bayes:
    """The densities from SciPy's distributions, and the posterior as a sum over a grid."""

    def __init__(self, values, lam, color):
        self.X, self.y = noisy_parabola((1.0, 0.3), SIGMA, values.points, values.seed)
        self.model = Model(with_ones(self.X) * [0, 1, 1], self.y, lam, float(color == "lasso"))
        self.width = 2 * SIGMA**2 / lam if color == "lasso" else SIGMA / lam**0.5
        self.prior = (stats.laplace if color == "lasso" else stats.norm)(scale=self.width)

    def log_prior(self, thetas):
        return self.prior.logpdf(thetas).sum(axis=-1)

    def log_likelihood(self, thetas):
        squares = np.sum(thetas @ (self.X.T @ self.X) * thetas, axis=-1)
        return (2 * thetas @ (self.X.T @ self.y) - squares) / (2 * SIGMA**2)

    def log_posterior(self, thetas):
        return self.log_prior(thetas) + self.log_likelihood(thetas)

    def masses(self):
        """A row for each θ₂."""
        along = self.prior.logpdf(LINE) + np.log(np.gradient(LINE))
        logs = self.log_likelihood(GRID) + along + along[:, None]
        masses = np.exp(logs - logs.max())
        return masses / masses.sum()

    def moments(self):
        points, masses = GRID.reshape(-1, 2), self.masses().ravel()
        mean = masses @ points
        return mean, (points.T * masses) @ points - np.outer(mean, mean)


def marks_of(screen, panel, part):
    return [screen.points(it) for it in panel.marks if it.get("parts", [None])[0] == part]


@pytest.mark.parametrize("link", [*EDGES, *random_links("priors", 9)])
def test_what_is_shown(link):
    for screen in screens(link, 2):
        values, (*columns, lowest) = screen.values, screen.thetas
        colors = {"gaussian": ["ridge"], "laplace": ["lasso"]}.get(values.prior, ["ridge", "lasso"])
        planes = [panel for panel in screen.panels if panel.equal]
        for k, (color, plane) in enumerate(zip(colors, planes, strict=True)):
            bayes, (mode, mean) = Bayes(values, screen.lam, color), columns[2 * k : 2 * k + 2]
            bayes.model.assert_minimum(mode)
            expected, covariance = bayes.moments()
            assert mean[1:] == near(expected, 1e-4, 1e-7)
            assert lowest[1:] == near(np.linalg.lstsq(bayes.X, bayes.y)[0])
            check_plane(screen, plane, bayes, mode[1:], lowest[1:])
            if values.view == "mean":
                assert screen.readouts == near([*mode[1:], *mean[1:]])
                assert marks_of(screen, plane, "mean")[0][0] == near(mean[1:])
                for j in (1, 2):
                    dots = [screen.dots(screen.panels[j], it)[0][0, 1] for it in (color, "ink")]
                    assert dots == near([mode[j], mean[j]])
            else:
                assert screen.readouts[k] == near(bayes.width)
            if values.view == "curves":
                check_curves(screen, bayes, expected, covariance)


def check_plane(screen, panel, bayes, mode, lowest):
    assert marks_of(screen, panel, "solution")[-1][0] == near(mode)
    assert in_view(panel, [mode, lowest]).all()
    densities = {
        "prior": (bayes.log_prior, np.zeros(2)),
        "likelihood": (bayes.log_likelihood, lowest),
        "posterior": (bayes.log_posterior, mode),
    }
    for part in ["posterior"] if screen.values.view == "mean" else densities:
        (density, peak), points = densities[part], np.vstack(marks_of(screen, panel, part))
        shares = np.exp(density(points[np.isfinite(points[:, 0])]) - density(peak))
        assert set(shares.round(6)) == {0.1, 0.5}


def check_curves(screen, bayes, mean, covariance):
    posterior, prior, plane, profile = screen.panels
    x, y = marks_of(screen, profile, "prior")[0].T
    assert y == near(bayes.prior.pdf(x) / bayes.prior.pdf(0))
    moments = (np.zeros(2), bayes.prior.var() * np.eye(2)), (mean, covariance)
    for panel, (middle, spread) in zip((prior, posterior), moments, strict=True):
        x, y = marks_of(screen, panel, "band")[0].T
        terms, side = np.stack([x, x**2]), np.repeat([1, -1], len(x) // 2)
        sd = np.sqrt(np.sum(terms * (spread @ terms), axis=0))
        assert y == near(middle @ terms + 2 * side * sd, 1e-3, 1e-4)
    (curves,), (draws,) = (marks_of(screen, panel, "draws") for panel in (posterior, plane))
    x, y = curves.reshape(len(draws), -1, 2).transpose(2, 0, 1)
    assert y == near(draws[:, :1] * x + draws[:, 1:] * x**2)
    assert marks_of(screen, posterior, "train")[0] == near(np.c_[bayes.X[:, 0], bayes.y])


@pytest.mark.parametrize("color", ["ridge", "lasso"])
def test_draws_follow_their_distribution(color):
    values = Values({"points": 6, "seed": 6, "prior": "both"})
    (belief,) = (it for it in beliefs_for(values) if it.name == color)
    levels = stats.qmc.Sobol(2, rng=0).random(2048)
    draws = belief.posterior.draws(levels)
    for k in (0, 26, -1):
        bayes = Bayes(values, belief.lams[k], color)
        mean, covariance = bayes.moments()
        whitened = (draws[k] - mean) @ np.linalg.inv(np.linalg.cholesky(covariance)).T
        assert whitened.mean(axis=0) == near([0, 0], abs=0.01)
        assert np.cov(whitened.T) == near(np.eye(2), abs=0.02)
        assert stats.kstest(belief.prior_draws(50)[k].ravel(), bayes.prior.cdf).pvalue > 0.1
        # Every λ has the same quantiles, so this checks how the prior's width follows λ.
        first = Bayes(values, belief.lams[0], color).prior.cdf(belief.prior_draws(50)[0])
        assert bayes.prior.cdf(belief.prior_draws(50)[k]) == near(first)


@pytest.mark.parametrize("link", ["priors", *EDGES[:2]])
def test_the_script_prints_the_mean_in_the_table(link, capsys):
    screen = next(screens(link))
    recipes = lesson_named("priors").recipes(screen.values, screen.position)
    for recipe, mean in zip(recipes, screen.thetas[1::2], strict=True):
        exec(recipe.script(), {})
        printed = [float(it.split()[-1]) for it in capsys.readouterr().out.splitlines()[-2:]]
        assert printed == near(mean[1:], 1e-3)
