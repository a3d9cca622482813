import json

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LogisticRegression, Ridge

import reglab

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
X, y = X[:120], y[:120]
Z, HIGH = (X - X.mean()) / X.std(ddof=0), np.where(y > 140, "high", "low")


def table(scene):
    return next(iter(scene.tables_at({}).values()))


def has_column(scene, model):
    theta = pytest.approx(np.append(model.intercept_, model.coef_), abs=1e-5)
    return any(list(column) == theta for column in list(table(scene).values())[1:])


def test_paths_fits_every_row_with_the_settings_of_the_link():
    scene = reglab.scene("paths?penalty=ridge&lam=12.3", X=X, y=y)
    assert table(scene)["Term"][1:] == list(X.columns)
    assert has_column(scene, Ridge(12.3).fit(Z, y))
    cv = reglab.cross_validate(X, y, lams=scene.sweep("lam").values)
    assert cv.best_lam in scene.sweep("lam").jumps.values()


def test_two_values_are_classes_unless_the_loss_is_given():
    link, ones = "paths?penalty=ridge&lam=5", HIGH == "low"
    classifier = LogisticRegression(alpha=5, tol=1e-10).fit(Z, HIGH)
    assert has_column(reglab.scene(link, X=X, y=HIGH), classifier)
    assert has_column(reglab.scene(link, X=X, y=ones, loss="squared"), Ridge(5).fit(Z, ones))


@pytest.mark.parametrize("slug", ["geometry", "descent"])
@pytest.mark.parametrize("axes", ["x=bmi&y=s5", "x=c2&y=c8"])
def test_the_plane_takes_columns_by_name_or_number(slug, axes):
    scene = reglab.scene(f"{slug}?penalty=ridge&lam=30&{axes}", X=X, y=y)
    assert table(scene)["Term"][1:] == ["bmi", "s5"]
    assert has_column(scene, Ridge(30).fit(Z[["bmi", "s5"]], (y - y.mean()) / y.std(ddof=0)))


def test_descent_uses_the_logistic_loss_for_classes():
    scene = reglab.scene("descent?penalty=ridge&lam=5", X=X[["bmi", "s5"]], y=HIGH)
    assert has_column(scene, LogisticRegression(alpha=5, tol=1e-10).fit(Z[["bmi", "s5"]], HIGH))


@pytest.mark.parametrize("slug", ["paths", "geometry", "descent"])
@pytest.mark.parametrize("target", [[1.5, 0.2, 3, 4, 2, 7], list("ababba")])
def test_a_few_rows_in_plain_lists(slug, target):
    scene = reglab.scene(slug, X=[[1, 5], [2, 3], [3, 4], [4, 4], [2, 1], [6, 0]], y=target)
    assert table(scene)["Term"][1:] == ["x1", "x2"]
    assert json.loads(scene.to_json())["scene"]["panels"] and scene.figure(lam=0.123).data


def test_a_later_change_to_the_arrays_does_not_reach_the_scene():
    features, target = X.to_numpy(copy=True), y.to_numpy(copy=True)
    scene = reglab.scene("geometry", X=features, y=target)
    before = scene.figure(lam=12.3).to_json()
    features[:60], target[:60] = 0, 0
    assert scene.figure(lam=12.3).to_json() == before


@pytest.mark.parametrize(
    ("link", "data", "message"),
    [
        ("paths", {"X": X}, "both X and y"),
        ("paths", {"X": X, "y": y[:5]}, "mismatched lengths"),
        ("paths", {"X": X.mask(X > 200), "y": y}, "X contains NaN"),
        ("paths", {"X": X, "y": 0 * y}, "same in every row"),
        ("paths", {"X": X, "y": y, "loss": "hinge"}, "unknown loss"),
        ("paths?data=sparse", {"X": X, "y": y}, "not both"),
        ("paths?lam=-1", {"X": X, "y": y}, "lam must be a number"),
        ("paths?lamda=1", {"X": X, "y": y}, "no setting 'lamda'"),
        ("geometry?x=height", {"X": X, "y": y}, "x must be one of"),
        ("penalty", {"X": X, "y": y}, "own data; choose from geometry, descent, paths"),
        ("descent", {"X": X[["bmi"]], "y": y}, "with one feature; choose from paths"),
    ],
)
def test_bad_input_names_its_cause(link, data, message):
    with pytest.raises(ValueError, match=message):
        reglab.scene(link, **data)
