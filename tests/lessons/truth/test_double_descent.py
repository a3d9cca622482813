import numpy as np
import pytest

from reglab.data.curves import sample
from reglab.lessons.double_descent import LESSON
from reglab.lessons.double_descent.random_features import cosine_features
from tests.lessons.truth.reading import in_view, near, random_links, screens

EDGES = [f"double_descent?features={count}" for count in (1, 19, 20, 21, 300)]


def solution(X, y, lam):
    """Ridge is least squares with a row added for each feature."""
    rows = np.vstack([X, lam**0.5 * np.eye(X.shape[1])]) if lam else X
    return np.linalg.pinv(rows)[:, : len(y)] @ y


@pytest.mark.parametrize("link", [*EDGES, *random_links("double_descent", 12)])
def test_what_is_shown(link):
    for screen in screens(link):
        values, panel, count = screen.values, screen.panels[0], int(screen.position["features"])
        (train,), (test,) = screen.dots(panel, "train"), screen.dots(panel, "test")
        (curve,), (shown,) = screen.lines(panel, "ridge"), screen.thetas
        X, X_test, grid = (
            cosine_features(it[:, 0], count, values.points, values.seed)
            for it in (train, test, curve)
        )
        theta = solution(X, train[:, 1], screen.lam)
        norm, heights = np.linalg.norm(theta), grid @ theta
        assert shown == near([0, *theta], abs=1e-5 * norm)
        assert curve[in_view(panel, curve), 1] == near(heights[in_view(panel, curve)], abs=1e-3)
        assert not in_view(panel, np.c_[curve[:, 0], heights][~in_view(panel, curve)]).any()
        errors = [np.mean((A @ theta - it[:, 1]) ** 2) for A, it in ((X, train), (X_test, test))]
        assert screen.readouts == near([*errors, norm], 1e-4)
        if values.view == "features":
            waves = np.array(screen.lines(screen.panels[1], "none"))
            first = cosine_features(waves[0, :, 0], 5, values.points, values.seed)
            for wave, feature in zip(waves[..., 1], first.T, strict=True):
                assert np.corrcoef(wave, feature)[0, 1] == near(1)
            continue
        followed = (1, "train", errors[0]), (1, "test", errors[1]), (2, "ridge", norm)
        for index, color, value in followed:
            (dot,) = screen.dots(screen.panels[index], color)
            along = np.vstack(screen.lines(screen.panels[index], color))
            assert dot[0] == near([count, value], 1e-4)
            assert along[along[:, 0] == count][0] == near(dot[0])


def test_at_the_threshold_the_features_are_independent_to_well_within_rounding():
    for seed in range(300):
        X = cosine_features(sample("sine", 20, 0.3, seed).x, 20, 20, seed)
        assert np.linalg.cond(X) < 1e13


@pytest.mark.parametrize("query", ["features=20", "features=300", "features=40&lam=0.02"])
def test_the_script_prints_the_readouts(query, capsys):
    screen = next(screens(f"double_descent?{query}"))
    exec(LESSON.recipes(screen.values, screen.position)[0].script(), {})
    printed = dict(line.rsplit(" ", 1) for line in capsys.readouterr().out.splitlines())
    names = "training error", "test error", "norm of theta"
    assert screen.readouts == near([float(printed[name]) for name in names], 1e-4)
