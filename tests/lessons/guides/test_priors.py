"""The claims of the guide to /priors, and of its presets."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import reglab
from tests.lessons.truth.reading import near, screens
from tests.lessons.truth.test_priors import marks_of
from tests.support.guides import guide_step
from tests.support.lessons import preset


def screen_at(step, click=0):
    return next(screens(guide_step("priors", step, click)))


def drawn(screen, id, part):
    (panel,) = (it for it in screen.panels if it.id == id)
    return np.vstack(marks_of(screen, panel, part))


def size(points):
    return np.nanmax(points, axis=0) - np.nanmin(points, axis=0)


def band_width(screen):
    upper, lower = drawn(screen, "posterior", "band")[:, 1].reshape(2, -1)
    return upper - lower[::-1]


def test_more_points_shrink_the_likelihood():
    before, after = (size(drawn(screen_at(2, click), "plane", "likelihood")) for click in (0, 1))
    assert (after < before / 2).all()


def test_a_narrow_prior_draws_flat_curves():
    before, after = (size(drawn(screen_at(3, click), "prior", "draws"))[1] for click in (1, 2))
    assert before > 2 > 0.5 > after


def test_the_posterior_lies_between_the_peaks_and_moves_towards_zero():
    (wide, _, lowest), (narrow, *_) = screen_at(4, 1).thetas, screen_at(4, 2).thetas
    assert (np.diff([[0, 0], narrow[1:], wide[1:], lowest[1:]], axis=0) > 0).all()


def test_the_posterior_stays_nearer_to_the_narrower_factor():
    for click, prior_is_narrower in ((1, False), (2, True)):
        screen = screen_at(4, click)
        prior, likelihood = (size(drawn(screen, "gaussian", it)) for it in ("prior", "likelihood"))
        mode, _, lowest = screen.thetas
        assert (prior.prod() < likelihood.prod()) == prior_is_narrower
        assert (np.linalg.norm(mode) < np.linalg.norm(lowest - mode)) == prior_is_narrower


def test_the_band_holds_95_percent_of_the_curves_but_few_of_the_points():
    screen = screen_at(6, 1)
    x, y = drawn(screen, "posterior", "train").T
    outline = drawn(screen, "posterior", "band")
    upper, lower = (np.interp(x, *it[it[:, 0].argsort()].T) for it in np.split(outline, 2))
    X = np.column_stack([x, x**2])
    inverse = np.linalg.inv(X.T @ X + screen.lam * np.eye(2))
    draws = np.random.default_rng(0).multivariate_normal(inverse @ X.T @ y, inverse / 4, 4000)
    assert np.mean((lower < draws @ X.T) & (draws @ X.T < upper)) == near(0.95, abs=0.015)
    assert np.mean((lower < y) & (y < upper)) < 0.5


def test_the_modes_are_ridge_and_the_lasso():
    x, y = drawn(screen_at(1), "posterior", "train").T
    X, screen = np.column_stack([x, x**2]), screen_at(7, 1)
    ridge = Ridge(screen.lam, fit_intercept=False).fit(X, y).coef_
    lasso = Lasso(screen.lam / (2 * len(y)), fit_intercept=False, tol=1e-12).fit(X, y).coef_
    assert screen_at(5).thetas[0][1:] == near(ridge) == screen.thetas[0][1:]
    assert screen.thetas[2][1:] == near(lasso)
    assert screen.thetas[2][2] == 0 and ridge.all() and screen_at(7).thetas[0][1:].all()


def test_the_band_narrows_and_the_prior_matters_less():
    few, many = screen_at(6), screen_at(6, 1)
    assert (band_width(many) <= band_width(few) / 4 + 1e-12).all()
    assert band_width(few).min() == near(0)
    assert many.thetas[0] == near(many.thetas[-1], abs=0.02)
    assert few.thetas[0] != near(few.thetas[-1], abs=0.2)


def test_only_the_mode_is_sparse():
    screen = screen_at(8, 1)
    mode, mean, _ = screen.thetas
    assert (screen.lam, mode[2], round(mean[2], 1)) == (2, 0, 0.2)
    for lam in screen.scene.sweeps[0].values:
        there = screen.moved(lam=lam)
        assert drawn(there, "plane", "draws").all() and there.thetas[1][1:].all()


@pytest.mark.parametrize("seed", range(21, 45))
def test_the_challenge_passes_where_the_prior_is_as_wide_as_the_likelihood(seed):
    link = guide_step("priors", 9, 1).replace("seed=21", f"seed={seed}")
    passes = np.char.startswith(reglab.scene(link).check[0].values, "✓")
    screen = next(screens(link))
    assert passes.sum() >= 5 and not passes[screen.scene.indices(screen.position)["lam"]]
    middle = screen.moved(lam=np.median(screen.scene.sweeps[0].values[passes]))
    prior, likelihood = (size(drawn(middle, "gaussian", it)) for it in ("prior", "likelihood"))
    assert prior == near(likelihood, 0.35)


def test_the_presets():
    def at(name):
        return next(screens(preset("priors", name)))

    *estimates, lowest = at("wide prior").thetas
    assert np.array(estimates) == near([lowest] * 4, abs=0.05)
    assert np.abs(at("narrow prior").thetas[:-1]).max() < 0.15
    *estimates, lowest = at("outweigh").thetas
    assert np.array(estimates) == near([lowest] * 4, abs=0.06)
    assert band_width(at("narrow band")).max() < band_width(at("wide band")).max() / 4
