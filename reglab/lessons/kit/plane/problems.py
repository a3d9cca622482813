"""Problems with two coefficients, for the lessons that draw the θ plane."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from reglab.data import generators
from reglab.data.builtin import DIABETES_NAMES, DIABETES_SOURCE, diabetes
from reglab.descent import optimum
from reglab.geometry.quadratic_loss import QuadraticLoss
from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import INTERCEPT
from reglab.lessons.kit.common import UPLOAD
from reglab.lessons.kit.lesson import LessonError
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Choice, Options, Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.scaling import standardized
from reglab.scenes.swept import lam_grid

MOST_LOGISTIC_ROWS = 300  # The logistic loss costs a pass over the rows at every point drawn.
_LISTED_FEATURES = 200
_DIABETES_MEANINGS = {
    "age": N_("in years"),
    "sex": N_("coded 1 or 2"),
    "bmi": N_("body mass index"),
    "bp": N_("blood pressure"),
    "s1": N_("total cholesterol"),
    "s2": N_("LDL cholesterol"),
    "s3": N_("HDL cholesterol"),
    "s4": N_("cholesterol ratio"),
    "s5": N_("blood fats"),
    "s6": N_("blood sugar"),
}
_SEPARABLE = """\
# LogisticRegression(alpha=0) would return only the point at which it happened to stop.
print("These classes are separable, so with no penalty there is no finite solution.")"""


@dataclass(frozen=True)
class Plane:
    """`intercept` is "free", "penalized" or "none". With one feature it is the horizontal axis."""

    X: Array
    y: Array
    names: tuple[str, ...]  # of the columns of X
    axis_titles: tuple[str, str]
    source: str  # code that sets X and y; empty for a visitor's table
    loss: str = "squared"
    intercept: str = "free"
    caption: str = ""
    about: str = ""  # a sentence on what real data predicts, and from what
    polynomial: bool = False  # whether the features are powers of the first

    @property
    def columns(self) -> list[int]:
        """Which of θ₀, θ₁, θ₂ the two axes are."""
        return [0, 1] if self.X.shape[1] == 1 else [1, 2]

    @property
    def banded(self) -> bool:
        """Whether the horizontal coefficient goes unpenalized."""
        return self.columns[0] == 0 and self.intercept == "free"

    @property
    def hides_intercept(self) -> bool:
        """Whether the model has an intercept that is not one of the axes."""
        return self.columns[0] != 0 and self.intercept != "none"

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that the functions of `reglab.descent` share."""
        return {"loss": self.loss, "intercept": self.intercept}

    @cached_property
    def design(self) -> Array:
        return np.column_stack([np.ones(len(self.y)), self.X])[:, self.columns]

    @cached_property
    def squared_loss(self) -> QuadraticLoss:
        return QuadraticLoss.of(self.design, self.y)

    @property
    def lam_ends(self) -> tuple[float, float]:
        low = 10.0 ** round(np.log10(len(self.y) / 200)) / (1 if self.loss == "squared" else 2)
        return low, low * 1e4

    def lams(self, pins: tuple[float, ...], about: int = 110) -> Array:
        return lam_grid(*self.lam_ends, pins, about)

    def optima(self, lams: Any, penalty: str, mix: float) -> Array:
        """The exact θ at each λ, intercept first."""
        return optimum(self.X, self.y, lams, penalty, mix, **self.options)

    def loss_at(self, points: Array) -> Array:
        """The loss at points of the plane, with an intercept that is off the plane at its best."""
        if self.loss == "squared":
            return self.squared_loss.value(points)
        logistic, scores = LOSSES[self.loss], points @ self.design.T
        for _ in range(6 if self.hides_intercept else 0):
            slope = (logistic.mean(scores) - self.y).mean(axis=-1, keepdims=True)
            curvature = logistic.curvature(scores).mean(axis=-1, keepdims=True)
            scores -= np.clip(slope / (curvature + 1e-12), -2, 2)
        return logistic.value(scores, self.y)

    def recipes(self, penalty: str, lam: float, mix: float) -> list[Recipe]:
        data, names = self.source, self.names
        if self.intercept == "penalized":
            data += "\nX = np.column_stack([np.ones(len(y)), X])  # θ₀ as a penalized column"
            names = (INTERCEPT, *names)
        recipe = Recipe(
            data,
            self.y,
            names,
            penalty,
            lam,
            mix,
            loss=self.loss,
            standardize=False,
            intercept=self.intercept == "free",
        )
        if penalty == "none" and np.isnan(self.optima([0.0], penalty, mix)).any():
            recipe = replace(recipe, source=_SEPARABLE)
        return [recipe] if self.source else []


