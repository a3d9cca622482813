import numpy as np
import pytest

from reglab.lessons.overfitting.verdicts import GOOD, OVERFIT, UNDERFIT
from tests.lessons.truth.reading import (
    Model,
    assert_curve,
    near,
    polynomial_data,
    random_links,
    screens,
)

EDGES = [
    f"overfitting?noise={noise}&curve={curve}&points={points}&degree={degree}"
    for noise, curve, points, degree in [
        (0.85, "sine", 15, 0),
        (1, "quadratic", 5, 0),
        (0, "sine", 15, 14),
        (0, "step", 5, 4),
        (0, "bump", 15, 14),
        (0, "cubic", 15, 3),
    ]
]


def verdict(screen, panel):
    (said,) = (it for it in (UNDERFIT, GOOD, OVERFIT) if it in screen.words(panel.title))
    return said


@pytest.mark.parametrize("link", [*EDGES, *random_links("overfitting", 40)])
def test_what_is_shown(link):
    for screen in screens(link, 5):
        degree, side_by_side = int(screen.position["degree"]), screen.values.view == "three"
        panel, errors = screen.panels[2:] if side_by_side else screen.panels[:2]
        terms, (x, y), (x_test, y_test) = polynomial_data(screen, panel, degree)
        theta, unscaled = screen.thetas
        (curve,), (truth,) = screen.lines(panel, "none"), screen.lines(panel, "truth")
        Model(terms(x), y).assert_minimum(theta)
        assert_curve(panel, curve, terms(curve[:, 0]) @ theta)
        assert_curve(panel, curve, np.polyval(unscaled[::-1], curve[:, 0]))
        train, test = Model(terms(x), y).error(theta), Model(terms(x_test), y_test).error(theta)
        assert screen.readouts == near([train, test, np.abs(theta[1:]).max(initial=0)], 1e-5)
        assert screen.dots(errors, "train")[0][0] == near([degree, train], 1e-5)
        assert screen.dots(errors, "test")[0][0] == near([degree, test], 1e-5)
        assert bool(screen.words(screen.scene.note)) == (degree + 1 > len(set(x)))
        if not side_by_side:
            (residuals,) = screen.lines(panel, "train")
            assert residuals[0::3] == near(np.column_stack([x, y]))
            assert residuals[1::3] == near(np.column_stack([x, terms(x) @ theta]), abs=1e-5)
            assert screen.stems(screen.panels[2], "none")[:degree] == near(theta[1:])

        said, f = verdict(screen, panel), np.interp(x_test, *truth.T)
        miss = np.mean((terms(x_test) @ theta - f) ** 2) / f.var()
        lowest = screen.lines(errors, "test")[0][:, 1].min()
        simplest = np.polynomial.Legendre.fit(x_test, f, degree)(x_test)
        if said == GOOD:
            assert miss < 0.31 and test < 1.5 * lowest + 0.002 * f.var()
        else:
            assert miss > 0.29 or test > 1.2 * lowest
        if said == UNDERFIT:  # It misses training points, and no such polynomial is the truth.
            assert train > 1e-9 and np.var(simplest - f) > 1e-5 * f.var()
        if said == OVERFIT:  # The degree is high enough for a far better fit.
            assert degree > 0 and np.var(simplest - f) < 0.31 * f.var()


@pytest.mark.parametrize("noise", [0, 0.3, 0.85, 1])
def test_the_fixed_fits_of_the_side_by_side_view_have_their_degrees_verdicts(noise):
    screen = next(screens(f"overfitting?view=three&noise={noise}"))
    for panel in screen.panels[:2]:
        live = screen.moved(degree=int("".join(filter(str.isdigit, screen.words(panel.title)))))
        assert verdict(screen, panel) == verdict(live, live.panels[2])
        assert screen.lines(panel, "none")[0] == near(live.lines(live.panels[2], "none")[0])
