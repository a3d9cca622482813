"""The take-away script: ridge, and then the other models on screen, each trained for real."""

import inspect

from reglab.lessons.kit.lesson import Position
from reglab.lessons.kit.recipe import Recipe, call_source
from reglab.lessons.kit.settings import Values
from reglab.lessons.weight_decay.copies import PERTURBATIONS
from reglab.lessons.weight_decay.problem import Problem, has_two_features
from reglab.lessons.weight_decay.samples import thirty_marks, two_marks

_EARLY = """\
# Early stopping: gradient descent from zero, with no penalty.
early = np.zeros(X.shape[1])
for _ in range({steps}):
    early -= {rate} * X.T @ (X @ early - y) / len(y)
models["early stopping"] = early"""

_COMPONENTS = """\
# Principal-component regression.
from sklearn.decomposition import PCA

directions = PCA({count}).fit(X).components_
models["principal components"] = np.linalg.lstsq(X @ directions.T, y)[0] @ directions"""

_COPIES = """\

{source}

# Least squares with no penalty, on all the changed copies together.
copies = {name}(X, {lam!r}, {steps}, {seed}) if {steps} else [X]
models["fit to the copies"] = np.linalg.lstsq(np.vstack(copies), np.tile(y, len(copies)))[0]"""

_REPORT = """\
for name, coef in models.items():
    print(name, coef.round(4))"""
_VALIDATION = """
    print(name, "validation error", np.mean((X_valid @ coef - y_valid) ** 2))"""


def recipes(values: Values, position: Position) -> list[Recipe]:
    problem, lam, steps = Problem.of(values), position["lam"], round(position["step"])
    models = [_EARLY.format(steps=steps, rate=problem.rate)]
    if values.view == "filters":
        models.append(_COMPONENTS.format(count=values.components))
    if change := PERTURBATIONS.get(values.view):
        named = {"source": inspect.getsource(change), "name": change.__name__}
        models = [_COPIES.format(lam=float(lam), steps=steps, seed=values.seed, **named)]
    if has_two_features(values):
        data, report = call_source(two_marks, values.correlation, values.seed), _REPORT
    else:
        call = f"X, y, X_valid, y_valid = thirty_marks({values.seed})"
        data, report = f"\n\n{inspect.getsource(thirty_marks)}\n\n{call}", _REPORT + _VALIDATION
    more = "\n\n".join(['models = {"ridge": theta[1:]}', *models, report])
    return [
        Recipe(
            data,
            problem.y,
            problem.names,
            "ridge",
            lam,
            standardize=False,
            intercept=False,
            more=more,
        )
    ]
