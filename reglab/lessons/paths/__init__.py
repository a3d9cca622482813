"""Coefficient paths, and choosing λ by cross-validation."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.coefficient_table import (
    coefficient_table,
    path_columns,
    standardized_thetas,
)
from reglab.lessons.kit.common import (
    UPLOAD,
    mix_setting,
    penalty_setting,
    seed_setting,
    with_upload,
)
from reglab.lessons.kit.lesson import Lesson, Position
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Choice, Flag, Options, Values, translated
from reglab.lessons.paths import changes, panels
from reglab.lessons.paths.sets import GENERATED, NAMES, BuiltIn, built_in
from reglab.lessons.paths.traced import MOST_LISTED, Traced, trace, trace_table
from reglab.model.arrays import Array
from reglab.model.penalties import mix_of
from reglab.model.progress import Progress, part_of
from reglab.scenes.coefficients import by_importance, paths_panel
from reglab.scenes.formulas import either, objective
from reglab.scenes.marks import PENALTY_NAMES, axis, lam_axis, span
from reglab.scenes.scene import Axis, Scene
from reglab.scenes.swept import Swept, Text, lam_grid, lam_sweep
from reglab.solvers import degrees_of_freedom

_AXES = {"lam": N_("log λ"), "norm": N_("Share of L1 norm"), "df": N_("Degrees of freedom")}
_CROSS_VALIDATION = """\
from sklearn.model_selection import KFold

errors = []
for train, test in KFold(10, shuffle=True, random_state=0).split(X):
    Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    {fold}
    errors.append(error(fold, Z[test], y[test]))
