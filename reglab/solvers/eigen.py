"""A large symmetric matrix's eigenvectors, in its own memory and while other threads run.

NumPy's `eigh` needs two more copies of the matrix. SciPy's holds the interpreter lock for seconds,
which would stall every other visitor. So LAPACK is called through ctypes, which lets go of it.
"""

from ctypes import CFUNCTYPE, PYFUNCTYPE, byref, c_char_p, c_int, c_void_p, py_object, pythonapi

import numpy as np
from scipy import LowLevelCallable
from scipy.linalg import cython_lapack

from reglab.model.arrays import Array
from reglab.solvers.errors import SolverError


def eigh_in_place(matrix: Array) -> tuple[Array, Array]:
    """As `np.linalg.eigh`, but it overwrites `matrix`."""
    exported = LowLevelCallable.from_cython(cython_lapack, "dsyevd")
    open_capsule = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))
    address = open_capsule(exported.function, exported.signature.encode())
    size, failed = len(matrix), c_int()
    values, vectors = np.empty(size), np.asfortranarray(matrix.T, dtype=np.float64)
    work, indices = np.empty(1 + 6 * size + 2 * size**2), np.empty(3 + 5 * size, dtype=np.intc)
    CFUNCTYPE(None, *[c_void_p] * 11)(address)(
        b"V",
        b"L",
        byref(c_int(size)),
        vectors.ctypes,
        byref(c_int(size)),
        values.ctypes,
        work.ctypes,
        byref(c_int(len(work))),
        indices.ctypes,
        byref(c_int(len(indices))),
        byref(failed),
    )
    if failed.value:
        raise SolverError("the eigenvalues did not converge")
    return values, vectors
