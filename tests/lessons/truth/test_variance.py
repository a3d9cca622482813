import numpy as np
import pytest

from reglab.data.curves import sample
from tests.lessons.truth.reading import (
    Model,
    assert_curve,
    near,
    random_links,
    rho_of,
    screens,
    with_ones,
)


@pytest.mark.parametrize("link", ["variance", *random_links("variance", 12)])
def test_what_is_shown(link):
    for screen in screens(link, 4):
        values, (fits, errors), (theta,) = screen.values, screen.panels, screen.thetas
        data = sample(values.curve, values.points, values.noise, values.seed, values.moved)
        faint, mean = screen.lines(fits, values.penalty)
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

        # The faint curves are a sample of the fits, so their scatter is only near the variance.
        curves = faint[:, 1].reshape(-1, len(mean) + 1)[:, :-1]
        if np.abs(curves).max() < 50:
            scatter = np.mean((curves - mean[:, 1]) ** 2)
            assert scatter / 3 - 1e-12 <= variance <= 3 * scatter + 1e-12
        if rho_of(values.penalty, values.mix) == 0:  # A ridge fit is linear in y.
            Model(X, data.truth(data.x), screen.lam).assert_minimum(theta)
            rows = np.vstack([X, screen.lam**0.5 * np.eye(X.shape[1])[1:]])
            smoother = judged @ np.linalg.pinv(rows)[:, : len(X)]
            assert variance == near(noise * np.sum(smoother**2) / len(judged), 0.35)
