"""Keep BLAS on one thread while a solver runs.

NumPy and SciPy each bring their own thread pool. On the many mid-sized calls of a path the two
pools fight for the cores, and the work takes several times as long as on one thread.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import scipy.linalg  # noqa: F401  Loads both libraries, so that the controller finds them.
from threadpoolctl import ThreadpoolController

_BLAS = ThreadpoolController().select(user_api="blas")
_LIMIT_HOLDER = Lock()


@contextmanager
def one_thread() -> Iterator[None]:
    """The limit is process-wide, so one caller at a time sets it and puts the old one back."""
    if not _LIMIT_HOLDER.acquire(blocking=False):
        yield
        return
    try:
        with _BLAS.limit(limits=1):
            yield
    finally:
        _LIMIT_HOLDER.release()
