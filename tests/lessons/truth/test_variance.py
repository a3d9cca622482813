import numpy as np
import pytest

from reglab.data.curves import sample
from reglab.lessons.variance import LESSON
from tests.lessons.truth.reading import (
    Model,
    assert_curve,
    near,
    random_links,
    rho_of,
    screens,
    with_ones,
)

LINKS = ["variance", "variance?view=sparsity", *random_links("variance", 24)]


@pytest.mark.parametrize("link", [link for link in LINKS if "view=sparsity" not in link])
def test_what_is_shown(link):
    for screen in screens(link, 4):
        values, (fits, errors), (theta,) = screen.values, screen.panels, screen.thetas
        data = sample(values.curve, values.points, values.noise, values.seed, values.moved)
        faint, first, mean = screen.lines(fits, values.penalty)
        X, judged = (x[:, None] ** np.arange(1, values.degree + 1) for x in (data.x, mean[:, 0]))
        X, judged = with_ones(X, X), with_ones(judged, X)
        assert_curve(fits, mean, judged @ theta)
        truth = np.interp(mean[:, 0], *screen.lines(fits, "truth")[0].T)
        bias2, variance, noise, total = screen.readouts
        assert bias2**0.5 == near(np.mean((judged @ theta - truth) ** 2) ** 0.5, abs=2e-3)
        assert [noise, total] == near([values.noise**2, bias2 + variance + noise])
        top = errors.y["range"][1]
        for color, value in (("bias", bias2), ("variance", variance), ("test", total)):
            assert min(screen.dots(errors, color)[0][0, 1], top) == near(min(value, top))

        (gap,) = screen.lines(fits, "bias")
        assert gap[: len(mean)] == near(mean)
        assert gap[len(mean) :][::-1, 1] == near(data.truth(mean[:, 0]))
        (points,) = screen.dots(fits, "train")
        assert points[:, 0] == near(data.x)

        # The faint curves are a sample of the fits, so their scatter is only near the variance.
        curves = faint[:, 1].reshape(-1, len(mean) + 1)[:, :-1]
        if np.abs(curves).max() < 50:
            scatter = np.mean((curves - mean[:, 1]) ** 2)
            assert scatter / 3 - 1e-12 <= variance <= 3 * scatter + 1e-12
        if rho_of(values.penalty, values.mix) == 0:  # A ridge fit is linear in y.
            Model(X, data.truth(data.x), screen.lam).assert_minimum(theta)
            rows = np.vstack([X, screen.lam**0.5 * np.eye(X.shape[1])[1:]])
            powers = first[:, :1] ** np.arange(1, values.degree + 1)
            at = with_ones(powers, data.x[:, None] ** np.arange(1, values.degree + 1))
            assert_curve(fits, first, at @ np.linalg.pinv(rows)[:, : len(X)] @ points[:, 1])
            smoother = judged @ np.linalg.pinv(rows)[:, : len(X)]
            assert variance == near(noise * np.sum(smoother**2) / len(judged), 0.35)


@pytest.mark.parametrize("link", [link for link in LINKS if "view=sparsity" in link])
def test_ridge_beside_the_lasso(link):
    new_rows = with_ones(np.random.default_rng(0).standard_normal((20_000, 24)))
    for screen in screens(link):
        recipes, noise = LESSON.recipes(screen.values, screen.position), screen.values.noise
        for case, relevant in enumerate((3, 24)):
            sizes, errors = screen.panels[2 * case : 2 * case + 2]
            truth, *thetas = screen.thetas[3 * case : 3 * case + 3]
            exec(recipes[2 * case].data, data := {"np": np})
            X, y = with_ones(data["X"]), data["y"]
            assert np.count_nonzero(truth) == relevant
            assert noise / 2 - 1e-9 <= np.std(y - X @ truth) <= 1.6 * noise + 1e-9
            assert screen.lines(sizes, "truth")[0][::3, 1] == near(truth[1:])
            lowest = screen.numbers(errors.title)
            for rho, (penalty, theta) in enumerate(zip(("ridge", "lasso"), thetas, strict=True)):
                Model(X, y, screen.lam, rho).assert_minimum(theta)
                assert np.nan_to_num(screen.dots(sizes, penalty)[0][:, 1]) == near(theta[1:])
                error = np.mean((new_rows @ (theta - truth)) ** 2) + noise**2
                assert screen.dots(errors, penalty)[0][0] == near([screen.lam, error], 0.04)
                assert lowest[rho] == near(screen.lines(errors, penalty)[0][:, 1].min())
