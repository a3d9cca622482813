"""The ready-made talks: how they unfold, and each answer against the picture beside it."""

import re
from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from reglab.data.builtin import DIABETES_NAMES
from reglab.language import speaking
from reglab.lecture.export import viewed_slides
from reglab.lecture.show import Show
from reglab.lecture.talk import COURSES, ready_made
from tests.lessons.guides import test_logistic as logistic
from tests.lessons.guides import test_priors as priors
from tests.lessons.guides import test_weight_decay as weight_decay
from tests.lessons.guides.test_every_guide import outline
from tests.lessons.truth.planes import model_of
from tests.lessons.truth.reading import near, screens
from tests.support.guides import step_link
from tests.support.lessons import facts, index, now, scene
from tests.support.wording import english_in, words_of

STEPS = [step for course in COURSES for step in ready_made(course).steps if step.lesson]
# Each answer, with the links of the pictures before and after its click.
ANSWERS = {
    text: (step_link(step, number - 1), step_link(step, number))
    for step in STEPS
    for number, click in enumerate(step.clicks)
    for kind, text in click.words
    if kind == "answer"
}
BACKED = set()


def backs(words):
    """Gives a test the links `before` and `after` of the one answer that has these words."""
    (text,) = (it for it in ANSWERS if words in it)
    BACKED.add(text)
    return pytest.mark.parametrize(("before", "after"), [ANSWERS[text]], ids=[""])


def screen(link):
    """The link's picture at its opening position, with every panel and mark."""
    return next(screens(link))


def panel(shown, id):
    return next(it for it in shown.panels if it.id == id)


def names(coef):
    return {DIABETES_NAMES[j] for j in np.flatnonzero(coef)}


def bends(curve):
    return np.abs(np.diff(curve, 2)).sum()


@pytest.mark.parametrize("course", COURSES)
def test_both_languages_have_the_same_steps_and_answer_with_the_same_decimals(course):
    def decimals(talk):
        words = (text for step in talk.steps for click in step.clicks for _, text in click.words)
        return [sorted(re.findall(r"\d+\.\d+", text)) for text in words]

    with speaking("zh"):
        chinese = ready_made(course)
    assert outline(chinese) == outline(ready_made(course))
    assert decimals(chinese) == decimals(ready_made(course))


@pytest.mark.parametrize("course", COURSES)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_click_shows_its_picture(course, language):
    with speaking(language):
        talk = ready_made(course)
        slides = list(viewed_slides(Show(None, talk), live=True))
    assert len(slides) >= sum(len(step.clicks) for step in talk.steps)
    for place, viewed in slides:
        assert not viewed.view.failure and bool(viewed.encoded) == bool(place.step.lesson)
        assert language == "en" or not english_in(words_of(viewed)), place.query


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.headline)
def test_a_click_brings_at_most_one_panel(step):
    links = (step_link(step, click) for click in range(len(step.clicks)))
    shown = [{panel.id for panel in scene(link).panels} for link in links]
    assert len(shown[0]) <= 2
    assert all(len(after - before) <= 1 for before, after in pairwise(shown))


def test_only_a_steps_first_play_draws_a_hidden_curve():
    # hide=ahead draws where the slider has been, so the second question would show its answer.
    for step in STEPS:
        plays = [number for number, click in enumerate(step.clicks) if click.play]
        for number in plays[1:]:
            assert "ahead" not in step.query(number - 1).get("hide", ""), step.headline


def test_every_answer_is_backed_below():
    assert set(ANSWERS) == BACKED


# The first course


@backs("Fifteen coefficients can pass")
def test_the_training_error_falls_to_zero(before, after):
    errors = facts(after)["train"][index(before, "degree") : index(after, "degree") + 1]
    assert len(errors) == 14 and (np.diff(errors) < 0).all() and errors[-1] == near(0)


@backs("falls and then rises steeply")
def test_the_test_error_turns(before, after):
    first, last = (now(it, "test", "degree") for it in (before, after))
    assert 2 * facts(after)["test"].min() < first < last / 100


