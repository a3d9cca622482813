"""Keep the latest face, and reuse as much of it as the next one allows."""

from reglab.model.arrays import Array, Indices
from reglab.solvers.border import BorderedFace, bordered
from reglab.solvers.quadratic import Face, Quadratic


class Faces:
    """The faces of one bowl, with a ridge term of λ·l2."""

    def __init__(self, bowl: Quadratic, l2: Array) -> None:
        self.bowl, self.l2, self.has_ridge = bowl, l2, bool(l2[-1])
        self.last: Face | None = None
        self.lam = 0.0  # That of the last face's factors.

    def at(self, lam: float, active: Indices, drift: float = 1.0) -> Face:
        """The face of these columns, at λ or at one within a ratio of `drift`."""
        near = not self.has_ridge or self.lam / drift <= lam <= self.lam * drift
        if self.last and self.last.holds(active):
            if near:
                return self.last
            self.lam = lam / drift**0.99  # λ falls, so aim ahead of it.
            if self.last.factorize(self.lam * self.l2[active]):
                return self.last
        elif near and (face := bordered(self.last, active, self.lam * self.l2[active])):
            self.last = face
            return face
        self.last = None  # The next one needs its memory.
        self.last, self.lam = self.bowl.face(active, lam * self.l2[active]), lam
        return self.last

    def minimize(self, lam: float, active: Indices, slopes: Array) -> tuple[Array, Array]:
        """As `Face.minimize`, and as accurate as new factors would make it."""
        minimum = self.at(lam, active).minimize(slopes)
        if isinstance(self.last, BorderedFace) and self.last.missed(slopes, *minimum):
            self.last = None
            minimum = self.at(lam, active).minimize(slopes)
        return minimum
