"""A script that rebuilds a model with pandas and scikit-learn alone, and the table that it reads.

Whatever comes from the file enters the script as a literal, through `repr`, and nowhere else.
"""

import io
from collections.abc import Iterable
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from reglab.model.scripts import fit_sources
from reglab.study.downloads import as_csv, inert
from reglab.study.encoding import Encoding
from reglab.study.grids import unit_free
from reglab.study.prepared import PreparedTable

_LINE_LENGTH = 96
_TABLE_FILE = "cleaned_table.csv"

_TEMPLATE = """\
# Rebuilds the model from reglab ({penalty}, λ = {lam:.6g}). It needs pandas and scikit-learn.
{standard_imports}

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
{fit_imports}
from sklearn.metrics import {metric}
from sklearn.model_selection import train_test_split
{pipeline_import}from sklearn.preprocessing import {preprocessors}

target = {target!r}
{definitions}

file = {file}
as_text = dict.fromkeys({text_columns}, str)
table = pd.read_csv(file, dtype=as_text, keep_default_na=False, na_values="")
outcome = {outcome}
train, test, y, y_test = train_test_split(
    table, outcome.to_numpy(float), test_size={test_size}, random_state={seed}{stratify}
)

encode = make_column_transformer(
{steps}
    sparse_threshold=0,
)
scale = StandardScaler()
X = scale.fit_transform(encode.fit_transform(train))


{functions}


for way in [{ways}]:
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always")
        theta = way(X, y)
    if not complaints:
        break
else:
    print("scikit-learn did not converge, so its coefficients may differ from reglab's.")

# Back from standardized features to the units of the table.
coef = theta[1:] / scale.scale_
intercept = theta[0] - coef @ scale.mean_
scores = intercept + encode.transform(test) @ coef
score = {metric}(y_test, {predictions})

names = [name.split("__", 1)[1] for name in encode.get_feature_names_out()]
print(pd.Series([intercept, *coef], ["(intercept)", *names]).to_string())
print(f"Test {score_name}: {{score:.4f}}")
"""
_IMPUTER = 'SimpleImputer(strategy="median")'


def script(data: PreparedTable, penalty: str, lam: float, mix: float | None = None) -> str:
    """Python source that holds the cleaned table, and leaves the model in `coef` and `intercept`.

    `lam` and `mix` are those of `fit`. By default the mix is the one that `tune` uses by default.
    """
    lines = _cleaned_csv(data).decode("utf-8-sig").splitlines(keepends=True)
    file = "\n".join(["io.StringIO(", *(f"    {line!r}" for line in lines), ")"])
    return _source(data, penalty, lam, mix, file, "import io\nimport warnings")


def script_zip(data: PreparedTable, penalty: str, lam: float, mix: float | None = None) -> bytes:
    """The same script as model.py, with the cleaned table in a file beside it."""
    file = f'Path(__file__).with_name("{_TABLE_FILE}")'
    source = _source(data, penalty, lam, mix, file, "import warnings\nfrom pathlib import Path")
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("model.py", source)
        archive.writestr(_TABLE_FILE, _cleaned_csv(data))
    return content.getvalue()


def _cleaned_csv(data: PreparedTable) -> bytes:
    """The rows and columns in use, in the order of the file. A missing number is an empty cell."""
    rows = np.sort(np.r_[data.train_rows, data.test_rows])
    frame = data.frame(rows).assign(**{data.target: data.sheet.target.values.to_numpy()[rows]})

    def cell(value: object) -> object:
        return inert(value) if isinstance(value, str) else value if value == value else ""

    return as_csv(list(frame), (list(map(cell, row)) for row in frame.itertuples(False, None)))


def _source(
    data: PreparedTable, penalty: str, lam: float, mix: float | None, file: str, imports: str
) -> str:
    encoding, logistic = data.encoding, data.loss == "logistic"
    mix = unit_free(data, penalty, 0.5)[0] if mix is None else mix
    usual, *others = fit_sources(penalty, lam, mix, len(data.y_train), data.loss)
    functions = [usual[1], *(it[1].replace("def fit(", "def fit_exactly(") for it in others)]
    definitions, steps = _encoder(encoding)
    expands = encoding.degree > 1 and bool(encoding.expanded)
    preprocessors = ["OneHotEncoder"] * bool(encoding.categories) + ["PolynomialFeatures"] * expands
    if data.positive is not None:
        outcome = f"table[target] == {inert(data.positive)!r}"
    else:
        outcome = "np.log(table[target])" if data.log_target else "table[target]"
    return _TEMPLATE.format(
        penalty="no penalty" if penalty == "none" else penalty.replace("_", " "),
        lam=0 if penalty == "none" else lam,
        standard_imports=imports,
        fit_imports="\n".join(it[0] for it in (usual, *others)),
        metric="accuracy_score" if logistic else "r2_score",
        pipeline_import="from sklearn.pipeline import make_pipeline\n" * expands,
        preprocessors=", ".join([*preprocessors, "StandardScaler"]),
        target=inert(data.target),
        definitions="\n".join(definitions),
        file=file,
        text_columns="[*text, target]" if logistic else "text",
        outcome=outcome,
        test_size=len(data.y_test),
        seed=int(data.seed),
        stratify=", stratify=outcome" * logistic,
        steps="\n".join(f"    {step}," for step in steps),
        functions="\n\n\n".join(functions),
        ways="fit, fit_exactly" if others else "fit",
        predictions="scores > 0" if logistic else "scores",
        score_name="accuracy" if logistic else "R^2",
    )


def _encoder(encoding: Encoding) -> tuple[list[str], list[str]]:
    """The lists of columns, and the transformer for each."""
    definitions, steps = [_assignment("text", map(inert, encoding.categories))], []
    if encoding.expanded:
        definitions.append(_assignment("numbers", map(inert, encoding.expanded)))
        step = _IMPUTER
        if encoding.degree > 1:
            definitions.append(
                f"expand = PolynomialFeatures({encoding.degree}, include_bias=False)"
            )
            step = f"make_pipeline({_IMPUTER}, expand)"
        steps.append(f"({step}, numbers)")
    if encoding.linear:
        definitions.append(_assignment("two_valued", map(inert, encoding.linear)))
        steps.append(f"({_IMPUTER}, two_valued)")
    if encoding.categories:
        levels = (list(map(inert, levels[1:])) for levels in encoding.categories.values())
        definitions += [
            "# Each column of text has a baseline, its most common category, which is not listed.",
            _assignment("levels", levels),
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
