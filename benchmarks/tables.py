"""CPU time and peak memory from a file's bytes to four tuned models and their downloads.

    python -m benchmarks.tables [--xlsx]

Each case runs in a new process that has imported Streamlit and holds the upload, as a server does.
"""

import argparse
import io
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.report import heading, row
from reglab.data.tables import load_table
from reglab.model.penalties import PENALTIES
from reglab.study import coefficients_csv, path_csv, predictions_csv, prepare, script_zip, tune

SHAPES = ((5_000, 100), (50_000, 100), (100, 5_000))


def make_file(rows: int, features: int, loss: str, xlsx: bool) -> bytes:
    """Correlated features, ten of which matter, with one cell in a hundred missing."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, features)) + 0.5 * rng.normal(size=(rows, 1))
    y = X[:, :10] @ rng.normal(size=min(features, 10)) + 2 * rng.normal(size=rows)
    X[rng.random(X.shape) < 0.01] = np.nan
    values = np.column_stack([X, y > 0 if loss == "logistic" else y]).round(6)
    names = [*(f"x{column}" for column in range(features)), "y"]
    file = io.BytesIO()
    if xlsx:
        book = import_module("openpyxl").Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(names)
        for cells in values.round(3).tolist():
            sheet.append([None if np.isnan(value) else value for value in cells])
        book.save(file)
    else:
        np.savetxt(file, values, "%.6f", ",", header=",".join(names), comments="")
    return file.getvalue()


def measure(data: bytes) -> list[str]:
    import_module("streamlit")
    moments = [time.process_time()]
    with threadpool_limits(1):
        table = load_table(data, "table")
        moments.append(time.process_time())
        prepared = prepare(table)
        moments.append(time.process_time())
        models = {}
        for penalty in PENALTIES:
            models[penalty] = tune(prepared, penalty)
            moments.append(time.process_time())
        lasso = models["lasso"]
        assert lasso.path is not None, lasso.problem_text
        coefficients_csv(prepared, lasso.intercept, lasso.coef)
        predictions_csv(prepared, lasso.intercept, lasso.coef)
        path_csv(prepared, lasso.path)
        script_zip(prepared, "lasso", lasso.lam)
    seconds = [*np.diff(moments), time.process_time() - moments[0]]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return [*(f"{part:.1f} s" for part in seconds), f"{megabytes:.0f} MB"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--xlsx", action="store_true", help="read workbooks, not CSV")
    xlsx = parser.parse_args().xlsx
    header = ["Rows × features", "Loss", "File", "Read", "Prepare", *PENALTIES, "All", "Peak"]
    heading(*header)
    # The file is made in a process of its own too, since a child inherits its parent's peak.
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, fresh, max_tasks_per_child=1) as pool:
        for rows, features in SHAPES:
            for loss in ("squared", "logistic"):
                data = pool.submit(make_file, rows, features, loss, xlsx).result()
                case = [f"{rows:,} × {features:,}", loss, f"{len(data) / 2**20:.0f} MB"]
                row(case + pool.submit(measure, data).result())


if __name__ == "__main__":
    main()
