"""The server's memory budget counts on these."""

import gc
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest

from reglab import NoFiniteSolution, path
from reglab.solvers import support_changes
from tests.support.optimality import LOSS_NAMES, RHO
from tests.support.problems import correlated


def copies_of(X, work):
    """How many copies of X are left after the work with no garbage collection, and the peak."""
    gc.disable()
    tracemalloc.start()
    try:
        with suppress(NoFiniteSolution):
            work()
        return np.array(tracemalloc.get_traced_memory()) / X.nbytes
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize("loss", LOSS_NAMES)
@pytest.mark.parametrize("penalty", RHO)
def test_a_square_table_needs_few_copies_of_itself_and_leaves_none(penalty, loss):
    X, y = correlated(405, 400, loss=loss)
    left, peak = copies_of(X, lambda: path(X, y, penalty, np.geomspace(1000, 0.1, 6), loss=loss))
    # LAPACK's SVD has a workspace of four more copies, which only newer NumPy reports.
    by_svd = penalty == "none" or (penalty, loss) == ("ridge", "squared")
    assert left < 0.1 and peak < (9.5 if by_svd else 6)


@pytest.mark.parametrize("loss", LOSS_NAMES)
def test_finding_entries_and_exits_leaves_no_copy(loss):
    X, y = correlated(20_000, 6, loss=loss)
    left, _ = copies_of(X, lambda: support_changes(X, y, "lasso", [1e5, 1], loss=loss))
    assert left < 0.1
