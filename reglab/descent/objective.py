"""The objective at many λ at once. Each θ is a row, with the intercept first."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reglab.model.arrays import Array, Mask, as_lams, as_matrix, check_choice
from reglab.model.frames import column_names
from reglab.model.losses import Loss, loss_named
from reglab.model.penalties import NO_PENALTY, ElasticNet, Penalty, as_penalty, lams_in_effect
from reglab.solvers import NoFiniteSolution, SolverError, path
from reglab.solvers.linalg import triangle

_SCORES_AT_ONCE = 2**15  # Few enough to stay in the cache.
_TOLERANCE = 1e-9
_MAX_STEPS = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class Objective:
    """J = loss + Σ strength·penalty(θ). Methods take θ of shape (…, λ, n+1)."""

    X: Array  # After a column of ones, or of zeros if the model has no intercept.
    y: Array
    columns: tuple[Any, ...] | None
    loss_name: str
    penalty: Penalty
    lams: Array
    intercept: str

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike | None,
        penalty: str | Penalty,
        lams: ArrayLike,
        mix: float,
        loss: str,
        intercept: str,
    ) -> Objective:
        """Check a caller's arguments. Stability limits do not depend on y, and leave it out."""
        check_choice(intercept, ("free", "penalized", "none"), "intercept")
        design, encode = np.insert(as_matrix(X), 0, intercept != "none", 1), loss_named(loss).encode
        target = np.zeros(len(design)) if y is None else encode(y, len(design))[0]
        chosen = as_penalty(penalty, mix)
        grid = lams_in_effect(chosen, as_lams(lams))
        return cls(design, target, column_names(X), loss, chosen, grid, intercept)

    @cached_property
    def loss(self) -> Loss:
        return loss_named(self.loss_name)

    @property
    def penalized(self) -> slice:
        return slice(0 if self.intercept == "penalized" else 1, None)

    @cached_property
    def strengths(self) -> Array:
        """λ/2m on each penalized coefficient, of shape λ × (n+1)."""
        strengths = np.zeros((len(self.lams), self.X.shape[1]))
        strengths[:, self.penalized] = self.lams[:, None] / (2 * len(self.X))
        return strengths

    @cached_property
    def hessian(self) -> Array:
        """The loss's Hessian where it curves most."""
        return np.asarray(self.X.T @ self.X * (self.loss.max_curvature / len(self.X)))

    @cached_property
    def _triangle(self) -> Array:
        """The squared loss sees the data only through this, however many rows there are."""
        triangular: Array = triangle(self.X, self.y[:, None]) / len(self.y) ** 0.5
        return triangular

    def cost(self, thetas: Array) -> Array:
        if self.loss_name == "squared":
            residuals = thetas @ self._triangle[:, :-1].T - self._triangle[:, -1]
            loss = np.einsum("...j,...j", residuals, residuals) / 2
        else:
            parts = [self.loss.value(part @ self.X.T, self.y) for part in self._in_parts(thetas)]
            loss = np.concatenate(parts).reshape(thetas.shape[:-1])
        cost: Array = loss + np.einsum("...j,...j", self.strengths, self.penalty.terms(thetas))
        return cost

    def loss_gradient(self, thetas: Array) -> Array:
        if self.loss_name == "squared":
            R, target = self._triangle[:, :-1], self._triangle[:, -1]
            return np.asarray((thetas @ R.T - target) @ R)
        X, mean = self.X, self.loss.mean
        parts = [(mean(part @ X.T) - self.y) @ X for part in self._in_parts(thetas)]
        gradient: Array = np.concatenate(parts).reshape(thetas.shape)
        return gradient / len(X)

    def penalty_gradient(self, thetas: Array) -> Array:
        return self.strengths * self.penalty.gradient(thetas)

    def proximal_step(self, thetas: Array, rates: Array) -> Array:
        """A gradient step on the loss, then the penalty's proximal step."""
        moved = thetas - rates * self.loss_gradient(thetas)
        return self.penalty.prox(moved, rates * self.strengths)

    def optimality_gap(self, thetas: Array) -> Array:
        return self.penalty.optimality_gap(thetas, self.loss_gradient(thetas), self.strengths)

    def is_stationary(self, thetas: Array) -> Mask:
        """Each gap is measured in its own column's units, so that none hides behind a large one."""
        spread = self.y.std() + 1e-5 * np.abs(self.y).max()
        allowed = _TOLERANCE * spread * np.sqrt(self.hessian.diagonal())
        stationary: Mask = (np.abs(self.optimality_gap(thetas)) <= allowed).all(axis=-1)
        return stationary

    @cached_property
    def optimum(self) -> Array:
        """The exact solution at each λ, or a row of NaN where there is no finite one."""
        thetas = np.full(self.strengths.shape, np.nan)
        for chosen, penalty in ((self.lams > 0, self.penalty), (self.lams == 0, NO_PENALTY)):
            if chosen.any():
                with suppress(NoFiniteSolution):
                    thetas[chosen] = replace(self, penalty=penalty, lams=self.lams[chosen])._solve()
        return thetas

    def _solve(self) -> Array:
        if not isinstance(self.penalty, ElasticNet):
            return self._iterate()
        # A penalized intercept is a column of ones in a model that has no intercept of its own.
        X, free = self.X[:, self.penalized], self.intercept == "free"
        fits = path(
            X,
            self.y,
            self.penalty,
            self.lams,
            standardize=False,
            loss=self.loss_name,
            intercept=free,
        )
        return np.column_stack([fits.intercepts, fits.coefs])[:, -self.X.shape[1] :]

    def _iterate(self) -> Array:
        """Proximal steps, for a penalty that has no solver of its own."""
        thetas, rate = np.zeros(self.strengths.shape), 1 / np.linalg.eigvalsh(self.hessian)[-1]
        for _ in range(_MAX_STEPS):
            if self.is_stationary(thetas).all():
                return thetas
            thetas = self.proximal_step(thetas, rate)
        raise SolverError("proximal steps did not finish")

    def _in_parts(self, thetas: Array) -> list[Array]:
        rows = thetas.reshape(-1, thetas.shape[-1])
        size = max(8, _SCORES_AT_ONCE // len(self.y))
        return [rows[start : start + size] for start in range(0, len(rows), size)]
