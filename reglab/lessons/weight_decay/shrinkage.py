"""Ridge, early stopping and principal-component regression as shares of least squares.

See Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, sections 3.4 and 3.5.
"""

from dataclasses import dataclass

import numpy as np

from reglab.model.arrays import Array


@dataclass(frozen=True)
class PrincipalDirections:
    """Of centred features with full rank, the largest spread first."""

    vectors: Array  # a row each
    spreads: Array  # s², the squared singular values
    least_squares: Array  # its coordinate along each direction
    rows: int

    @classmethod
    def of(cls, X: Array, y: Array) -> PrincipalDirections:
        left, singular, vectors = np.linalg.svd(X, full_matrices=False)
        return cls(vectors, singular**2, left.T @ y / singular, len(y))

    def ridge_shares(self, lams: Array) -> Array:
        return self.spreads / (self.spreads + lams[:, None])

    def descent_shares(self, rate: float, steps: Array) -> Array:
        """After that many gradient steps from zero, with no penalty."""
        return 1 - (1 - rate * self.spreads / self.rows) ** steps[:, None]

    def component_shares(self, kept: int) -> Array:
        return (np.arange(len(self.spreads)) < kept).astype(float)

    def coefs(self, shares: Array) -> Array:
        return np.asarray((shares * self.least_squares) @ self.vectors)
