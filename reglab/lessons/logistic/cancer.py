"""Thirty features and separable training rows: no penalty, L2 and L1 side by side."""

from dataclasses import replace
from functools import cache

import numpy as np

from reglab.data.builtin import CANCER_SOURCE, breast_cancer
from reglab.data.splits import held_out, held_out_source
from reglab.descent import descend
from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table, standardized_thetas
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.off_axis import off_axis_labels
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.scaling import standardization
from reglab.scenes.coefficients import by_importance, paths_panel, stems
from reglab.scenes.formulas import either
from reglab.scenes.marks import axis, lam_axis, log_axis, span
from reglab.scenes.scene import TWO_ROWS_OF_THREE, Axis, Panel, Scene
from reglab.scenes.swept import Part, Swept, Text, lam_grid, lam_sweep, phrase
from reglab.solvers import path

STEPS, RATE = 5000, 1.0
_TRAINING_ROWS, _SEED = 455, 33  # test_size=0.2, random_state=33
_NAMED = 4
_TITLES = {"none": N_("No penalty"), "ridge": N_("Ridge (L2)"), "lasso": N_("Lasso (L1)")}


@cache
def _split() -> tuple[Array, Array, Array, Array]:
    X, y, X_test, y_test = held_out(*breast_cancer()[:2], _TRAINING_ROWS, _SEED)
    X, means, sds = standardization(X)
    return X, y, (X_test - means) / sds, y_test


@cache
def _unpenalized() -> tuple[Array, Array]:
    """Some steps of plain descent, evenly spaced on a log scale, and θ at each."""
    X, y, *_ = _split()
    steps = np.unique(np.geomspace(1, STEPS, 80).round().astype(int))
    return steps * 1.0, descend(X, y, "none", rate=RATE, steps=STEPS, loss="logistic").thetas[steps]


def draw(values: Values) -> Scene:
    (X, y, X_test, y_test), names = _split(), breast_cancer()[2]
    lams, (steps, walk) = lam_grid(0.1, 1000, values.pins), _unpenalized()
    ridge, lasso = (path(X, y, penalty, lams, loss="logistic") for penalty in ("ridge", "lasso"))
    sizes = axis("", *span(walk[:, 1:], ridge.coefs, pad=0.12), means="θ")
    ranked = by_importance(lasso.coefs)
    models = {
        "none": (walk[-1:, 1:], walk[-1:, :1] + walk[-1:, 1:] @ X_test.T),
        "ridge": (ridge.coefs, ridge.scores(X_test)),
        "lasso": (lasso.coefs, lasso.scores(X_test)),
    }
    readouts: list[Text] = []
    panels, facts = [], {"coef": lasso.coefs, "norms": np.linalg.norm(walk[:, 1:], axis=1)}
    for penalty, (coefs, scores) in models.items():
        name, over = tr(_TITLES[penalty]), () if penalty == "none" else ("lam",)
        if over:
            paths = paths_panel(
                name, lams, coefs, names, lam_axis(lams), sizes, ranked, named_count=_NAMED
            )
            # The lines keep their colours in all three panels, so the first names them for all.
            paths = replace(paths, tags=(), y=sizes)
        else:
            title = tr("No penalty, stopped at step {step}").format(step=STEPS)
            x = log_axis(tr("gradient descent step"), 1, STEPS)
            paths = paths_panel(
                title, steps, walk[:, 1:], names, x, sizes, ranked, False, named_count=_NAMED
            )
        right, loss = ((scores > 0) == y_test).sum(axis=1), LOSSES["logistic"].error(scores, y_test)
        result = phrase(
            tr("test: {right}/{total} right, log-loss {loss}"),
            right=Swept(right, over),
            total=str(len(y_test)),
            loss=Swept(loss, over),
        )
        panels += [
            replace(paths, id=f"{penalty}_paths"),
            _stems_panel([name, Part("test", [" · ", *result])], penalty, coefs, over, sizes),
        ]
        summary = phrase(
            tr("{penalty}: ‖θ‖₂ = {size}, {count} non-zero"),
            penalty=name,
            size=Swept(np.linalg.norm(coefs, axis=1), over),
            count=Swept(np.count_nonzero(coefs, axis=1), over),
        )
        readouts.append([Part(f"{penalty}_size", summary)])
        facts |= {penalty: coefs, f"{penalty}_right": right, f"{penalty}_loss": loss}
    thetas = [walk[-1], *(Swept(standardized_thetas(it, X)) for it in (ridge, lasso))]
    headings = [tr("{penalty}, standardized").format(penalty=tr(it)) for it in _TITLES.values()]
    return Scene(
        panels,
        TWO_ROWS_OF_THREE,
        [lam_sweep(lams, 1)],
        either(["ridge", "lasso"]),
        readouts,
        tables=coefficient_table(names, dict(zip(headings, thetas, strict=True))),
        facts=facts,
    )


def _stems_panel(
    title: Text, penalty: str, coefs: Array, over: tuple[str, ...], sizes: Axis
) -> Panel:
    places = np.arange(1.0, 31)
    plain = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return Panel(
        title,
        tr("The 30 standardized coefficients. A ring marks an exact zero."),
        axis(tr("the 30 standardized coefficients"), 0, 31, **plain),
        sizes,
        stems(coefs, places, penalty, over, size=7, hover=breast_cancer()[2]),
        off_axis_labels(coefs, places, sizes, penalty) if over else (),
        id=penalty,
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    source = held_out_source(CANCER_SOURCE, _TRAINING_ROWS, _SEED)
    data = source, _split()[1], breast_cancer()[2]
    return [Recipe(*data, p, at["lam"], loss="logistic") for p in ("ridge", "lasso")]