print("cross-validated error", np.mean(errors))"""
_FOLD = "fold = fit(Z[train], y[train])"
_RIDGE_FOLD = """\
# λ/m is held fixed, and the alpha of Ridge is λ itself.
    model = Ridge(alpha={lam:.12g} * len(train) / len(y), solver="svd").fit(Z[train], y[train])
    fold = np.append(model.intercept_, model.coef_)"""


def _penalties(values: Values) -> list[str]:
    other = "lasso" if values.penalty == "ridge" else values.penalty
    return ["ridge", other] if values.compare else [values.penalty]


def _traces(values: Values, penalties: list[str]) -> list[Traced]:
    if values.data == UPLOAD and values.upload:
        return trace_table(values.upload, penalties, values)
    chosen = values.data, values.seed, values.hold_out
    return [_trace_built_in(chosen, p, mix_of(p, values.mix), values.pins) for p in penalties]


@lru_cache(maxsize=12)  # Another axis, or ridge beside it, redraws what is already solved.
def _trace_built_in(
    chosen: tuple[str, int, bool], penalty: str, mix: float, pins: tuple[float, ...]
) -> Traced:
    data = built_in(*chosen)
    return trace(data, penalty, lam_grid(*data.lam_ends, pins, about=90), mix)


def draw(values: Values) -> Scene:
    penalties = _penalties(values)
    traces = _traces(replace(values, progress=part_of(values.progress, 0, 3)), penalties)
    main, truth = traces[-1], None
    data, lams = main.data, main.path.lams
    ranked = by_importance(main.coefs)
    if isinstance(data, BuiltIn) and data.truth is not None:
        truth = data.truth * data.X_train.std(axis=0)
        ranked.sort(key=lambda j: truth is not None and truth[j] == 0)
    sizes = panels.size_axis(traces, truth)
    errors, columns = panels.error_axis(traces), []
    axis_progress = part_of(values.progress, 1, 3)
    for index, traced in enumerate(traces):
        places, x = _horizontal(values.axis, traced, part_of(axis_progress, index, len(traces)))
        title = tr("{penalty} paths (standardized θ)").format(
            penalty=tr(PENALTY_NAMES[traced.penalty])
        )
        paths = paths_panel(title, places, traced.coefs, data.names, x, sizes, ranked, tall=True)
        column = [paths, panels.validation_panel(traced, places, x, errors, paths, values.compare)]
        columns += [it if traced is main else replace(it, id=f"ridge_{it.id}") for it in column]
    found = main.changes(part_of(values.progress, 2, 3))
    opening = data.opening_lam if isinstance(data, BuiltIn) else main.cv.best_lam
    facts = {"coef": main.coefs, "cv": main.cv.mean, "se": main.cv.se}
    facts |= {} if truth is None else {"truth": truth}
    for it in traces:
        facts |= {it.penalty: it.coefs, f"{it.penalty}_cv": it.cv.mean}
        facts |= {} if it.held_out is None else {f"{it.penalty}_held_out": it.held_out}
    return Scene(
        [*columns, panels.coefficients_panel(traces, ranked, sizes, truth)],
        '"a c e" 5fr "b d e" 3fr / 3fr 3fr 2fr'
        if values.compare
        else '"a c" 3fr "b c" 2fr / 2fr 1fr',
        [lam_sweep(lams, opening, panels.jumps(main))],
        either(penalties) if values.compare else objective(main.penalty, data.loss),
        [text for it in traces for text in panels.readouts(it, named=values.compare)],
        note=changes.next_change(main, found),
        tables=_coefficient_table(traces, ranked) | changes.table(main, found),
        facts=facts,
    )


def _coefficient_table(traces: list[Traced], ranked: list[int]) -> dict[str, dict[str, Any]]:
    """A Scene keeps its table for every λ, which is too much for thousands of features."""
    data, listed = traces[0].data, sorted(ranked[:MOST_LISTED])
    columns = path_columns(traces[0].path, data.X_train)
    if len(traces) > 1:
        columns = {
            tr("{penalty}, standardized").format(penalty=tr(PENALTY_NAMES[it.penalty])): Swept(
                standardized_thetas(it.path, data.X_train)
            )
            for it in traces
        }
    rows = [0, *(j + 1 for j in listed)]
    columns = {name: Swept(column.values[:, rows]) for name, column in columns.items()}
    ((title, table),) = coefficient_table([data.names[j] for j in listed], columns).items()
    whole = len(listed) == len(data.names)
    some = tr("Coefficients of the {count} main features").format(count=MOST_LISTED)
    return {title if whole else some: table}


def _horizontal(kind: str, traced: Traced, progress: Progress) -> tuple[Array, Axis]:
    if kind == "norm":
        norms = np.abs(traced.coefs).sum(axis=1)
        return norms / (norms.max() or 1), axis(tr("share of the largest L1 norm"), -0.01, 1.01)
    if kind == "df":
        freedom = degrees_of_freedom(traced.data.X_train, traced.path, progress)
        return freedom, axis(tr("degrees of freedom"), *span(0, freedom, pad=0.01))
    return traced.path.lams, lam_axis(traced.path.lams)


def _challenge(values: Values, scene: Scene) -> Text:
    """The fewest features with an error within one standard error of the lowest."""
    errors, counts = scene.facts["cv"], np.count_nonzero(scene.facts["coef"], axis=1)
    allowed = errors <= (errors + scene.facts["se"])[errors.argmin()]
    passed = allowed & (counts == counts[allowed].min())
    below = np.arange(len(passed)) < passed.argmax()
    return verdict(
        passed,
        tr("No model under the dotted line has fewer features."),
        [
            (below & ~allowed, tr("The error is above the dotted line. Try a larger λ.")),
            (~allowed, tr("The error is above the dotted line. Try a smaller λ.")),
            (below, tr("The error is low enough, but a larger λ needs fewer features.")),
            (~below, tr("The error is low enough, but a smaller λ needs fewer features.")),
        ],
    )


def _recipes(values: Values, at: Position) -> list[Recipe]:
    if values.data == UPLOAD:
        return []
    data = built_in(values.data, values.seed, values.hold_out)
    recipes = []
    for penalty in _penalties(values):
        fold = _FOLD if mix_of(penalty, values.mix) else _RIDGE_FOLD.format(lam=at["lam"])
        more = _CROSS_VALIDATION.format(fold=fold)
        recipes.append(
            Recipe(data.source, data.y_train, data.names, penalty, at["lam"], values.mix, more=more)
        )
    return recipes


def _axes(values: Values) -> Options:
    logistic = values.data == UPLOAD and values.upload and values.upload.loss == "logistic"
    return translated({id: name for id, name in _AXES.items() if not (logistic and id == "df")})


LESSON = Lesson(
    slug="paths",
    title=N_("Paths"),
    lede=lambda values: tr("A larger λ shrinks the coefficients. Cross-validation chooses λ."),
    settings=[
        penalty_setting("lasso"),
        mix_setting(),
        Choice("data", N_("Data"), "diabetes", lambda v: with_upload(NAMES, v), primary=True),
        Choice("axis", N_("Horizontal axis"), "lam", _axes, primary=True),
        Flag("compare", N_("Ridge beside lasso"), False, primary=True),
        Flag(
            "hold_out",
            N_("Hold out a fifth of the rows"),
            True,
            when=lambda v: v.data in ("diabetes", "quadratic"),
        ),
        seed_setting(when=lambda v: v.data in GENERATED or (v.data != UPLOAD and v.hold_out)),
    ],
    draw=draw,
    recipes=_recipes,
    challenge=_challenge,
    presets={
        N_("All 442 rows: s3 leaves and returns"): "hold_out=0&lam=70.8",
        N_("Ridge changes a sign"): "penalty=ridge&hold_out=0&lam=100",
        N_("Sparse truth: the lasso wins"): "data=sparse&compare=1",
        N_("Dense truth: ridge wins"): "data=dense&compare=1&seed=2",
        N_("More features than rows"): "data=wide&compare=1",
        N_("Diabetes with 64 terms"): "data=quadratic",
    },
)
