"""The logistic ridge's Newton steps at several λ, by conjugate gradients in single precision.

A step only steers, so a few digits are enough, and single precision is twice as fast.
"""

import numpy as np
from numpy.typing import NDArray

from reglab.model.arrays import Array, Mask
from reglab.solvers.linalg import LARGE, eigen, row_blocks, weighted_gram

Singles = NDArray[np.float32]
_SHARES_LEFT = 1e-6, 0.3  # The least and the most of the pulls that a step aims to leave.
_USUAL_PRODUCTS = 20  # For a round of Newton steps along good axes.


class ConjugateSteps:
    """`columns` and `l2` are as `Newton` takes them."""

    def __init__(self, columns: Array, l2: Array) -> None:
        self.original, self.columns, self.l2 = (columns, l2), columns.astype(np.float32), l2
        self.squares = np.vecdot(columns, columns)
        self.axes: Array | None = None
        self.products = 2 * _USUAL_PRODUCTS  # Since the axes were last reviewed.
        self.patience = 40 + len(columns) // 10

    def review_axes(self, weights: Array) -> None:
        """Turn to axes that make this Hessian diagonal at every λ, if that would save time."""
        (columns, l2), (terms, rows) = self.original, self.columns.shape
        wasted, self.products = self.products - _USUAL_PRODUCTS, 0
        cost = terms * (terms / rows / 10 + 1 / 16)  # About half that of turning, in products.
        if terms > LARGE or wasted < cost:
            return
        gram, free = weighted_gram(columns, weights / weights.mean()), np.count_nonzero(l2 == 0)
        scales = 1 / np.sqrt(l2[free:])
        curvatures, turn = eigen(gram[free:, free:] * scales * scales[:, None])
        self.axes, self.l2 = np.eye(terms), np.sign(l2)
        self.axes[free:, free:] = turn * scales[:, None]
        self.squares = np.concatenate([gram.diagonal()[:free], np.abs(curvatures)])
        for block in row_blocks(rows):
            self.columns[:, block] = self.axes.T @ columns[:, block]

    def steps(
        self, lams: Array, weights: Singles, pulls: Array, shares: Array
    ) -> tuple[Array, Mask]:
        """A step for each λ that leaves these shares of its pulls, and which took too long."""
        if self.axes is not None:
            pulls = pulls @ self.axes
        sizes, totals = np.abs(pulls).max(axis=1), weights.sum(axis=1)
        ridge = (lams[:, None] * self.l2).astype(np.float32)
        diagonal = np.outer(totals / weights.shape[1], self.squares.astype(np.float32)) + ridge
        left = (pulls / sizes[:, None]).astype(np.float32)
        direction = left / diagonal
        energy = np.vecdot(left, direction)
        # A long step changes the Hessian, so that more digits of it would be wasted.
        useful = sizes * np.sqrt(energy / totals)
        goal = energy * np.maximum(shares, useful).clip(*_SHARES_LEFT) ** 2
        steps, going = np.zeros_like(left), np.arange(len(lams))
        for _ in range(self.patience):
            self.products += 1
            margins = direction @ self.columns
            margins *= weights
            pushes = ridge * direction
            pushes += (self.columns @ margins.T).T
            length = (energy / np.vecdot(direction, pushes))[:, None]
            steps[going] += length * direction
            left -= length * pushes
            downhill = left / diagonal
            energy, before = np.vecdot(left, downhill), energy
            direction *= (energy / before)[:, None]
            direction += downhill
            if not (rest := energy > goal).all():
                state = going, left, direction, energy, goal, weights, ridge, diagonal
                going, left, direction, energy, goal, weights, ridge, diagonal = (
                    part[rest] for part in state
                )
                if len(going) == 0:
                    break
        whole, slow = steps * sizes[:, None], np.isin(np.arange(len(lams)), going)
        return whole if self.axes is None else whole @ self.axes.T, slow
