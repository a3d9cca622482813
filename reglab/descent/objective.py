"""The objective at many λ at once. Each θ is a row, with the intercept first."""

from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, as_lams, as_matrix, check_choice
from reglab.model.losses import loss_named
from reglab.model.penalties import lams_in_effect, mix_of, soft_threshold
from reglab.solvers import NoFiniteSolution, path
from reglab.solvers.linalg import triangle

_SCORES_AT_ONCE = 2**15  # Few enough to stay in the cache.


class Terms:
    """The part of the objective that needs no y: J = loss + Σ(l1·|θ| + l2·θ²/2)."""

    def __init__(
        self,
        X: ArrayLike,
        penalty: str,
        lams: ArrayLike,
        mix: float,
        loss: str,
        intercept: str,
    ) -> None:
        features = as_matrix(X)
        check_choice(intercept, ("free", "penalized", "none"), "intercept")
        self.X: Array = np.insert(features, 0, intercept != "none", axis=1)
        self.penalty, self.rho = penalty, mix_of(penalty, mix)
        self.loss_name, self.loss = loss, loss_named(loss)
        self.lams = lams_in_effect(penalty, as_lams(lams))
        self.first_penalized = 1 if intercept == "free" else 0
        strength = np.outer(self.lams / len(self.X), np.ones(self.X.shape[1]))
        strength[:, : self.first_penalized] = 0.0
        self.l1, self.l2 = strength * self.rho / 2, strength * (1 - self.rho)

    @cached_property
    def hessian(self) -> Array:
        """The loss's Hessian where it curves most."""
        return self.X.T @ self.X * (self.loss.max_curvature / len(self.X))

    def penalty_gradient(self, thetas: Array) -> Array:
        """A subgradient: the L1 part counts as zero at zero."""
        gradient: Array = self.l1 * np.sign(thetas) + self.l2 * thetas
        return gradient

    def prox(self, thetas: Array, rates: Array) -> Array:
        return soft_threshold(thetas, rates * self.l1) / (1 + rates * self.l2)


class Objective:
    """Methods take θ of shape (…, λ, n+1)."""

    def __init__(self, terms: Terms, y: ArrayLike) -> None:
        self.terms = terms
        self.y, _ = terms.loss.encode(y, len(terms.X))
        # The squared loss sees the data only through this triangle, however many rows there are.
        self._triangle: Array | None = None
        if terms.loss_name == "squared":
            self._triangle = triangle(terms.X, self.y[:, None]) / len(self.y) ** 0.5

    def loss_gradient(self, thetas: Array) -> Array:
        X, loss = self.terms.X, self.terms.loss
        if self._triangle is not None:
            R, target = self._triangle[:, :-1], self._triangle[:, -1]
            return (thetas @ R.T - target) @ R
        parts = [(loss.mean(part @ X.T) - self.y) @ X for part in self._in_parts(thetas)]
        gradient: Array = np.concatenate(parts).reshape(thetas.shape)
        return gradient / len(X)

    def cost(self, thetas: Array) -> Array:
        terms = self.terms
        if self._triangle is not None:
            residuals = thetas @ self._triangle[:, :-1].T - self._triangle[:, -1]
            loss = np.einsum("...j,...j", residuals, residuals) / 2
        else:
            parts = [terms.loss.value(part @ terms.X.T, self.y) for part in self._in_parts(thetas)]
            loss = np.concatenate(parts).reshape(thetas.shape[:-1])
        sizes = np.abs(thetas)
        cost: Array = loss + np.einsum("...j,...j", sizes, terms.l1 + terms.l2 / 2 * sizes)
        return cost

    @cached_property
    def optimum(self) -> Array:
        """The exact solution at each λ, or a row of NaN where there is no finite one."""
        lams = self.terms.lams
        thetas = np.full(self.terms.l1.shape, np.nan)
        for chosen in (lams > 0, lams == 0):
            if chosen.any():
                with suppress(NoFiniteSolution):
                    thetas[chosen] = self._solve(lams[chosen])
        return thetas

    def _solve(self, lams: Array) -> Array:
        terms = self.terms
        X, y = terms.X[:, 1:], self.y
        if terms.first_penalized == 0:
            # With each row's mirror image added, the solver's own free intercept is zero, and
            # the column of ones acts as a penalized one.
            mirrored = -y if terms.loss_name == "squared" else 1 - y
            X, y, lams = np.vstack([terms.X, -terms.X]), np.concatenate([y, mirrored]), 2 * lams
        fits = path(X, y, "elastic_net", lams, terms.rho, standardize=False, loss=terms.loss_name)
        return np.column_stack([fits.intercepts, fits.coefs])[:, -terms.X.shape[1] :]

    def _in_parts(self, thetas: Array) -> list[Array]:
        rows = thetas.reshape(-1, thetas.shape[-1])
        size = max(8, _SCORES_AT_ONCE // len(self.y))
        return [rows[start : start + size] for start in range(0, len(rows), size)]
