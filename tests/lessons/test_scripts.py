"""Each take-away script prints the model and the scores on screen, or the page says that not."""

import re
import warnings

import numpy as np
import pytest

from reglab.lessons import TITLES, lesson_named
from tests.lessons.truth.reading import near, screens

PRESETS = [f"{slug}?{query}" for slug in TITLES for query in lesson_named(slug).presets.values()]
OTHERS = [
    "overfitting?degree=20&points=60&moved=3_0.5_1,60_1_1",
    "penalty?terms=&degree=4",
    "penalty?penalty=lasso&lam=0.0001",
    "geometry?view=kink&data=diabetes",
    "descent?view=early",
    "descent?penalty=none",
    "logistic?penalty=elastic_net",
    "variance?penalty=lasso",
    "variance?view=sparsity&noise=0.8&seed=3&lam=0.5",
]
SWEPT = [
    "overfitting",
    "penalty",
    "penalty?penalty=lasso",
    "penalty?penalty=elastic_net",
    "penalty?penalty=lasso&standardize=0",
    "penalty?penalty=elastic_net&terms=4,5,6&degree=6",
    "penalty?view=equation&terms=3,4&degree=4&standardize=0",
    "geometry?penalty=elastic_net",
    "descent?data=blobs&penalty=elastic_net",
    "descent?data=line&penalize_intercept=1",
    "paths?penalty=elastic_net&mix=0.9&seed=3&compare=1",
    "elastic_net",
    "logistic",
    "logistic?penalty=lasso",
    "logistic?penalty=elastic_net",
    "logistic?data=cancer",
]
STUBBORN = "penalty?penalty=lasso&degree=20&points=60&lam=1e-12"


def recipes(link, screen):
    return lesson_named(link.partition("?")[0]).recipes(screen.values, screen.position)


def run(recipe, capsys):
    """The number that ends each line printed, by the words before it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(recipe.script(), {})
    lines = (line.rpartition(" ") for line in capsys.readouterr().out.splitlines())
    return {name.strip(): float(value) for name, _, value in lines if value[-1].isdigit()}


def check(link, screen, capsys):
    terms = next(iter(screen.scene.tables_at(screen.position).values()))["Term"]
    printed_scores = []
    for recipe in recipes(link, screen):
        printed = run(recipe, capsys)
        assert "does not reach" not in recipe.caveat()
        assert "glmnet" in recipe.glmnet()
        if "separable&penalty=none" in link:
            assert not printed
            continue
        theta = np.array([printed.pop(term) for term in terms])
        allowed = 1e-6 * np.abs(theta).max() + 1e-9
        assert any(theta == near(column, 6e-4, allowed) for column in screen.thetas)
        printed_scores += printed.values()
    for score in scores_on(link, screen):
        assert any(score == near(printed, 2e-3, 1e-8) for printed in printed_scores)


def scores_on(link, screen):
    """The errors, costs and budgets among the readouts."""
    slug, shown = link.partition("?")[0], screen.readouts
    view = screen.values.items.get("view")
    if slug == "logistic" and screen.values.data != "cancer":
        return [*shown[:2], *np.divide(shown[2:], 100)] if screen.thetas[0][1:].any() else shown[:2]
    if view == "sparsity":
        return [
            screen.dots(it, role)[0][0, 1]
            for it in screen.panels[1::2]
            for role in ("ridge", "lasso")
        ]
    return {
        ("overfitting", "one"): shown[:2],
        ("penalty", "curve"): shown[2:4],
        ("variance", "fits"): [*shown[:2], *shown[3:]],
        ("geometry", "constraint"): shown,
        ("paths", None): shown if screen.values.items.get("compare") else shown[1:],
        ("elastic_net", "tune"): screen.numbers(screen.panels[-1].title),
    }.get((slug, view), [])


@pytest.mark.parametrize("link", sorted({*PRESETS, *OTHERS}))
def test_where_a_link_opens(link, capsys):
    check(link, next(screens(link)), capsys)


@pytest.mark.parametrize("link", SWEPT)
def test_along_the_slider(link, capsys):
    screen = next(screens(link))
    sweep = screen.scene.sweeps[-1]
    for at in np.linspace(0, len(sweep.values) - 1, 6).astype(int):
        check(link, screen.moved(**{sweep.id: float(sweep.values[at])}), capsys)


def test_the_usual_estimator_is_used_where_it_reaches_the_model():
    for lam, name in (("1", "Lasso("), ("0.0001", "LassoLars(")):
        link = f"penalty?penalty=lasso&lam={lam}"
        assert f"model = {name}" in recipes(link, next(screens(link)))[0].script()


def test_where_no_way_reaches_the_model_the_caveat_gives_both_numbers(capsys):
    screen = next(screens(STUBBORN))
    (recipe,) = recipes(STUBBORN, screen)
    theirs, exact = map(float, re.findall(r"-?\d[\d.]*(?:e[+-]\d+)?(?<!\.)", recipe.caveat()))
    assert any(theirs == near(value, 1e-4) for value in run(recipe, capsys).values())
    assert any(exact == near(value, 1e-3) for value in screen.thetas[0])
    assert theirs != near(exact, 5e-4)


def test_the_caveat_says_where_log_loss_clips():
    def caveat(link):
        return recipes(link, next(screens(link)))[0].caveat()

    assert re.findall(r"0\.\d\d", caveat("logistic")) == ["0.71", "0.82"]
    assert caveat("logistic?lam=10") == ""
