"""A scikit-learn script that rebuilds a model from the user's own file.

Whatever comes from the file enters the script as a literal, through `repr`, and nowhere else.
"""

from collections.abc import Iterable
from pathlib import PurePath

from reglab.model.scripts import CONVERGENCE_GUARD, estimator_source
from reglab.study.encoding import Encoding
from reglab.study.problem import Problem

_LINE_LENGTH = 96

_TEMPLATE = """\
# Rebuilds the model from reglab ({penalty}, λ = {lam:.6g}). Run it in the folder of your file.
import warnings

import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
{estimator_import}
from sklearn.model_selection import train_test_split
{pipeline_import}from sklearn.preprocessing import {preprocessors}

from reglab import read_table

target = {target!r}
table = read_table({source}).dropna(subset=[target])
outcome = {outcome}
train, test, y, y_test = train_test_split(
    table, outcome, test_size={test_size}, random_state={seed}{stratify}
)

{definitions}
encode = make_column_transformer(
{steps}
    sparse_threshold=0,
)
scale = StandardScaler()
X = scale.fit_transform(encode.fit_transform(train))

model = {estimator}
{guard}

# Back from standardized features to the units of the file.
coef = model.coef_.ravel() / scale.scale_
intercept = (model.intercept_ - coef @ scale.mean_).item()
score = model.score(scale.transform(encode.transform(test)), y_test)

names = [name.split("__", 1)[1] for name in encode.get_feature_names_out()]
print(pd.Series([intercept, *coef], ["(intercept)", *names]).to_string())
print(f"Test {score_name}: {{score:.4f}}")
"""
_IMPUTER = 'SimpleImputer(strategy="median")'


def script(problem: Problem, penalty: str, lam: float, mix: float = 0.5) -> str:
    """Python source that leaves the model's coefficients in `coef` and `intercept`."""
    encoding, logistic = problem.encoding, problem.loss == "logistic"
    estimator_import, estimator = estimator_source(
        penalty, lam, mix, len(problem.y_train), problem.loss
    )
    definitions, steps = _encoder(encoding)
    expands = encoding.degree > 1 and bool(encoding.expanded)
    preprocessors = ["OneHotEncoder"] * bool(encoding.categories) + ["PolynomialFeatures"] * expands
    return _TEMPLATE.format(
        penalty="no penalty" if penalty == "none" else penalty.replace("_", " "),
        lam=0 if penalty == "none" else lam,
        estimator_import=estimator_import,
        pipeline_import="from sklearn.pipeline import make_pipeline\n" * expands,
        preprocessors=", ".join([*preprocessors, "StandardScaler"]),
        target=problem.target,
        source=_source(problem),
        outcome=_outcome(problem),
        test_size=len(problem.y_test),
        seed=int(problem.seed),
        stratify=", stratify=outcome" * logistic,
        definitions="\n".join(definitions),
        steps="\n".join(f"    {step}," for step in steps),
        estimator=estimator,
        guard=CONVERGENCE_GUARD,
        score_name="accuracy" if logistic else "R^2",
    )


def _source(problem: Problem) -> str:
    table = problem.table
    option = f"encoding={table.encoding!r}" if table.sheet is None else f"sheet={table.sheet!r}"
    return f"{PurePath(table.name).name!r}, {option}"


def _outcome(problem: Problem) -> str:
    if problem.positive is None:
        return "table[target]"
    numeric = problem.table.frame[problem.target].dtype == float
    return f"table[target] == {float(problem.positive) if numeric else problem.positive!r}"


def _encoder(encoding: Encoding) -> tuple[list[str], list[str]]:
    """The lists of columns, and the transformer for each."""
    definitions, steps = [], []
    if encoding.expanded:
        definitions.append(_assignment("numbers", encoding.expanded))
        step = _IMPUTER
        if encoding.degree > 1:
            definitions.append(
                f"expand = PolynomialFeatures({encoding.degree}, include_bias=False)"
            )
            step = f"make_pipeline({_IMPUTER}, expand)"
        steps.append(f"({step}, numbers)")
    if encoding.linear:
        definitions.append(_assignment("two_valued", encoding.linear))
        steps.append(f"({_IMPUTER}, two_valued)")
    if encoding.categories:
        definitions += [
            _assignment("text", encoding.categories),
            "# Each column's most common category is the baseline. So is a missing or new one.",
            _assignment("levels", (list(levels[1:]) for levels in encoding.categories.values())),
        ]
        steps.append('(OneHotEncoder(categories=levels, handle_unknown="ignore"), text)')
    return definitions, steps


def _assignment(variable: str, values: Iterable[object]) -> str:
    lines = [""]
    for literal in map(repr, values):
        if lines[-1] and len(lines[-1]) + len(literal) > _LINE_LENGTH - len(variable):
            lines.append("")
        lines[-1] += f"{literal}, "
    if len(lines) == 1:
        return f"{variable} = [{lines[0].removesuffix(', ')}]"
    return "\n".join([f"{variable} = [", *(f"    {line.rstrip()}" for line in lines), "]"])