@backs("into the thousands")
def test_the_coefficients_grow(before, after):
    assert 1000 < now(after, "largest", "degree") < 10_000


@backs("Much less.")
def test_more_points_calm_the_curve(before, after):
    assert bends(now(after, "curves", "degree")) < bends(now(before, "curves", "degree")) / 10


@backs("the curve becomes smooth")
def test_ridge_shrinks_and_smooths(before, after):
    assert (np.abs(now(after, "coef")) < np.abs(now(before, "coef"))).all()
    assert bends(now(after, "curves")) < bends(now(before, "curves")) / 10


@backs("Flat, at the mean")
def test_a_huge_lambda_leaves_the_mean(before, after):
    (points,) = screen(after).dots(scene(after).panels[0], "train")
    assert np.abs(now(after, "curves") - points[:, 1].mean()).max() < 0.01


@backs("Very nearly a quadratic")
def test_the_quartic_loses_two_terms(before, after):
    old, new = (np.abs(now(it, "coef")) for it in (before, after))
    assert new[2:].max() < min(old[2:].min() / 20, new[:2].min() / 100)


@backs("The small ones rise to about")
def test_lambda_lifts_the_small_eigenvalues(before, after):
    old, new = (np.sort(now(it, "spectra")) for it in (before, after))
    assert old[5] < 0.02 and new[:6] == near([screen(after).lam] * 6, 0.02)
    assert new[-3:] == near(old[-3:], 0.02)


@backs("more than a millionfold")
def test_the_condition_number_falls(before, after):
    assert facts(after)["conditions"][0] > 1e6 * now(after, "conditions")


@backs("They agree with each other")
def test_a_large_lambda_trades_variance_for_bias(before, after):
    assert now(after, "variance") < now(before, "variance") / 50
    assert now(after, "bias2") > 0.4 > 1e6 * now(before, "bias2")


@backs("A little bias removes most")
def test_the_best_lambda_has_a_little_bias(before, after):
    assert index(after) == facts(after)["total"].argmin() and now(after, "bias2") < 0.01
    assert now(after, "variance") < now(before, "variance") / 10


@backs("most of the useless coefficients")
def test_the_lasso_wins_on_a_sparse_truth(before, after):
    assert facts(after)["sparse_lasso"].min() < facts(after)["sparse_ridge"].min() / 2
    truth, _, lasso = (it[1:] for it in screen(after).thetas[:3])
    assert lasso[truth != 0].all() and np.mean(lasso[truth == 0] == 0) > 0.8


@backs("is a mistake")
def test_ridge_wins_on_a_dense_truth(before, after):
    assert facts(after)["dense_ridge"].min() < 0.8 * facts(after)["dense_lasso"].min()
    truth, _, lasso = (it[1:] for it in screen(after).thetas[3:])
    assert truth.all() and not lasso.all()


@backs("from 0.04 to 8.8")
def test_the_validation_error_grows_while_the_fit_tightens(before, after):
    def training_error(shown):
        x, y = shown.dots(panel(shown, "fit"), "train")[0].T
        (curve,) = shown.lines(panel(shown, "fit"), "ridge")
        return np.mean((np.interp(x, *curve.T) - y) ** 2)

    old, new = (screen(it).readouts[0] for it in (before, after))
    assert (round(old, 2), round(new, 1)) == (0.04, 8.8)
    assert training_error(screen(after)) < training_error(screen(before))


@backs("Fold 5 gives four times")
def test_the_folds_disagree(before, after):
    assert [screen(it).position["fold"] for it in (before, after)] == [1, 5]
    assert round(screen(after).readouts[0] / screen(before).readouts[0]) == 4


@backs("Their average")
def test_the_cross_validation_error_is_the_mean_of_five(before, after):
    assert facts(after)["mean"] == near(facts(after)["errors"].sum(axis=0) / 5)


@backs("both are 0.16")
def test_a_test_set_is_fair_to_a_fixed_lambda(before, after):
    assert now(after, "fixed").round(2).tolist() == [0.16, 0.16]


@backs("It reports 0.14, and the true error of its choice is 0.22")
def test_a_test_set_flatters_its_own_choice(before, after):
    assert facts(after)["chosen"].round(2).tolist() == [0.14, 0.22]


