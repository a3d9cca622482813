import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from reglab.data.curves import CURVES
from reglab.lessons.folds import LESSON
from tests.lessons.truth.reading import assert_curve, near, random_links, screens


def ridge(degree, lam):
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(powers, StandardScaler(), Ridge(lam, solver="svd"))


def finite(points):
    return points[np.isfinite(points).all(axis=1)]


def training_points(screen):
    scene = LESSON.scene(type(screen.values)(screen.values.items | {"view": "choice"}))
    points = np.array(scene.panels[0].handles.points)
    return points[:, :1], points[:, 1]


def fold_errors(screen, x, y):
    """scikit-learn's own, a fold at a time, since λ/m is held fixed and folds differ in size."""
    values, errors = screen.values, []
    pairs = list(KFold(values.folds, shuffle=True, random_state=values.seed).split(x))
    for pair in pairs:
        model = ridge(values.degree, screen.lam * len(pair[0]) / len(y))
        errors += list(-cross_val_score(model, x, y, cv=[pair], scoring="neg_mean_squared_error"))
    return pairs, np.array(errors)


@pytest.mark.parametrize("link", ["folds", "folds?points=13&folds=4", *random_links("folds", 12)])
def test_what_is_shown(link):
    for screen in screens(link, 2):
        x, y = training_points(screen)
        model = ridge(screen.values.degree, screen.lam).fit(x, y)
        theta = np.append(model[-1].intercept_, model[-1].coef_)
        assert screen.thetas[0] == near(theta, 1e-5, 1e-7)
        if screen.values.view == "optimism":
            check_test_sets(screen, model)
            continue
        pairs, errors = fold_errors(screen, x, y)
        summary = [errors.mean(), errors.std(ddof=1) / len(errors) ** 0.5]
        assert screen.dots(screen.panels[1], "ridge")[0][0] == near([screen.lam, summary[0]], 1e-5)
        check_marked_choices(screen)
        if screen.values.view == "folds":
            fold = int(screen.position["fold"]) - 1
            assert screen.readouts == near([errors[fold], *summary], 1e-5)
            check_fold(screen, x, y, pairs, fold)
            continue
        (curve,), (test,) = (
            it(screen.panels[0], role)
            for it, role in ((screen.lines, "ridge"), (screen.dots, "test"))
        )
        assert_curve(screen.panels[0], curve, model.predict(curve[:, :1]))
        train_error = np.mean((model.predict(x) - y) ** 2)
        test_error = np.mean((model.predict(test[:, :1]) - test[:, 1]) ** 2)
        assert screen.readouts == near([train_error, *summary, test_error], 1e-5)


def check_fold(screen, x, y, pairs, fold):
    (panel, errors, split), (train, held) = screen.panels, pairs[fold]
    points = np.column_stack([x, y])
    assert finite(screen.dots(panel, "train")[0]) == near(points[train])
    assert finite(screen.dots(panel, "validation")[0]) == near(points[held])
    model = ridge(screen.values.degree, screen.lam * len(train) / len(y)).fit(x[train], y[train])
    (curve,), (misses,) = screen.lines(panel, "ridge"), screen.lines(panel, "validation")
    assert_curve(panel, curve, model.predict(curve[:, :1]))
    assert_curve(panel, curve, np.polyval(screen.thetas[-1][::-1], curve[:, 0]))
    assert finite(misses[::3]) == near(points[held])
    assert_curve(panel, finite(misses[1::3]), model.predict(x[held]))
    assert screen.dots(errors, "validation")[0][0] == near([screen.lam, screen.readouts[0]])
    rows = [(at, -row) for row, (_, own) in enumerate(pairs, 1) for at in np.sort(x[own, 0])]
    across, heights = finite(screen.dots(split, "validation")[0]).T
    assert np.column_stack([across, heights.round()]) == near(rows)


def check_marked_choices(screen):
    bars, mean = screen.lines(screen.panels[1], "ridge")
    (best,), (one_se,) = screen.dots(screen.panels[1], "ink")
    lowest = mean[:, 1].argmin()
    assert best == near(mean[lowest])
    assert one_se == near(mean[mean[:, 1] <= bars[3 * lowest + 1, 1]][-1])
    assert list(screen.scene.sweep("lam").jumps.values()) == [best[0], one_se[0]]


def check_test_sets(screen, model):
    values, (sets, averages) = screen.values, screen.panels
    x = np.linspace(-2, 2, 40_001)[1::2]
    true = np.mean((model.predict(x[:, None]) - CURVES[values.curve](x)) ** 2) + values.noise**2
    fixed, chosen = np.reshape(
        [[it[1, 1] for it in screen.lines(averages, role)] for role in ("test", "truth")], (2, 2)
    ).T
    assert [fixed[1], screen.dots(sets, "truth")[0][0, 1]] == near([true, true], 1e-3)
    (curves,), (stars,), (expected,) = (
        screen.lines(sets, "test"),
        screen.dots(sets, "test"),
        screen.lines(sets, "truth"),
    )
    curves = curves.reshape(len(stars), -1, 2)[:, :-1]
    assert stars == near([curve[curve[:, 1].argmin()] for curve in curves])
    assert chosen[0] <= fixed[0] and chosen[1] >= expected[:, 1].min() * (1 - 1e-9)


@pytest.mark.parametrize("link", ["folds", "folds?points=13&folds=4&lam=3&fold=4"])
def test_the_script_prints_the_cross_validation_on_screen(link):
    screen = next(screens(link))
    exec(LESSON.recipes(screen.values, screen.position)[0].script(), script := {})
    errors = np.array(script["errors"])
    assert screen.readouts[:2] == near([errors[int(screen.position["fold"]) - 1], errors.mean()])
