"""What the presets and captions of /paths, /elastic_net and /logistic say."""

from itertools import groupby

import numpy as np
import pytest
from sklearn.linear_model import ElasticNetCV

from reglab.data.builtin import DIABETES_NAMES
from reglab.lessons.elastic_net.tuning import ALPHAS, L1_RATIOS, search_for
from reglab.lessons.kit.links import split_link
from reglab.lessons.paths.sets import built_in
from tests.support.lessons import facts, now, preset, scene


def signs(values):
    return [sign for sign, _ in groupby(np.sign(values))]


def test_features_enter_in_the_published_order_and_s3_leaves_and_returns():
    link = preset("paths", "s3 leaves")
    _, table = scene(link).tables.values()
    order = [DIABETES_NAMES.index(name) + 1 for name in table["feature"]]
    assert order == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, 7, 7]
    assert table["change"][-2:] == ["leaves", "enters"]
    assert now(link, "coef")[6] == 0 and signs(facts(link)["coef"][:, 6]) == [1, 0, -1, 0]


def test_ridge_changes_signs_and_removes_nothing():
    coefs = facts(preset("paths", "sign"))["coef"]
    assert coefs.all() and len(signs(coefs[:, 5])) > 1 and len(signs(coefs[:, 6])) > 1


@pytest.mark.parametrize(
    ("name", "winner", "loser"),
    [
        ("Sparse", "lasso", "ridge"),
        ("Dense", "ridge", "lasso"),
        ("More features", "lasso", "ridge"),
    ],
)
def test_who_wins_on_held_out_rows_at_the_cross_validated_lambda(name, winner, loser):
    drawn = facts(preset("paths", name))
    won, lost = (drawn[f"{it}_held_out"][drawn[f"{it}_cv"].argmin()] for it in (winner, loser))
    assert lost > 1.15 * won


def test_the_quadratic_set_has_64_terms_and_its_test_rows_shape_none_of_them():
    data = built_in("quadratic", 0)
    assert data.X_train.shape == (353, 64) and len(set(data.names)) == 64
    assert data.X_train[:, :10].mean(axis=0) == pytest.approx(0, abs=1e-10)


def test_the_lasso_picks_one_of_a_group_by_luck_and_the_elastic_net_keeps_it():
    lasso, net = (now("elastic_net", f"{name}_share") for name in ("lasso", "elastic_net"))
    assert 0.9 < 4 * lasso[:12].mean() < 1.3 and lasso[:12].max() < 0.7
    assert net[:12].min() > 0.95 and net[12:].mean() < 0.3
    assert now(preset("elastic_net", "Looser"), "lasso_share")[:12].mean() > 0.6


@pytest.mark.parametrize(("mix", "same"), [(0, "ridge"), (1, "lasso")])
def test_the_ends_of_the_mix(mix, same):
    drawn = facts(f"elastic_net?mix={mix}")
    assert drawn["elastic_net"] == pytest.approx(drawn[same])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("more", ["", "&seed=1", "&data=groups"])
def test_the_preset_reproduces_elasticnetcv(more):
    link = preset("elastic_net", "ElasticNetCV") + more
    lesson, query = split_link(link)
    X, y, X_test, _ = search_for(lesson.read(query)[0]).split
    theirs = ElasticNetCV(alphas=ALPHAS, l1_ratio=L1_RATIOS, max_iter=5000).fit(X, y)
    row, column = facts(link)["winner"]
    assert (ALPHAS[column], L1_RATIOS[row]) == (theirs.alpha_, theirs.l1_ratio_)
    assert now(link, "predictions") == pytest.approx(theirs.predict(X_test), abs=2e-3 * y.std())


def test_a_penalty_mends_the_test_log_loss_more_than_the_accuracy():
    wild, smooth = preset("logistic", "Overfitted"), preset("logistic", "Smooth")
    assert now(wild, "train_accuracy") == 1 and now(wild, "test") > 3 * now(smooth, "test")
    assert abs(now(wild, "test_accuracy") - now(smooth, "test_accuracy")) < 0.05
    rings = preset("logistic", "Rings")
    assert np.count_nonzero(now(rings, "coef")) < 10 and now(rings, "test_accuracy") > 0.85


def test_on_separable_blobs_only_lambda_holds_the_weights():
    drawn = facts(preset("logistic", "Separable"))
    sizes = np.linalg.norm(drawn["coef"], axis=1)
    assert drawn["train_accuracy"][0] == 1 and (np.diff(sizes) < 0).all() and sizes[0] > 10


def test_breast_cancer_gives_the_reference_figures():
    link = preset("logistic", "cancer")
    assert now(link, "ridge_right") == now(link, "lasso_right") == 112
    assert np.linalg.norm(now(link, "ridge")) == pytest.approx(3.7507, abs=1e-4)
    assert np.count_nonzero(now(link, "lasso")) == 16
    assert (np.diff(facts(link)["norms"]) > 0).all()


def test_a_stem_that_leaves_the_frame_is_labelled_with_its_value():
    drawn = scene("elastic_net?lam=1")
    panel, coefs = drawn.panels[0], drawn.facts["lasso"]
    assert np.count_nonzero(np.abs(coefs[0]) > panel.y["range"][1]) == 2
    for at, row in enumerate(coefs):
        placed = [it.text.values[at] for it in panel.labels if np.isfinite(it.y.values[at])]
        read = [float(text[1:].replace("−", "-")) for text in placed]
        assert read == pytest.approx(row[np.abs(row) > panel.y["range"][1]], rel=5e-3)