def guessed_polynomial(link):
    shown = screen(link)
    return np.polynomial.polynomial.polyfit(*shown.lines(shown.panels[-1], "ink")[0].T, 2)


@backs("Every curve is a point")
def test_the_point_is_the_curve_and_its_contour_has_one_loss(before, after):
    shown = screen(after)
    *point, loss = shown.numbers(shown.panels[0].title)
    model, (contour,) = model_of(shown, "none"), shown.lines(shown.panels[0], "ink")
    assert guessed_polynomial(after)[1:] == near(point)
    assert [model.loss(np.append(0, it)) for it in contour] == near([loss] * len(contour))


@backs("It is straight")
def test_a_zero_removes_its_term(before, after):
    assert guessed_polynomial(before)[2] > 0.5 and guessed_polynomial(after)[2] == near(0)


@backs("neither coefficient is zero")
def test_ridge_stays_off_the_axes(before, after):
    assert (facts(after)["ridge"] > 0).all()
    assert np.hypot(*now(after, "ridge")) < np.hypot(*now(before, "ridge"))


@backs("The contour touches a corner")
def test_the_lasso_reaches_a_corner(before, after):
    assert now(before, "lasso").all() and now(after, "lasso")[0] > now(after, "lasso")[1] == 0


@backs("it touches an edge")
def test_the_lasso_can_miss_the_corner(before, after):
    assert (now(after, "lasso") > 0.5).all()


def slopes_right_of_zero(link, name):
    """Of the loss and of that penalty."""
    shown = screen(link)
    loss, penalty = (shown.lines(panel(shown, name), it)[0] for it in ("none", name))
    return [np.diff(np.interp([0, 0.01], *it.T)).item() / 0.01 for it in (loss, penalty)]


@backs("flat at zero, and the loss is not")
def test_the_ridge_penalty_has_no_slope_at_zero(before, after):
    loss, penalty = slopes_right_of_zero(after, "ridge")
    assert abs(penalty) < -loss / 20 and facts(after)["ridge"].all()


@backs("keeps its slope down to zero")
def test_the_lasso_penalty_outweighs_the_loss_at_zero(before, after):
    assert sum(slopes_right_of_zero(before, "lasso")) < 0 < now(before, "lasso")[1]
    assert sum(slopes_right_of_zero(after, "lasso")) > 0 == now(after, "lasso")[1]


@backs("It ends where a contour touches")
def test_descent_crosses_the_circle(before, after):
    walk, solution = now(after, "walks"), now(after, "coef")
    assert np.hypot(*walk[0]) > np.hypot(*solution) > 1.2 * np.hypot(*walk.T).min()
    assert walk[-1] == near(solution, abs=0.02)


@backs("Each step jumps further")
def test_descent_diverges_past_the_limit(before, after):
    steps = np.diff(now(after, "walks"), axis=0)
    assert (np.diff(np.hypot(*steps.T)) > 0).all() and (np.vecdot(steps[1:], steps[:-1]) < 0).all()
    assert (np.diff(now(before, "costs")) < 0).all() and (np.diff(now(after, "costs")) > 0).all()


@backs("they are thrown back")
def test_gradient_steps_do_not_settle_at_zero(before, after):
    theta = now(after, "gradient")
    crossings = np.flatnonzero(theta[:-1] < 0)
    assert now(after, "coef")[1] == 0 and len(crossings) >= 4
    assert (theta[crossings + 1] > 0.05).all()


@backs("Proximal steps shrink")
def test_proximal_steps_stay_at_zero(before, after):
    theta = now(after, "proximal")
    assert (theta >= 0).all() and not theta[50:].any()


@backs("They only come close")
def test_ridge_keeps_all_ten(before, after):
    assert facts(after)["ridge"].all()
    assert np.abs(now(after, "ridge")).max() < np.abs(now(before, "ridge")).max() / 10


