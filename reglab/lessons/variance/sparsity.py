"""Ridge beside the lasso, where few features matter and where all of them do."""

import inspect
from dataclasses import dataclass

import numpy as np

from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.recipe import Recipe
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.coefficients import stems
from reglab.scenes.errors import followed
from reglab.scenes.formulas import either
from reglab.scenes.marks import PENALTY_NAMES, axis, cursor, dots, joined, lam_axis, line, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import Panel, Scene
from reglab.scenes.swept import Part, Swept, lam_grid, lam_sweep, phrase
from reglab.solvers import path

_FEATURES = 24
_NAMES = [f"x{j}" for j in range(1, _FEATURES + 1)]
_PENALTIES = ("ridge", "lasso")
_RELEVANT = {"sparse": 3, "dense": _FEATURES}
_TITLES = {
    "sparse": N_("Sparse: {relevant} of {total} features matter"),
    "dense": N_("Dense: all {total} features matter"),
}
_COLUMNS = {
    "sparse": (N_("Sparse: true θ"), N_("Sparse: ridge"), N_("Sparse: lasso")),
    "dense": (N_("Dense: true θ"), N_("Dense: ridge"), N_("Dense: lasso")),
}
_SCORES = """\
# On a new row, whose features are independent with mean 0 and variance 1.
print("expected test error", theta[0] ** 2 + np.sum((theta[1:] - truth) ** 2) + {noise}**2)"""


def linear_sample(features: int, relevant: int, noise: float, seed: int) -> tuple[np.ndarray, ...]:
    """As many rows as features. The relevant features share a signal of variance 1 equally."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((features, features))
    truth = (np.arange(features) < relevant) / relevant**0.5
    return X, X @ truth + noise * rng.standard_normal(features), truth


@dataclass(frozen=True)
class _Case:
    """One truth, with each penalty's θ (intercept first) and expected test error at each λ."""

    id: str
    truth: Array
    thetas: dict[str, Array]
    errors: dict[str, Array]


def _solved(id: str, values: Values, lams: Array) -> _Case:
    X, y, truth = linear_sample(_FEATURES, _RELEVANT[id], values.noise, values.seed)
    # The features are drawn with one spread, and unscaled coefficients compare with the true ones.
    paths = {it: path(X, y, it, lams, standardize=False) for it in _PENALTIES}
    thetas = {it: np.column_stack([fits.intercepts, fits.coefs]) for it, fits in paths.items()}
    truth = np.append(0, truth)
    errors = {it: np.square(thetas[it] - truth).sum(axis=1) + values.noise**2 for it in thetas}
    return _Case(id, truth, thetas, errors)


def draw(values: Values) -> Scene:
    lams = lam_grid(1e-2, 1e3, values.pins)
    cases = [_solved(id, values, lams) for id in _RELEVANT]
    columns = {
        title: column
        for case in cases
        for title, column in zip(
            _COLUMNS[case.id], [case.truth, *map(Swept, case.thetas.values())], strict=True
        )
    }
    pairs = [(_coefficients_panel(it), _errors_panel(it, lams, values.noise)) for it in cases]
    return Scene(
        [panel for pair in pairs for panel in pair],
        '"a c" 1fr "b d" 1fr / 1fr 1fr',
        [lam_sweep(lams, 3.55)],
        either(_PENALTIES),
        tables=coefficient_table(_NAMES, columns),
        facts={f"{case.id}_{it}": case.errors[it] for case in cases for it in _PENALTIES},
    )


def _coefficients_panel(case: _Case) -> Panel:
    places, truth = np.arange(1.0, _FEATURES + 1), case.truth[1:]
    ridge, lasso = (case.thetas[it][:, 1:] for it in _PENALTIES)

    def names(template: str) -> list[str]:
        return [template.format(name=theta(j)) for j in range(1, _FEATURES + 1)]

    ridge_dots = dots(
        places, Swept(ridge), "ridge", name=tr("Ridge"), hover=names(tr("{name} of ridge"))
    )
    _, *lasso_dots = stems(
        lasso,
        places,
        "lasso",
        symbol="square",
        name=tr("Lasso"),
        zero_name=tr("exactly 0"),
        hover=names(tr("{name} of the lasso")),
    )
    true_bars = line(
        joined(np.column_stack([places - 0.4, places + 0.4])),
        joined(np.column_stack([truth, truth])),
        "truth",
        name=tr("true θ"),
        hover=np.repeat(names(tr("true {name}")), 3).tolist(),
    )
    return Panel(
        tr(_TITLES[case.id]).format(relevant=_RELEVANT[case.id], total=_FEATURES),
        tr("The true coefficients, and those of ridge and the lasso. A ring marks an exact zero."),
        axis(tr("feature"), 0.3, _FEATURES + 0.7, showgrid=False, means=None),
        axis("θ", -0.45, 0.85),
        [*part("truth", true_bars), *part("ridge", ridge_dots), *part("lasso", *lasso_dots)],
        id=case.id,
    )


def _errors_panel(case: _Case, lams: Array, noise: float) -> Panel:
    y = axis("", 0, max(1.6, 1.2 + 1.6 * noise**2), means=tr("error"))
    marks = [cursor(lams, y)]
    for penalty, errors in case.errors.items():
        name, dash = tr(PENALTY_NAMES[penalty]), "solid" if penalty == "ridge" else "dash"
        marks += part(penalty, *followed(lams, errors, penalty, dash=dash, hover=name))
    lowest = {it: Swept(errors.min(), ()) for it, errors in case.errors.items()}
    verdict = Part("verdict", phrase(tr(" (lowest: ridge {ridge}, lasso {lasso})"), **lowest))
    return Panel(
        phrase(tr("Error on new points{lowest}"), lowest=verdict),
        tr("The expected test error of ridge and of the lasso, against λ."),
        lam_axis(lams),
        y,
        marks,
        scrub=Swept(lams),
        id=f"{case.id}_errors",
    )


def recipes(values: Values, at: Position) -> list[Recipe]:
    def recipe(relevant: int, penalty: str) -> Recipe:
        arguments = _FEATURES, relevant, values.noise, values.seed
        data = f"\n\n{inspect.getsource(linear_sample)}\n\nX, y, truth = linear_sample{arguments}"
        y, scores = linear_sample(*arguments)[1], _SCORES.format(noise=values.noise)
        return Recipe(data, y, _NAMES, penalty, at["lam"], standardize=False, scores=scores)

    return [recipe(relevant, penalty) for relevant in _RELEVANT.values() for penalty in _PENALTIES]