def feature_settings() -> list[Choice]:
    """The two features. A visitor's columns go by number, to keep their names out of the URL."""

    def options(values: Values) -> Options:
        if values.data == UPLOAD and values.upload:
            return {f"c{j}": name for j, name in enumerate(values.upload.names[:_LISTED_FEATURES])}
        return dict(zip(DIABETES_NAMES, DIABETES_NAMES, strict=True))

    def others(values: Values) -> Options:
        return {id: name for id, name in options(values).items() if id != values.x}

    def first_of(available: Options, *wanted: str) -> str:
        return next(id for id in (*wanted, *available) if id in available)

    def real(values: Values) -> bool:
        return values.data in ("diabetes", UPLOAD)

    common: dict[str, Any] = {"when": real, "primary": True, "resets": ("start",)}
    return [
        Choice("x", N_("Across"), lambda v: first_of(options(v), "s5"), options, **common),
        Choice("y", N_("Up"), lambda v: first_of(others(v), "s4", "s5"), others, **common),
    ]


def feature_plane(values: Values, scaled: bool = True, loss: str | None = None) -> Plane:
    """Two real features. The target is standardized too, so that one λ suits every penalty."""
    if values.data == UPLOAD and values.upload:
        X, y, names = values.upload.X_train, values.upload.y_train, values.upload.names
        pair, loss, source = [int(values.x[1:]), int(values.y[1:])], loss or values.upload.loss, ""
    else:
        (X, y), names, loss = diabetes(), DIABETES_NAMES, "squared"
        pair = [names.index(values.x), names.index(values.y)]
        source = f"{DIABETES_SOURCE}\nX = X[:, {pair}] - X[:, {pair}].mean(axis=0)\n"
        source += "X = X / X.std(axis=0)\n" * scaled + "y = (y - y.mean()) / y.std()"
    X, caption = X[:, pair], tr("standardized data") if scaled else tr("unscaled features")
    if loss == "logistic" and len(y) > MOST_LOGISTIC_ROWS:
        # Evenly through the rows in class order, with both ends, so that both classes stay.
        rows = y.argsort(kind="stable")[np.linspace(0, len(y) - 1, MOST_LOGISTIC_ROWS).astype(int)]
        X, y = X[rows], y[rows]
        caption = tr("{data}, {count} of the rows").format(data=caption, count=len(rows))
    if np.linalg.cond(standardized(X)) > 1e5:
        fault = tr(
            "{first} and {second} carry the same information, or one is constant, so the loss has "
            "no single lowest point. Choose another pair."
        )
        raise LessonError(fault.format(first=names[pair[0]], second=names[pair[1]]))
    X = standardized(X) if scaled else X - X.mean(axis=0)
    y = standardized(y[:, None])[:, 0] if loss == "squared" else y
    across, up = (names[j] for j in pair)
    # On centred data the best intercept of the squared loss is zero. That of the logistic is not.
    intercept = "none" if loss == "squared" else "free"
    titles = f"θ₁ ({across})", f"θ₂ ({up})"
    about = _about_diabetes(across, up) if source else ""
    return Plane(X, y, (across, up), titles, source, loss, intercept, caption, about)


def _about_diabetes(first: str, second: str) -> str:
    sentence = tr("The model predicts diabetes progression from {first} ({a}) and {second} ({b}).")
    a, b = (tr(_DIABETES_MEANINGS[name]) for name in (first, second))
    return sentence.format(first=first, second=second, a=a, b=b)


def generated_plane(function: Any, *arguments: object, **fields: Any) -> Plane:
    X, y = function(*arguments)
    fields = {"names": ("x₁", "x₂"), "axis_titles": ("θ₁", "θ₂"), "intercept": "none"} | fields
    return Plane(X, y.astype(float), source=call_source(function, *arguments), **fields)


def curve_plane(seed: int = 1) -> Plane:
    truth = (0, 1.5, -0.7)
    return generated_plane(
        generators.noisy_polynomial, truth, seed, names=("x", "x²"), polynomial=True
    )


def line_plane(penalize_intercept: bool) -> Plane:
    plane = generated_plane(generators.noisy_polynomial, (1.2, 0.9), 1, polynomial=True)
    return replace(
        plane,
        X=plane.X[:, :1],
        names=("x",),
        source=f"{plane.source}\nX = X[:, :1]",
        axis_titles=(tr("θ₀ (intercept)"), tr("θ₁ (slope)")),
        intercept="penalized" if penalize_intercept else "free",
    )


def classes_plane(shape: str) -> Plane:
    return generated_plane(generators.two_classes, shape, 40, 1, loss="logistic")
