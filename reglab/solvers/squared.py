"""The squared loss: ridge at every λ from one SVD, and the other penalties by active set."""

import numpy as np

from reglab.model.arrays import Array
from reglab.model.penalties import optimality_gap
from reglab.model.progress import Progress
from reglab.solvers.active_set import ActiveSet
from reglab.solvers.design import Design
from reglab.solvers.errors import SolverError
from reglab.solvers.face_choice import Faces, new_face
from reglab.solvers.linalg import EPS, GRAM_CONDITION, compress, principal_axes
from reglab.solvers.lockstep import settle
from reglab.solvers.quadratic import Quadratic

_SMALL_TABLE = 50  # rows or columns


def ridge_axes(design: Design, targets: Array) -> tuple[Array, Array, Array]:
    """(s, axes, loadings): at λ, the coefficients for a target are (s/(s²+λ)·loading) @ axes.

    `targets` has a column for each target, and `loadings` a row.
    """
    A, B = compress(design.penalized, targets)
    scales = 1 / np.sqrt(design.l2)
    U, s, Vt = principal_axes(A, scales, design.max_rank)
    return s, Vt * scales, B.T @ U


def ridge_path(design: Design, y: Array, lams: Array) -> Array:
    A, ridge = design.penalized, lams[0] * design.l2
    # For one λ that keeps the columns well conditioned, a linear solve is far quicker than an SVD.
    steady = 10 * GRAM_CONDITION * ridge.min() > A.size
    if len(lams) == 1 and steady and min(A.shape) > _SMALL_TABLE:
        face = new_face(Quadratic(A).aim(y), np.arange(len(ridge)), ridge)
        return face.minimize(np.zeros((1, len(ridge))))[0]
    s, axes, loadings = ridge_axes(design, y[:, None])
    return (loadings * s / (s**2 + lams[:, None])) @ axes


def least_squares_bowl(design: Design, y: Array) -> Quadratic:
    A, B = compress(design.penalized, y[:, None])
    return Quadratic(A).aim(B[:, 0])


def sparse_path(design: Design, y: Array, lams: Array, progress: Progress) -> Array:
    """The lasso or elastic net, with the optimality conditions checked afresh at the end."""
    bowl = least_squares_bowl(design, y)
    faces = Faces(bowl, design.l2)
    thetas, settled = settle(ActiveSet(faces, design.l1), lams)
    if not settled.all():
        start = thetas[settled.argmin() - 1] if settled[0] else None
        thetas[~settled] = ActiveSet(faces, design.l1, start).path(lams[~settled], progress)
    used = thetas.any(axis=0)  # The method has just checked the pull on every zero.
    A, theta, column = bowl.A[:, used], thetas[:, used], lams[:, None]
    slopes = (theta @ A.T - bowl.b) @ A + column * design.l2[used] * theta
    gaps = np.abs(optimality_gap(theta, slopes, column * design.l1[used])).max(axis=1, initial=0)
    rounding = 16 * EPS * bowl.norms.max() * (np.abs(thetas) @ bowl.norms + np.linalg.norm(y))
    wrong = ~(gaps <= 1e-9 * np.abs(bowl.pull_at_zero).max() + rounding)
    if wrong.any():
        raise SolverError(f"the active-set method lost accuracy at λ = {lams[wrong][0]:g}")
    return thetas
