"""Against scikit-learn's Ridge and PCA, real gradient steps, and simulated noise and dropout."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge

from reglab.lessons import lesson_named
from reglab.lessons.weight_decay.perturbation import with_dropout, with_noise
from reglab.lessons.weight_decay.samples import thirty_marks, two_marks
from tests.lessons.truth.reading import in_view, near, random_links, screens

VIEWS = [f"weight_decay?view={it}" for it in ("directions", "filters", "stopping", "noise")]
LINKS = [*VIEWS, "weight_decay?view=dropout", *random_links("weight_decay", 15)]


def stepped(X, y, rate, steps):
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta - rate * X.T @ (X @ theta - y) / len(y)
    return theta


def shares(X, y, theta):
    directions = PCA().fit(X).components_
    return (directions @ theta) / (directions @ LinearRegression().fit(X, y).coef_)


def error(theta, X, y):
    return np.mean((X @ theta - y) ** 2)


def spreads(X):
    return np.sum(PCA().fit_transform(X) ** 2, axis=0)


def check_directions(screen, X, y, ridge, early):
    plane, data, kept = screen.panels
    assert early == near(stepped(X, y, 0.25, int(screen.position["step"])))
    assert screen.dots(plane, "ink")[-1][0] == near(early)
    pca = PCA().fit(X)
    for color, vector, spread in zip(
        ("series1", "series4"), pca.components_, spreads(X), strict=True
    ):
        (on_data,), (on_plane,) = screen.lines(data, color), screen.lines(plane, color)
        assert abs(on_data[1] @ vector) == near(2 * np.sqrt(spread / len(y)))
        along = on_plane[1] - LinearRegression().fit(X, y).coef_
        assert abs(along @ vector) == near(np.linalg.norm(along))
        assert f"{spread:.3g} along" in screen.words(screen.scene.readouts[0])
    expected = [*shares(X, y, ridge), *shares(X, y, early)]
    assert [*screen.stems(kept, "ridge"), *screen.stems(kept, "ink")] == near(expected)
    assert [float(screen.now(it.text)) for it in kept.labels] == near(expected, abs=0.00501)


def check_filters(screen, X, y, validation):
    (kept, spread), models = screen.panels, [theta[1:] for theta in screen.thetas]
    pca = PCA(screen.values.components).fit(X)
    assert models[2] == near(LinearRegression().fit(pca.transform(X), y).coef_ @ pca.components_)
    for color, theta in zip(("ridge", "ink", "series2"), models, strict=False):
        assert screen.dots(kept, color)[0][:, 1] == near(shares(X, y, theta))
    assert screen.dots(spread, "train")[0][:, 1] == near(spreads(X))
    assert screen.lines(spread, "ridge")[0][:, 1] == near([screen.lam] * 2)
    assert screen.readouts == near([error(theta, *validation) for theta in models])


def check_stopping(screen, X, y, validation, ridge, early):
    for panel, sweep, theta in zip(screen.panels, screen.scene.sweeps, (early, ridge), strict=True):
        (here, best), (curve,) = screen.dots(panel, "validation"), screen.lines(panel, "validation")
        assert here[0] == near([screen.position[sweep.id], error(theta, *validation)])
        assert screen.dots(panel, "train")[0][0, 1] == near(error(theta, X, y))
        assert best[0] == near(curve[curve[:, 1].argmin()])
        assert list(sweep.jumps.values()) == near(best[:, 0])
    assert (np.diff(screen.lines(screen.panels[0], "train")[0][:, 1]) < 0).all()
    assert screen.readouts == near([error(early, *validation), error(ridge, *validation)])


def check_copies(screen, X, y, ridge, fit):
    (plane, data, distance), (strength, count) = screen.panels, screen.readouts
    noisy = screen.values.view == "noise"
    assert len(y) * (strength if noisy else (1 - strength) / strength) == near(screen.lam)
    assert count == screen.position["step"]
    copies = (with_noise if noisy else with_dropout)(X, screen.lam, 100, screen.values.seed)
    assert screen.points(data.marks[0]) == near(copies[0])
    used = copies[:count] if count else [X]
    assert fit == near(np.linalg.lstsq(np.vstack(used), np.tile(y, len(used)))[0], abs=1e-6)
    assert screen.dots(plane, "ink")[0][0] == near(fit)
    assert screen.dots(distance, "ink")[0][0] == near([count, np.linalg.norm(fit - ridge)])
    if noisy:
        assert np.var(copies - X) == near(strength, 0.06)
    else:
        assert np.mean(copies != 0) == near(strength, abs=0.02)
        assert (copies * strength / X)[copies != 0] == pytest.approx(1)


@pytest.mark.parametrize("link", LINKS)
def test_what_is_shown(link):
    for screen in screens(link):
        values, many = screen.values, screen.values.view in ("filters", "stopping")
        X, y, *validation = (
            thirty_marks(values.seed) if many else two_marks(values.correlation, values.seed)
        )
        for theta, lam in ((screen.thetas[0], screen.lam), (screen.thetas[-1], 0)):
            model = Ridge(lam).fit(X, y)
            assert theta == near([model.intercept_, *model.coef_])
        ridge, other, *_, lowest = (theta[1:] for theta in screen.thetas)
        if many:
            assert other == near(stepped(X, y, 0.08, int(screen.position["step"])))
        else:
            plane, data, _ = screen.panels
            assert screen.dots(data, "train")[0] == near(X)
            assert screen.dots(plane, "ridge")[0][0] == near(ridge)
            assert screen.dots(plane, "none")[0][0] == near(lowest)
            assert in_view(plane, [ridge, lowest]).all()
        if values.view == "directions":
            check_directions(screen, X, y, ridge, other)
        elif values.view == "filters":
            check_filters(screen, X, y, validation)
        elif values.view == "stopping":
            check_stopping(screen, X, y, validation, ridge, other)
        else:
            check_copies(screen, X, y, ridge, other)


@pytest.mark.parametrize("change", [with_noise, with_dropout])
@pytest.mark.parametrize("lam", [2.0, 40.0, 200.0])
def test_very_many_copies_give_ridge(change, lam):
    X, y = two_marks(0.85, 1)
    fit = LinearRegression().fit(change(X, lam, 20_000, 1).reshape(-1, 2), np.tile(y, 20_000))
    assert fit.coef_ == near(Ridge(lam).fit(X, y).coef_, 0.02)


@pytest.mark.parametrize("link", [*LINKS[:5], "weight_decay?view=noise&step=0"])
def test_the_script_trains_the_other_models_on_screen(link, capsys):
    for screen in screens(link, 2):
        (recipe,) = lesson_named("weight_decay").recipes(screen.values, screen.position)
        exec(recipe.script(), ran := {})
        assert list(ran["models"].values()) == near([it[1:] for it in screen.thetas[:-1]], abs=1e-6)
