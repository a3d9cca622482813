"""Time paths, cross-validation and bias–variance against scikit-learn and glmnet.

python -m benchmarks.solvers [--seed N] [--no-glmnet] [--large]
"""

import argparse
import warnings
from collections.abc import Iterable
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_limits

from benchmarks.baselines import glmnet_runs, has_glmnet, seconds, sklearn_fits
from benchmarks.problems import Case, cases, larger_cases
from benchmarks.report import heading, row
from reglab import cross_validate, path
from reglab.evaluation.bias_variance import bias_variance
from reglab.evaluation.folds import splits
from reglab.model.arrays import Array
from reglab.model.losses import LOSSES
from reglab.model.penalties import as_penalty
from reglab.model.scaling import standardized
from reglab.solvers import default_lams

PENALIZED = ("ridge", "lasso", "elastic_net")
# scikit-learn's fits are independent of each other, so an even sample of them is timed.
SAMPLE = slice(2, None, 5)


def costs(case: Case, penalty: str, lams: Array, thetas: Array) -> Array:
    loss = LOSSES[case.loss].value(thetas[:, :1] + thetas[:, 1:] @ case.X.T, case.y)
    return loss + lams * as_penalty(penalty).value(thetas[:, 1:]) / (2 * len(case.y))


def compare(case: Case, penalty: str, with_glmnet: bool) -> list[float]:
    """Print one row, and return its speed-ups: path and cross-validation against each rival."""
    X, y, loss = case.X, case.y, case.loss
    lams = default_lams(X, y, penalty, loss=loss)
    if penalty != "ridge":
        lams = lams[0] * np.geomspace(1, case.depth, len(lams))
    folds = splits(10, y, loss == "logistic", seed=0)
    our_path = partial(path, X, y, penalty, lams, loss=loss)
    ours = np.array(
        [seconds(our_path), seconds(lambda: cross_validate(X, y, penalty, loss, lams=lams))]
    )
    fits = our_path()
    lowest = costs(case, penalty, lams, np.column_stack([fits.intercepts, fits.coefs]))

    def excess(thetas: Array, chosen: slice) -> str:
        worst = (costs(case, penalty, lams[chosen], thetas) / lowest[chosen] - 1).max()
        return f"{worst:.0e}"

    def sklearn_folds() -> None:
        """Each sampled λ on one of the folds. Scaling and scoring are left out, in its favour."""
        for fold, (train, _) in enumerate(folds):
            sklearn_fits(X[train], y[train], penalty, 0.9 * lams[SAMPLE][fold::10], loss)

    sklearn_path = partial(sklearn_fits, X, y, penalty, lams[SAMPLE], loss)
    theirs = np.array([seconds(sklearn_path), 10 * seconds(sklearn_folds)]) * SAMPLE.step
    ratios = [*theirs / ours]
    cells = [f"{case.name} {len(X)}×{X.shape[1]}", loss, penalty]
    cells += [pair(1e3 * ours), pair(theirs / ours), excess(sklearn_path(), SAMPLE)]
    if with_glmnet:
        for times, thetas in zip(*glmnet_runs(case, penalty, lams, folds), strict=True):
            stopped = f", gave up after {len(thetas)} λ" * (len(thetas) < len(lams))
            cells += [pair(times / ours), excess(thetas, slice(len(thetas))) + stopped]
            ratios += [*times / ours]
    row(cells)
    return ratios


def pair(values: Iterable[float]) -> str:
    return " / ".join(f"{value:.0f}" if value >= 10 else f"{value:.2g}" for value in values)


def paths_and_cross_validation(seed: int, with_glmnet: bool) -> None:
    rivals = ["scikit-learn", "glmnet 1e-14", "glmnet default"][: 3 if with_glmnet else 1]
    print("Each pair is a path of 100 λ / 10-fold cross-validation. × is their time over reglab's.")
    print("Error is the most by which their objective exceeds reglab's, as a share of it.")
    columns = [name for rival in rivals for name in (f"× {rival}", "error")]
    heading("Data", "Loss", "Penalty", "reglab, ms", *columns)
    rows = [compare(case, penalty, with_glmnet) for case in cases(seed) for penalty in PENALIZED]
    heading("Against", "Geometric mean ×", "Lowest ×")
    by_rival = np.reshape(rows, (len(rows), -1, 2)).swapaxes(0, 1)
    for rival, ratios in zip(rivals, by_rival, strict=True):
        row([rival, pair(np.exp(np.log(ratios).mean(axis=0))), pair(ratios.min(axis=0))])


def resampling() -> None:
    x, x_eval, lams = np.linspace(-1, 1, 30), np.linspace(-1, 1, 200), np.geomspace(1e3, 1e-6, 100)
    X, X_eval = (points[:, None] ** np.arange(1, 16) for points in (x, x_eval))
    truth, truth_eval, Z = np.sin(3 * x), np.sin(3 * x_eval), standardized(X)
    ours = seconds(lambda: bias_variance(X, truth, 0.3, X_eval, truth_eval, "ridge", lams))
    theirs = 200 * seconds(lambda: [Ridge(lam).fit(Z, truth) for lam in lams])
    heading("Bias and variance", "reglab, ms", "× scikit-learn")
    row(["ridge, degree 15, 200 resamples × 100 λ", pair([1e3 * ours]), pair([theirs / ours])])


def large_tables(seed: int) -> None:
    heading("Data", "Loss", *(f"{penalty}, ms / × scikit-learn" for penalty in PENALIZED))
    for loss in LOSSES:
        for name, X, y in larger_cases(loss, seed):
            cells = [timed_path(X, y, penalty, loss) for penalty in PENALIZED]
            row([f"{len(X)}×{X.shape[1]} {name}".strip(), loss, *cells])


def timed_path(X: Array, y: Array, penalty: str, loss: str) -> str:
    lams = default_lams(X, y, penalty, loss=loss)
    ours = seconds(partial(path, X, y, penalty, lams, loss=loss))
    theirs = 10 * seconds(partial(sklearn_fits, X, y, penalty, lams[5::10], loss))
    return pair([1e3 * ours, theirs / ours])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the generated data")
    parser.add_argument("--no-glmnet", action="store_true")
    parser.add_argument("--large", action="store_true", help="time only the larger tables")
    options = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        if not options.large:
            paths_and_cross_validation(options.seed, not options.no_glmnet and has_glmnet())
            resampling()
        large_tables(options.seed)


if __name__ == "__main__":
    main()
