"""A large face from the factors of an earlier one, when only a few columns have come or gone.

With the earlier Hessian LLᵀ, everything happens between the two triangular solves. A column that
has gone is held at zero by a projection there, and the new ones get a small system of their own.
"""

import numpy as np

from reglab.model.arrays import Array, Indices
from reglab.solvers.faces import Face, LargeFace
from reglab.solvers.linalg import cholesky, cholesky_solve, triangular_solve

_WIDEST = 0.1  # The border's columns, as a share of the base's.


def bordered(last: "LargeFace | BorderedFace", active: Indices, ridge: Array) -> Face | None:
    """The face of `active`, unless it needs new factors. `ridge` is unchanged where it overlaps."""
    face = BorderedFace(last.border if isinstance(last, BorderedFace) else Border(last), active)
    narrow = len(face.gone) + len(face.new) <= _WIDEST * len(face.border.base.active)
    return face if narrow and face.factorize_border(ridge) else None


class Border:
    """L⁻¹ applied to what each column adds to the base's equations, found once per column."""

    def __init__(self, base: LargeFace) -> None:
        self.base = base
        self.places = np.full(base.bowl.A.shape[1], -1)  # Of each column in the base.
        self.places[base.active] = np.arange(len(base.active))
        self.slots = np.full(len(self.places), -1)  # Of each column in `known`.
        self.known = np.empty((0, len(base.active)))

    def rows(self, columns: Indices) -> Array:
        fresh = columns[self.slots[columns] < 0]
        if len(fresh):
            base, places, size = self.base, self.places[fresh], len(self.base.active)
            rows, new = np.zeros((len(fresh), size)), places < 0
            rows[~new, places[~new]] = 1.0
            gram, in_gram = base.bowl.products(np.concatenate([base.active, fresh[new]]))
            rows[new] = gram[in_gram[size:]].take(in_gram[:size], axis=1)
            self.slots[fresh] = len(self.known) + np.arange(len(fresh))
            self.known = np.concatenate([self.known, triangular_solve(base.factor, rows)])
        return self.known.take(self.slots[columns], axis=0)


class BorderedFace(Face):
    def __init__(self, border: Border, active: Indices) -> None:
        self.bowl, self.active, self.border = border.base.bowl, active, border
        places = border.places[active]
        self.staying, self.new = (places >= 0).nonzero()[0], (places < 0).nonzero()[0]
        self.places = places[self.staying]
        self.gone = np.delete(border.base.active, self.places)

    def factorize_border(self, ridge: Array) -> bool:
        """False if some column is too near the span of the others."""
        rows = self.border.rows(np.concatenate([self.gone, self.active[self.new]]))
        self.pins, self.links = rows[: len(self.gone)], rows[len(self.gone) :]
        if len(self.gone):
            if (factor := cholesky(self.pins @ self.pins.T)) is None:
                return False
            self.pins = triangular_solve(factor, self.pins.T).T  # Now orthonormal.
            self.links -= (self.links @ self.pins.T) @ self.pins
        if len(self.new) == 0:
            return True
        gram, places = self.bowl.products(self.active)
        own = gram[places[self.new, None], places[self.new]] + np.diag(ridge[self.new])
        if (factor := cholesky(own - self.links @ self.links.T)) is None:
            return False
        self.factor = factor
        return bool((np.square(factor.diagonal()) * self.bowl.condition >= own.diagonal()).all())

    def factorize(self, ridge: Array) -> bool:
        return False  # Another ridge term changes the base too.

    def solve(self, pulls: Array) -> Array:
        base, thetas = self.border.base, np.empty_like(pulls)
        halfway = np.zeros((*pulls.shape[:-1], len(base.active)))
        halfway[..., self.places] = pulls[..., self.staying]
        halfway = triangular_solve(base.factor, halfway)
        halfway -= (halfway @ self.pins.T) @ self.pins
        if len(self.new):
            on_new = cholesky_solve(self.factor, pulls[..., self.new] - halfway @ self.links.T)
            thetas[..., self.new] = on_new
            halfway -= on_new @ self.links
        thetas[..., self.staying] = triangular_solve(base.factor, halfway, True)[..., self.places]
        return thetas
