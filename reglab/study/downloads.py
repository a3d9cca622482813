"""Results as CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np

from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.solvers import Path
from reglab.study.problem import Problem
from reglab.study.tuning import predict

# Where a spreadsheet splits at semicolons or tabs, a cell can begin in the middle of our text.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@－＝＋＠])")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")


def coefficients_csv(problem: Problem, intercept: float, coef: Array) -> bytes:
    standardized = coef * problem.X_train.std(axis=0)
    rows = zip(map(_inert, problem.names), coef.tolist(), standardized.tolist(), strict=True)
    header = ["feature", "coefficient", "standardized coefficient"]
    return _csv(header, [("(intercept)", float(intercept), ""), *rows])


def path_csv(problem: Problem, path: Path) -> bytes:
    """A row for each λ, with coefficients in original units."""
    rows = np.column_stack([path.lams, path.intercepts, path.coefs])
    return _csv(["lambda", "(intercept)", *problem.names], (row.tolist() for row in rows))


def predictions_csv(problem: Problem, intercept: float, coef: Array) -> bytes:
    """In the order of the file. `row` is the line in the file, or the row in the sheet."""
    scores = np.concatenate([problem.X_train @ coef, problem.X_test @ coef]) + intercept
    columns = {
        "row": np.concatenate([problem.train_lines, problem.test_lines]),
        "split": np.repeat(["train", "test"], [len(problem.y_train), len(problem.y_test)]),
        "actual": np.concatenate([problem.y_train, problem.y_test]),
        "predicted": predict(problem, scores),
    }
    if problem.loss == "logistic":
        labels = [_inert(str(label)) for label in (problem.negative, problem.positive)]
        for name in ("actual", "predicted"):
            columns[name] = np.array(labels, dtype=object)[columns[name].astype(np.intp)]
        columns[f"probability of {problem.positive}"] = LOSSES["logistic"].mean(scores)
    order = np.argsort(columns["row"])
    cells = (column[order].tolist() for column in columns.values())
    return _csv(list(columns), zip(*cells, strict=True))


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, header))
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _inert(text: str) -> str:
    """An apostrophe makes a spreadsheet show the text and not run it."""
    return text if _NUMBER.fullmatch(text) else _FORMULA_START.sub("'", text)
