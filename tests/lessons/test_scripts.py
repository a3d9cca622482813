"""Each take-away script gives the coefficients on screen, or says that it could not."""

import numpy as np
import pytest

from reglab.lessons import TITLES, lesson_named
from reglab.lessons.kit.links import read_link
from tests.support.lessons import facts, now, scene

PRESETS = [f"{slug}?{query}" for slug in TITLES for query in lesson_named(slug).presets.values()]
OTHERS = [
    *TITLES,
    "overfitting?degree=0",
    "overfitting?degree=20&points=60&moved=3_0.5_1,60_1_1",
    "penalty?penalty=elastic_net&terms=4,5,6&degree=6&lam=0.3",
    "penalty?terms=&degree=4",
    "geometry?view=kink&data=diabetes",
    "descent?view=early",
    "descent?penalty=none",
    "descent?data=blobs&penalty=elastic_net",
    "paths?penalty=elastic_net&mix=0.9&seed=3",
    "logistic?penalty=elastic_net&degree=3&lam=0.7",
]
STUBBORN = "penalty?penalty=lasso&lam=1e-7"


def run(link, capsys):
    named = read_link(link)
    position = {sweep.id: sweep.start for sweep in scene(link).sweeps}
    for recipe in named.lesson.recipes(named.values, position):
        names = {}
        exec(recipe.script(), names)
        assert recipe.glmnet().startswith("glmnet(")
        yield recipe, names, capsys.readouterr().out


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("link", sorted({*PRESETS, *OTHERS}))
def test_the_script_gives_the_coefficients_on_screen(link, capsys):
    results = list(run(link, capsys))
    assert results
    for recipe, names, printed in results:
        name = recipe.penalty if recipe.penalty in facts(link) else "coef"
        if link.startswith("variance"):  # It draws curves; its script fits the penalty lesson's.
            link = f"penalty?{link.partition('?')[2]}&lam={recipe.lam}"
        drawn = now(link, name, "degree" if link.startswith("overfitting") else "lam")
        if "separable&penalty=none" in link:
            assert "no finite solution" in printed
            continue
        coef, drawn = names["coef"], drawn[~np.isnan(drawn)]
        if len(coef) == len(drawn) - 1:  # The line's plane has the intercept as an axis.
            coef = np.append(names["model"].intercept_, coef)
        assert "did not converge" not in printed
        assert coef == pytest.approx(drawn, abs=1e-4 * np.abs(drawn).max(initial=0))


@pytest.mark.filterwarnings("error")
def test_where_scikit_learn_cannot_converge_the_script_says_so(capsys):
    ((_, names, printed),) = run(STUBBORN, capsys)
    assert names["coef"] != pytest.approx(now(STUBBORN, "coef"), rel=0.01)
    assert "did not converge" in printed
