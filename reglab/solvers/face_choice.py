"""Which kind of face to use, and how much of the last one can serve again."""

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.solvers.border import BorderedFace, bordered
from reglab.solvers.faces import Face, GramFace, LargeFace, WideFace
from reglab.solvers.qr_face import QRFace
from reglab.solvers.quadratic import Quadratic

_SMALL_FACE = 48
LARGE_FACE = 130
_SERIES_END = 1e-12
_COLUMNS_PER_TERM = 60  # The larger a face, the more terms it takes to cost as much as new factors.


def new_face(bowl: Quadratic, active: Indices, ridge: Array) -> Face:
    """A face may be as large as the data, so let go of the last before asking for the next."""
    size, rows = len(active), len(bowl.A)
    face: Face
    if size > max(1.3 * rows, _SMALL_FACE) and np.count_nonzero(ridge) > rows:
        bowl.recent = None  # This kind needs no products, but it needs their memory.
        if (face := WideFace(bowl, active)).factorize(ridge):
            return face
    elif not bowl.ill_conditioned:
        kind = LargeFace if size > LARGE_FACE else GramFace
        if (face := kind(bowl, active)).factorize(ridge):
            return face
        # A face with a column for each row is singular, and says nothing about the others.
        bowl.ill_conditioned = size < min(_SMALL_FACE, rows - 1)
    (face := QRFace(bowl, active)).factorize(ridge)
    return face


class Faces:
    """The faces of one bowl in turn, with a ridge term of λ·l2."""

    def __init__(self, bowl: Quadratic, l2: Array) -> None:
        self.bowl, self.l2, self.has_ridge = bowl, l2, bool(l2[-1])
        self.last: Face | None = None
        self.lam = 0.0  # That of the last face's factors.
        self.softness = 0.0  # The ratio of a series' terms lately, for each unit of shift in λ.

    def at(self, lam: float, active: Indices, drift: float = 1.0) -> Face:
        """The face of these columns, at λ or at one within a ratio of `drift`."""
        near = not self.has_ridge or self.lam / drift <= lam <= self.lam * drift
        if self.last and self.last.holds(active):
            if near:
                return self.last
            self.lam = lam / drift**0.99  # λ falls, so aim ahead of it.
            if self.last.factorize(self.lam * self.l2[active]):
                return self.last
        elif near and (face := self._amended(active)):
            self.last = face
            return face
        self.last = None
        self.last, self.lam = new_face(self.bowl, active, lam * self.l2[active]), lam
        return self.last

    def minimize(self, lam: float, active: Indices, slopes: Array) -> tuple[Array, Array]:
        """As `Face.minimize`, and as accurate as new factors would make it."""
        shift = (self.lam - lam) * self.has_ridge
        if isinstance(self.last, LargeFace | BorderedFace) and self._within_reach(shift, active):
            self.last = self.last if self.last.holds(active) else self._amended(active)
            if self.last:
                thetas = self._shifted(self.last, shift, self.bowl.pull_at_zero[active] - slopes)
                pulls = self.bowl.pulls(active, thetas)
                left = pulls[..., active] - lam * self.l2[active] * thetas - slopes
                if (np.abs(left) <= self.bowl.rounding(active, thetas, slopes)).all():
                    return thetas, pulls
            self.last = None  # Old factors that are ill-conditioned can leave more than rounding.
        return self.at(lam, active).minimize(slopes)

    def _within_reach(self, shift: float, active: Indices) -> bool:
        """Whether the series for this change of λ is likely to be quicker than new factors."""
        fast_enough = _SERIES_END ** (_COLUMNS_PER_TERM / max(len(active), 1))
        return abs(shift) <= self.lam / 2 and abs(shift) * self.softness <= fast_enough

    def _shifted(self, face: Face, shift: float, pulls: Array) -> Array:
        """`face.solve` at a λ that is lower by `shift`, as a geometric series."""
        thetas = term = face.solve(pulls)
        first = size = float(np.vdot(term, term))
        for _ in range(len(face.active) // _COLUMNS_PER_TERM + 2 if shift else 0):
            term = face.solve(shift * self.l2[face.active] * term)
            thetas, size, before = thetas + term, float(np.vdot(term, term)), size
            if size <= _SERIES_END**2 * first:
                break
            self.softness = (size / before) ** 0.5 / abs(shift)
        return thetas

    def _amended(self, active: Indices) -> Face | None:
        if isinstance(self.last, QRFace):
            return self.last if self.last.update(active, self.lam * self.l2[active]) else None
        if isinstance(self.last, LargeFace | BorderedFace):
            return bordered(self.last, active, self.lam * self.l2[active])
        return None
