"""What the solvers are timed against: a scikit-learn fit for each λ, and R's glmnet."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn import linear_model

from benchmarks.problems import Case
from reglab.model.arrays import Array, Indices
from reglab.model.conversions import to_glmnet, to_sklearn


def seconds(work: Callable[[], object]) -> float:
    """The least CPU time of up to five runs, or of as many as fit in a quarter of a second."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.25:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def sklearn_fits(X: Array, y: Array, penalty: str, lams: Array, loss: str) -> Array:
    """A row of (intercept, coefficients) for each λ, at scikit-learn's default tolerances."""
    rows = []
    for lam in lams:
        name, arguments = to_sklearn(penalty, lam, 0.5, len(y), loss)
        model = getattr(linear_model, name)(**arguments).fit(X, y)
        rows.append(np.append(model.intercept_, model.coef_))
    return np.array(rows)


def has_glmnet() -> bool:
    probe = ["Rscript", "-e", "library(glmnet)"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(probe, capture_output=True).returncode
    )


def glmnet_runs(
    case: Case, penalty: str, lams: Array, folds: list[tuple[Indices, Indices]]
) -> tuple[Array, list[Array]]:
    """Seconds, of shape (1e-14, default) × (path, cross-validation), and the two paths.

    A path is short if glmnet gave up before its end.
    """
    models = [to_glmnet(penalty, lam, 0.5, case.y, case.loss) for lam in lams]
    fold_of = np.empty(len(case.y))
    for number, (_, test) in enumerate(folds, 1):
        fold_of[test] = number
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.savetxt(folder / "data.txt", np.column_stack([fold_of, case.y, case.X]))
        np.savetxt(folder / "lambda.txt", [model["lambda"] for model in models])
        (folder / "model.txt").write_text(f"{models[0]['family']} {models[0]['alpha']}\n")
        script = Path(__file__).with_name("glmnet.R")
        one_thread = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        subprocess.run(["Rscript", script, folder], check=True, env=one_thread)
        paths = [np.loadtxt(folder / f"thetas_{t}.txt", ndmin=2) for t in ("1e-14", "1e-07")]
        return np.loadtxt(folder / "times.txt").reshape(2, 2), paths