@backs("It keeps bmi, bp, s3 and s5")
def test_the_lasso_drops_six(before, after):
    assert now(before, "lasso").all() and names(now(after, "lasso")) == {"bmi", "bp", "s3", "s5"}
    counts = np.count_nonzero(facts(after)["lasso"][: index(after) + 1], axis=1)
    assert set(counts) == set(range(4, 11))


@backs("It falls, and then it rises")
def test_the_cross_validation_error_turns(before, after):
    assert min(now(before, "cv"), now(after, "cv")) > 2 * facts(after)["cv"].min()


@backs("for a simpler model")
def test_the_one_standard_error_rule_keeps_the_four_that_matter(before, after):
    errors, se, coef, truth = (facts(after)[it] for it in ("cv", "se", "coef", "truth"))
    best = errors.argmin()
    assert index(after) == np.flatnonzero(errors <= errors[best] + se[best])[-1]
    assert ((now(after, "coef") != 0) == (truth != 0)).all()
    assert [np.count_nonzero(it) for it in (coef[best], truth)] == [8, 4]


# Going deeper


def grouped(link, penalty):
    """Which features are kept, with a row for each group."""
    return now(link, penalty)[:12].reshape(3, 4) != 0


@backs("One of each group")
def test_the_lasso_keeps_one_copy(before, after):
    assert not now(before, "lasso").any() and (grouped(after, "lasso").sum(axis=1) == 1).all()


@backs("Chance decides")
def test_a_new_sample_keeps_other_copies(before, after):
    assert grouped(after, "lasso").any(axis=1).all()
    assert not (grouped(before, "lasso") & grouped(after, "lasso")).any()


@backs("Each group is kept whole")
def test_the_elastic_net_keeps_the_groups(before, after):
    assert grouped(before, "elastic_net").sum() == 3 and grouped(after, "elastic_net").all()
    assert not now(after, "elastic_net")[12:].any()


@backs("All 20 samples keep the groups")
def test_it_does_so_on_every_sample(before, after):
    groups, noise = np.split(now(after, "elastic_net_share"), [12])
    assert (groups == 1).all() and 0 < noise.min() <= noise.max() < 0.4


@backs("The boundary becomes smoother")
def test_the_penalty_straightens_the_boundary_and_widens_the_unsure_band(before, after):
    def length(shown):
        (boundary,) = shown.lines(shown.panels[0], "ink")
        return np.nansum(np.hypot(*np.diff(boundary, axis=0).T))

    old, new = (1 - logistic.area(it, "sure") / logistic.area(it, "fit") for it in (before, after))
    assert now(before, "train_accuracy") == 1 and new > 3 * old
    assert length(screen(after)) < 0.9 * length(screen(before))


@backs("It stays near 91%")
def test_the_accuracy_hardly_moves(before, after):
    played = facts(after)["test_accuracy"][index(after) : index(before) + 1]
    assert played == near([0.91] * len(played), abs=0.015) and len(played) > 10


@backs("six times as large")
def test_the_log_loss_suffers(before, after):
    assert round(now(after, "test") / facts(after)["test"][index(after, value=1)]) == 6


@backs("Both get 112 of 114 right, and the lasso uses 16")
def test_the_lasso_gets_as_many_right(before, after):
    assert now(after, "ridge_right") == now(after, "lasso_right") == 112
    assert [np.count_nonzero(now(after, it)) for it in ("ridge", "lasso")] == [30, 16]


def priors_data():
    x, y = priors.drawn(screen("priors?view=curves"), "posterior", "train").T
    return np.column_stack([x, x**2]), y


@backs("exactly at the ridge solution")
def test_the_gaussian_mode_is_ridge(before, after):
    ridge = Ridge(screen(after).lam, fit_intercept=False).fit(*priors_data()).coef_
    assert now(after, "coef") == near(ridge)
    assert (ridge > 0).all() and (ridge < facts(after)["lowest"]).all()


@backs("With the Laplace prior it is the lasso")
def test_the_laplace_mode_is_the_lasso(before, after):
    (X, y), lam = priors_data(), screen(after).lam
    lasso = Lasso(lam / (2 * len(y)), fit_intercept=False, tol=1e-12).fit(X, y).coef_
    old, new = (np.array(screen(it).thetas)[[0, 2], 1:] for it in (before, after))
    assert (new < old).all() and old.all() and new[1] == near(lasso) and new[1, 1] == 0


