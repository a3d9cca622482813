"""Choosing λ by cross-validation, and why not by the training or the test error."""

from dataclasses import replace
from typing import Any

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.folds import optimism, validation
from reglab.lessons.folds.experiments import scattered
from reglab.lessons.kit import polynomials
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.lesson import LAM, Lesson, Position
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Choice, Number, Setting, Values
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_MOST_FOLDS = 10
_VIEWS = {
    "folds": N_("One fold at a time"),
    "choice": N_("Choosing λ"),
    "optimism": N_("Choosing on the test set"),
}
_LEDES = {
    "folds": N_("Leave each fold out in turn, measure the error on it, and take the average."),
    "choice": N_("Training error always prefers the smallest λ. Cross-validation does not."),
    "optimism": N_("A test set that has chosen λ reports less than the true error."),
}
_DRAW = {
    "folds": validation.draw_folds,
    "choice": validation.draw_choice,
    "optimism": optimism.draw,
}
_CROSS_VALIDATION = """\
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

errors = []
for train, held_out in KFold({folds}, shuffle=True, random_state={seed}).split(X):
    # λ/m is held fixed, and the scaling is learnt again without the fold.
    ridge = Ridge(alpha={lam!r} * len(train) / len(y), solver="svd")
    model = make_pipeline(StandardScaler(), ridge).fit(X[train], y[train])
    errors.append(np.mean((model.predict(X[held_out]) - y[held_out]) ** 2))
    print(f"error on fold {{len(errors)}}", errors[-1])
print("cross-validation error", np.mean(errors))
print("standard error", np.std(errors, ddof=1) / np.sqrt(len(errors)))"""


def _settings() -> list[Setting]:
    # The other polynomial lessons space their points evenly, so nothing carries over.
    changes: dict[str, dict[str, Any]] = {
        "points": {"default": 30, "low": _MOST_FOLDS, "high": 60},
        "seed": {"default": 50},
    }
    data = polynomials.data_settings()
    return [
        Choice("view", N_("View"), "folds", _VIEWS, primary=True),
        Number("folds", N_("Number of folds"), 5, 2, _MOST_FOLDS, primary=True, when=_validating),
        Number(
            "tests", N_("Test points"), 10, 5, 50, primary=True, when=lambda v: not _validating(v)
        ),
        replace(polynomials.degree_setting(), primary=False),
        *(replace(it, carried=False, **changes.get(it.id, {})) for it in data),
    ]


def _validating(values: Values) -> bool:
    return bool(values.view != "optimism")


def _recipes(values: Values, at: Position) -> list[Recipe]:
    values, lam = scattered(values), float(at["lam"])
    recipe = Recipe(
        polynomials.data_source(values, values.degree),
        polynomials.sample_for(values).y,
        polynomials.term_names(values.degree),
        "ridge",
        lam,
        more=_CROSS_VALIDATION.format(lam=lam, **values.items) if _validating(values) else "",
    )
    return [recipe]


def _challenge(values: Values, scene: Scene) -> Text:
    if not _validating(values):
        return ()
    lams, (best, one_se) = scene.facts["lams"], scene.facts["chosen"]
    return verdict(
        np.abs(np.log10(lams / one_se)) < 0.3,  # the slider's next position on either side
        tr("This is about the largest λ whose error is within one standard error of the lowest."),
        [
            (lams > one_se, tr("λ is too large: its error is above the top of the best λ's bar.")),
            (lams < best, tr("λ is too small: a larger λ has a lower cross-validation error.")),
            (
                np.True_,
                tr("A larger λ still has an error within one standard error of the lowest."),
            ),
        ],
    )


LESSON = Lesson(
    slug="folds",
    title=N_("Cross-validation"),
    lede=lambda values: tr(_LEDES[values.view]),
    settings=_settings(),
    draw=lambda values: _DRAW[values.view](values),
    recipes=_recipes,
    sweeps=LAM | {"fold": (1, _MOST_FOLDS)},
    challenge=_challenge,
    presets={
        N_("Too little λ"): "lam=1e-7",
        N_("Too much λ"): "lam=100",
        N_("The lowest cross-validation error"): "view=choice&lam=0.0631",
        N_("Leave one point out"): "points=10&folds=10&degree=5&lam=0.1",
        N_("A small test set flatters its choice"): "view=optimism&tests=5",
    },
)
