"""The glmnet call that a page shows, run in R, fits the model on screen."""

import numpy as np
import pytest

from reglab import fit
from reglab.lessons import TITLES, lesson_named
from reglab.model.scaling import standardized
from tests.lessons.truth.reading import screens
from tests.support.r import run_r

LINKS = [
    *TITLES,
    *(f"{slug}?{query}" for slug in TITLES for query in lesson_named(slug).presets.values()),
    "penalty?penalty=elastic_net&terms=4,5,6&degree=6&lam=1",
    "descent?data=curve&penalty=elastic_net",
    "descent?data=blobs&penalty=elastic_net",
]


def calls():
    """Each different call, with its link, its recipe and its data."""
    found = {}
    for link in LINKS:
        screen = next(screens(link))
        for recipe in lesson_named(link.partition("?")[0]).recipes(screen.values, screen.position):
            if recipe.glmnet().startswith("glmnet(") and not recipe.source:
                exec(recipe.data, data := {"np": np})
                found[recipe.data, recipe.glmnet()] = link, recipe, data["X"], data["y"]
    return list(found.values())


def test_each_call_gives_the_scores_of_the_exact_fit(tmp_path):
    cases, code = calls(), "glmnet <- glmnet::glmnet\n"
    for k, (_, recipe, X, y) in enumerate(cases):
        np.savetxt(tmp_path / str(k), np.column_stack([y, X]))
        code += f"d <- as.matrix(read.table('{k}')); X <- d[, -1]; y <- d[, 1]\n"
        code += f"f <- {recipe.glmnet()}\ncat(f$jerr, sprintf('%.12g', predict(f, X)), '\\n')\n"
    assert len(cases) > 20
    for (link, recipe, X, y), line in zip(cases, run_r(code, tmp_path), strict=True):
        weights = [j not in recipe.free for j in range(X.shape[1])]
        settings = recipe.penalty, recipe.lam, recipe.mix, recipe.standardize, weights
        exact = fit(X, y, *settings, recipe.loss, recipe.intercept).scores(X)
        gave_up, *scores = np.loadtxt([line])
        if gave_up:  # Its coordinate descent may, and warns, on nearly dependent columns.
            assert np.linalg.cond(standardized(X)) > 1e3, link
        else:
            assert scores == pytest.approx(exact, abs=1e-5 * max(exact.std(), y.std())), link
