"""The problem behind a picture of the θ plane, and the marks that all such pictures share."""

import numpy as np
from sklearn.datasets import load_diabetes

from reglab.data import generators
from tests.lessons.truth.reading import Model, assert_curve, near, rho_of, with_ones

DIABETES = load_diabetes(scaled=False)


def model_of(screen, penalty, squared=False):
    """A model with no intercept has zeros for its column."""
    values, logistic, intercept, weights = screen.values, False, False, None
    if values.data in ("diabetes", "upload"):
        if values.data == "upload":
            X, y = values.upload.X_train, values.upload.y_train
            pair = [int(id[1:]) for id in (values.x, values.y)]
            intercept = logistic = values.upload.loss == "logistic" and not squared
        else:
            X, y = DIABETES.data, DIABETES.target
            pair = [DIABETES.feature_names.index(id) for id in (values.x, values.y)]
        X = X[:, pair] - X[:, pair].mean(axis=0)
        X = X / X.std(axis=0) if values.items.get("scaled", True) else X
        y = y if logistic else (y - y.mean()) / y.std()
    elif values.data == "bowl":
        X, y = generators.correlated_pair(values.centre, values.correlation, values.elongation)
    elif values.data == "curve":
        resampled = "centre" in values.items  # On /descent the seed is the stochastic method's.
        X, y = generators.noisy_polynomial((0, 1.5, -0.7), 1 + values.seed * resampled)
    elif values.data == "random":
        X, y = generators.random_pair(values.seed)
    elif values.data == "line":
        X, y = generators.noisy_polynomial((1.2, 0.9), 1)
        X, intercept, weights = X[:, :1], True, np.array([values.penalize_intercept, 1.0])
    else:
        (X, y), logistic = generators.two_classes(values.data, 40, 1), True
    X = with_ones(X)
    X[:, 0] = intercept
    lam = 0.0 if penalty == "none" else screen.lam
    return Model(X, y, lam, rho_of(penalty, values.mix), logistic, weights)


def whole(model, point):
    """θ at a point of the plane, with an intercept that is off the plane at its best."""
    if model.X.shape[1] == 2:
        return point
    theta = np.append(0.0, point)
    for _ in range(60 * int(model.X[0, 0])):
        theta[0] -= 4 * model.loss_slope(theta)[0]
    return theta


def check_solution(screen, panel, model, penalty, theta):
    """The dot is the minimum, and the region and the contour, if drawn, meet there."""
    model.assert_minimum(theta)
    assert screen.dots(panel, penalty)[-1][0] == near(theta[-2:])
    for contour in screen.lines(panel, "muted"):
        if len(contour) > 2 and not model.logistic:
            assert [model.loss(whole(model, it)) for it in contour[::16]] == near(
                [model.loss(theta)] * len(contour[::16])
            )
            edge = screen.lines(panel, penalty)[0][::7]
            budgets = [model.budget(whole(model, it)) for it in edge]
            assert budgets == near([model.budget(theta)] * len(edge))


def check_fit(screen, model, color, theta):
    """The fit panels draw the model θ in this colour, over the data."""
    panels = [it for it in screen.panels if it.id in ("fit", "fit2")]
    assert bool(panels) == screen.values.fit
    for j, panel in enumerate(panels, 1):
        (curve,) = screen.lines(panel, color)
        if model.logistic:
            ends = [(curve, 0), (screen.lines(panel, "muted")[0][2:], np.log(9))]
            for points, score in ends:
                if abs(score - theta[0]) < np.abs(model.X).max() * np.linalg.norm(theta[1:]):
                    assert with_ones(points) @ theta == near(
                        [score] * 2, abs=1e-9 * abs(theta).max()
                    )
            continue
        x, (data,) = curve[:, 0], screen.dots(panel, "train")
        assert data[:, 0] == near(model.X[:, j])
        if len(panels) == 1:
            assert data[:, 1] == near(model.y)
            assert_curve(panel, curve, np.polyval(theta[::-1], x))
        else:
            assert_curve(panel, curve, theta[j] * x)
            slope = data[:, 0] @ data[:, 1] / (data[:, 0] @ data[:, 0])
            assert slope == near(np.linalg.lstsq(model.X, model.y)[0][j])
