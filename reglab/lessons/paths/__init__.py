"""Coefficient paths, and choosing λ by cross-validation."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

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
from reglab.lessons.kit.settings import Choice, Flag, Options, Values
from reglab.lessons.paths import panels
from reglab.lessons.paths.sets import GENERATED, NAMES, BuiltIn, built_in
from reglab.lessons.paths.traced import MOST_LISTED, Traced, trace, trace_table
from reglab.model.arrays import Array
from reglab.model.penalties import mix_of
from reglab.model.progress import Progress, part_of
from reglab.scenes.coefficients import by_importance, paths_panel
from reglab.scenes.formulas import either, objective
from reglab.scenes.marks import PENALTY_NAMES, axis, lam_axis, span
from reglab.scenes.scene import Axis, Scene
from reglab.scenes.swept import Swept, lam_grid, lam_sweep
from reglab.solvers import degrees_of_freedom

_AXES = {"lam": "log λ", "norm": "Share of L1 norm", "df": "Degrees of freedom"}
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
        title = f"{PENALTY_NAMES[traced.penalty]} paths (standardized θ)"
        paths = paths_panel(
            title, places, traced.coefs, data.names, {**x, "title": ""}, sizes, ranked, tall=True
        )
        columns += [
            paths,
            panels.validation_panel(traced, places, x, errors, paths, not values.compare),
        ]
    changes = _changes(main, part_of(values.progress, 2, 3))
    opening = data.opening_lam if isinstance(data, BuiltIn) else main.cv.best_lam
    facts = {"coef": main.coefs} | ({} if truth is None else {"truth": truth})
    for it in traces:
        facts |= {it.penalty: it.coefs, f"{it.penalty}_cv": it.cv.mean}
        facts |= {} if it.held_out is None else {f"{it.penalty}_held_out": it.held_out}
    return Scene(
        [*columns, panels.coefficients_panel(traces, ranked, sizes, truth)],
        '"a c e" 3fr "b d e" 2fr / 3fr 3fr 2fr'
        if values.compare
        else '"a c" 3fr "b c" 2fr / 2fr 1fr',
        [lam_sweep(lams, opening, panels.jumps(main))],
        either(penalties) if values.compare else objective(main.penalty, data.loss),
        [text for it in traces for text in panels.readouts(it, named=values.compare)],
        note=[Swept(_next_change(changes, lams))] if changes["λ"] else [],
        tables=_coefficient_table(traces, ranked)
        | ({_changes_title(main): changes} if changes["λ"] else {}),
        facts=facts,
    )


def _coefficient_table(traces: list[Traced], ranked: list[int]) -> dict[str, dict[str, Any]]:
    """A Scene keeps its table for every λ, which is too much for thousands of features."""
    data, listed = traces[0].data, sorted(ranked[:MOST_LISTED])
    columns = path_columns(traces[0].path, data.X_train)
    if len(traces) > 1:
        columns = {
            f"{PENALTY_NAMES[it.penalty]}, standardized": Swept(
                standardized_thetas(it.path, data.X_train)
            )
            for it in traces
        }
    rows = [0, *(j + 1 for j in listed)]
    columns = {name: Swept(column.values[:, rows]) for name, column in columns.items()}
    ((title, table),) = coefficient_table([data.names[j] for j in listed], columns).items()
    whole = len(listed) == len(data.names)
    return {title if whole else f"Coefficients of the {MOST_LISTED} main features": table}


def _horizontal(kind: str, traced: Traced, progress: Progress) -> tuple[Array, Axis]:
    if kind == "norm":
        norms = np.abs(traced.coefs).sum(axis=1)
        return norms / (norms.max() or 1), axis("share of the largest L1 norm", -0.01, 1.01)
    if kind == "df":
        freedom = degrees_of_freedom(traced.data.X_train, traced.path, progress)
        return freedom, axis("degrees of freedom", *span(0, freedom, pad=0.01))
    return traced.path.lams, lam_axis(traced.path.lams)


def _changes(traced: Traced, progress: Progress) -> dict[str, Any]:
    data, found = traced.data, traced.changes(progress)
    return {
        "λ": [float(f"{lam:.4g}") for lam, _, _ in found],
        "feature": [data.names[column] for _, column, _ in found],
        "change": ["enters" if enters else "leaves" for _, _, enters in found],
    }


def _changes_title(traced: Traced) -> str:
    cut_short = len(traced.listed_lams) < len(traced.path.lams)
    until = f", while at most {MOST_LISTED} are in the model" if cut_short else ""
    return f"Where each feature enters or leaves, as λ falls{until}"


def _next_change(changes: dict[str, Any], lams: Array) -> list[str]:
    """For each λ, what happens next on the way down."""
    events = zip(changes["λ"], changes["feature"], changes["change"], strict=True)
    sentences = [
        f"Next as λ falls: {name[:24]} {change} at {lam:g}." for lam, name, change in events
    ]
    passed = np.searchsorted(-np.array(changes["λ"]), -lams, side="right")
    return [(*sentences, "")[count] for count in passed]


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
    return {kind: name for kind, name in _AXES.items() if not (logistic and kind == "df")}


LESSON = Lesson(
    slug="paths",
    title="Paths",
    lede=lambda values: "As λ grows the coefficients shrink. Cross-validation says where to stop.",
    settings=[
        penalty_setting("lasso"),
        mix_setting(),
        Choice("data", "Data", "diabetes", lambda v: with_upload(NAMES, v), primary=True),
        Choice("axis", "Horizontal axis", "lam", _axes, primary=True),
        Flag("compare", "Ridge beside lasso", False, primary=True),
        Flag(
            "hold_out",
            "Hold out a fifth of the rows",
            True,
            when=lambda v: v.data in ("diabetes", "quadratic"),
        ),
        seed_setting(when=lambda v: v.data in GENERATED or (v.data != UPLOAD and v.hold_out)),
    ],
    draw=draw,
    recipes=_recipes,
    presets={
        "All 442 rows: s3 leaves and returns": "hold_out=0&lam=70.8",
        "Ridge changes a sign": "penalty=ridge&hold_out=0&lam=100",
        "Sparse truth: the lasso wins": "data=sparse&compare=1",
        "Dense truth: ridge wins": "data=dense&compare=1&seed=2",
        "More features than rows": "data=wide&compare=1",
        "Diabetes with 64 terms": "data=quadratic",
    },
)