@backs("about 0.2. Only the mode")
def test_the_posterior_mean_is_not_sparse(before, after):
    mode, mean, _ = screen(after).thetas
    assert (mode[2], round(mean[2], 1)) == (0, 0.2)


@backs("Only at $q = 1$")
def test_only_a_corner_gives_a_zero(before, after):
    assert now(before, "coef").all() and now(after, "coef")[1] == 0
    assert now(f"{after}&q=1.1", "coef").all()
    assert now(f"{after}&q=1.2", "coef")[1].round(2) == 0.14


@backs("It jumps between two local minima")
def test_the_solution_jumps(before, after):
    shown = screen(after)
    falling = np.diff(shown.lines(shown.panels[0], "series2")[0][:, 1]) < 0
    path = np.array([shown.moved(lam=it).thetas[0][1] for it in shown.scene.sweeps[0].values])
    assert np.sum(falling[:-1] & ~falling[1:]) == 2 and path[path > 0].min().round(1) == 0.8
    assert screen(before).thetas[0][1] > shown.thetas[0][1] == 0


@backs("s1 leaves, and sex and s3 enter")
def test_the_best_subsets_are_not_nested(before, after):
    four, five = (names(screen(it).thetas[0][1:]) for it in (before, after))
    assert len(four) == 4 and (four - five, five - four) == ({"s1"}, {"sex", "s3"})


@backs("finds the same five")
def test_the_lasso_finds_the_best_five(before, after):
    subset, lasso = (it[1:] for it in screen(after).thetas)
    assert names(lasso) == names(subset) and (np.abs(lasso) < np.abs(subset))[subset != 0].all()


@backs("the share 0.51 there, and 0.87 along")
def test_ridge_shrinks_the_narrow_direction_most(before, after):
    assert np.round(weight_decay.kept(scene(after), "Ridge"), 2).tolist() == [0.87, 0.51]


@backs("lowest at step 8")
def test_the_validation_error_turns_at_step_8(before, after):
    errors = weight_decay.marks(scene(after), "validation")[0]["y"]
    assert errors.argmin() == 8 and (np.diff(errors[8:]) > 0).all()


@backs("Near the [ridge solution]")
def test_dropout_settles_near_ridge(before, after):
    found, shown = weight_decay.models(scene(after)), screen(after)
    fit, ridge, lowest = (found[it] for it in ("Fit to the copies", "Ridge", "Least squares"))
    p, rows = shown.readouts[0], len(shown.dots(panel(shown, "data"), "train")[0])
    assert shown.lam == near(rows * (1 - p) / p)
    assert np.linalg.norm(fit - ridge) < 0.1 * np.linalg.norm(lowest - ridge)


def by_features(link, name):
    return facts(link)[name][:, index(link)]


@backs("swings far between them")
def test_twenty_features_interpolate(before, after):
    old, new = (index(it, "features") for it in (before, after))
    assert by_features(after, "train")[old] > by_features(after, "train")[new] == 0
    assert by_features(after, "test")[new] > 100 * by_features(after, "test")[old]


@backs("This is double descent")
def test_the_test_error_falls_again(before, after):
    errors = by_features(after, "test")
    assert errors.argmax() == index(before, "features")
    first_dip, second_dip = errors[index(after, "features", 10)], errors[index(after, "features")]
    assert (first_dip.round(2), second_dip.round(2)) == (0.12, 0.16)


@backs("It disappears")
def test_ridge_flattens_the_peak(before, after):
    beyond_ten = slice(index(after, "features", 10), None)
    assert by_features(before, "test").max() > 50
    assert by_features(after, "test")[beyond_ten].max() < 0.16


@backs("The peak came with huge coefficients")
def test_ridge_keeps_the_coefficients_small(before, after):
    unpenalized = facts(after)["norms"][:, 0]
    assert unpenalized.argmax() == index(after, "features") and unpenalized.max() > 1e6
    assert by_features(after, "norms").max() < 10
