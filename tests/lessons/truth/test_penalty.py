import re

import numpy as np
import pytest

from reglab.lessons.penalty import LESSON
from tests.lessons.truth.reading import (
    Model,
    assert_curve,
    near,
    polynomial_data,
    random_links,
    rho_of,
    screens,
)

CLASSIC = "penalty?curve=quadratic&points=5&seed=10&degree=4&terms=3,4&standardize=0&lam=1000"
EDGES = [
    CLASSIC,
    f"{CLASSIC}&view=equation",
    "penalty?terms=&degree=4&penalty=lasso",
    "penalty?view=equation&terms=12&points=5",
]


def printed_matrices(markdown):
    """Without the dots that stand for the rows and columns left out."""
    for body in re.findall(r"\\begin\{bmatrix\}(.*?)\\end", markdown):
        rows = (re.sub(r"\\cdot10\^\{(.*?)\}", r"e\1", row).split("&") for row in body.split(r"\\"))
        rows = ([float(entry) for entry in row if "dots" not in entry] for row in rows)
        yield np.array([row for row in rows if row])


def assert_condition(shown, matrix, rel):
    condition = np.linalg.cond(matrix)
    assert shown == near(condition, rel) if condition < 1e10 else shown > 1e9


def check_details(screen, model, theta):
    text = LESSON.details(screen.values, screen.position)
    matrices = list(printed_matrices(text))
    if model.rho and model.w.any():
        assert not matrices
        return
    rows = [*range(len(matrices[0]) - 1), -1]
    gram, D = model.X.T @ model.X, np.diag(model.w)
    assert matrices[0] == near(gram[np.ix_(rows, rows)], 1e-3, 1e-12 * gram.max())
    assert matrices[1] == near(D[np.ix_(rows, rows)])
    assert matrices[2].ravel() == near(theta[rows], 2e-3, 1e-6 * np.abs(theta).max())
    assert matrices[3].ravel() == near((model.X.T @ model.y)[rows], 1e-3)
    bare, lifted = (float(it[:3] if it[0] == "i" else it) for it in text.split("**")[1::2])
    assert_condition(bare, gram, 6e-3)
    assert_condition(lifted, gram + model.lam * D, 6e-3)


@pytest.mark.parametrize("link", [*EDGES, *random_links("penalty", 50)])
def test_what_is_shown(link):
    for screen in screens(link):
        values, theta, equation = screen.values, screen.thetas[0], screen.values.view == "equation"
        panel, color = screen.panels[2 * equation], "ridge" if equation else values.penalty
        terms, (x, y), test = polynomial_data(screen, panel, values.degree, values.standardize)
        weights = np.array([float(str(j) in values.terms) for j in range(values.degree + 1)])
        model = Model(terms(x), y, screen.lam, rho_of(color, values.mix), weights=weights)
        model.assert_minimum(theta)
        (curve,) = screen.lines(panel, color)
        assert_curve(panel, curve, terms(curve[:, 0]) @ theta)
        assert_curve(panel, curve, np.polyval(screen.thetas[-1][::-1], curve[:, 0]))
        check_details(screen, model, theta)
        if equation:
            check_eigenvalues(screen, model)
            continue
        loss, cost = model.loss(theta), model.cost(theta)
        error, used = Model(terms(test[0]), test[1]).error(theta), np.count_nonzero(theta[1:])
        assert screen.readouts == near([loss, cost - loss, cost, error, used], 1e-5)
        assert screen.stems(screen.panels[2], color) == near(theta[1:])
        assert screen.dots(screen.panels[3], "train")[0][0] == near([screen.lam, 2 * loss], 1e-5)
        assert screen.dots(screen.panels[3], "test")[0][0] == near([screen.lam, error], 1e-5)


def check_eigenvalues(screen, model):
    gram = model.X.T @ model.X
    matrices = gram + model.lam * np.diag(model.w), gram
    for color, matrix, text in zip(("ridge", "none"), matrices, screen.scene.readouts, strict=True):
        drawn = screen.dots(screen.panels[0], color)[0][:, 1]
        assert drawn == near(np.linalg.eigvalsh(matrix)[::-1], abs=1e-13 * drawn[0])
        assert screen.numbers(text) == near([drawn[0] / drawn[-1]] if drawn[-1] else [])


def test_the_classic_quartic_shows_its_own_diagonal():
    assert "(0,0,0,1,1)" in next(screens(f"{CLASSIC}&view=equation")).scene.formula
