"""The glossary is whole in both languages, and its conversions are the program's own."""

import html
import re

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge
from sklearn.preprocessing import scale

from reglab import fit
from reglab.language import LANGUAGES, speaking
from reglab.lecture.talk import glossary
from reglab.model.conversions import to_glmnet
from reglab.player.markup import markdown_html
from tests.support.problems import correlated


def in_language(code):
    with speaking(code):
        return glossary()


def test_both_languages_have_the_same_entries_and_formulas():
    def outline(text):
        blocks = [block.strip().splitlines() for block in text.split("\n\n")]
        return [(len(lines), set(re.findall(r"\$[^$]+\$", " ".join(lines)))) for lines in blocks]

    assert outline(in_language("zh")) == outline(in_language("en"))


@pytest.mark.parametrize("code", LANGUAGES)
def test_all_of_its_markup_is_understood(code):
    page = markdown_html(in_language(code), str)
    assert not re.search(r"\*\*|[$|\\]", html.unescape(re.sub("<[^>]*>", "", page)))


def test_the_conversions_that_it_states_give_the_same_model():
    X, y = correlated(60, 5)
    Z, labels, m, lam, rho = scale(X), y > np.median(y), len(y), 3.0, 0.4
    a, r = lam * (2 - rho) / (2 * m), rho / (2 - rho)
    k, tight = r + (1 - r) * y.std(), {"tol": 1e-10, "max_iter": 100_000}
    logistic = LogisticRegression(alpha=m * a, l1_ratio=r, **tight)
    for stated, theirs, penalty, target, loss in (
        (r"`alpha` is $\lambda$", Ridge(lam), "ridge", y, "squared"),
        (r"`alpha` is $\lambda/(2m)$", Lasso(lam / (2 * m), **tight), "lasso", y, "squared"),
        ("`l1_ratio` is $r$", ElasticNet(a, l1_ratio=r, **tight), "elastic_net", y, "squared"),
        ("`alpha` is $ma$", logistic, "elastic_net", labels, "logistic"),
    ):
        ours = fit(X, target, penalty, lam, rho, loss=loss).standardized_coef
        assert stated in glossary()
        assert np.ravel(theirs.fit(Z, target).coef_) == pytest.approx(ours, abs=1e-5)
    for stated, target, loss, expected in (
        ("`lambda` is $a$, and `alpha` is $r$", labels, "logistic", [a, r]),
        ("`lambda` is $ak$, and `alpha` is $r/k$", y, "squared", [a * k, r / k]),
    ):
        settings = to_glmnet("elastic_net", lam, rho, target, loss)
        assert stated in glossary()
        assert [settings["lambda"], settings["alpha"]] == pytest.approx(expected)
