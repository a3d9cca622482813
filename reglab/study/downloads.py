"""Results as CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np

from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.solvers import Path
from reglab.study.prepared import PreparedTable
from reglab.study.tuning import predict

# Where a spreadsheet splits at semicolons or tabs, a cell can begin in the middle of our text.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@－＝＋＠])")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")


def coefficients_csv(data: PreparedTable, intercept: float, coef: Array) -> bytes:
    standardized = coef * data.X_train.std(axis=0)
    rows = zip(map(inert, data.names), coef.tolist(), standardized.tolist(), strict=True)
    header = ["feature", "coefficient", "standardized coefficient"]
    return as_csv(header, [("(intercept)", float(intercept), ""), *rows])


def path_csv(data: PreparedTable, path: Path) -> bytes:
    """A row for each λ, with coefficients in original units."""
    rows = np.column_stack([path.lams, path.intercepts, path.coefs])
    return as_csv(["lambda", "(intercept)", *data.names], (row.tolist() for row in rows))


def predictions_csv(data: PreparedTable, intercept: float, coef: Array) -> bytes:
    """In the order of the file. `row` is the line in the file, or the row in the sheet."""
    scores = np.concatenate([data.X_train @ coef, data.X_test @ coef]) + intercept
    columns = {
        "row": np.concatenate([data.train_lines, data.test_lines]),
        "split": np.repeat(["train", "test"], [len(data.y_train), len(data.y_test)]),
        "actual": np.concatenate([data.y_train, data.y_test]),
        "predicted": predict(data, scores),
    }
    if data.loss == "logistic":
        labels = [inert(str(label)) for label in (data.negative, data.positive)]
        for name in ("actual", "predicted"):
            columns[name] = np.array(labels, dtype=object)[columns[name].astype(np.intp)]
        columns[f"probability of {data.positive}"] = LOSSES["logistic"].mean(scores)
    if data.log_target:
        columns |= {f"exp({name})": np.exp(columns[name]) for name in ("actual", "predicted")}
    order = np.argsort(columns["row"])
    cells = (column[order].tolist() for column in columns.values())
    return as_csv(list(columns), zip(*cells, strict=True))


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(inert, header))
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def inert(text: str) -> str:
    """An apostrophe makes a spreadsheet show the text and not run it."""
    return text if _NUMBER.fullmatch(text) else _FORMULA_START.sub("'", text)
