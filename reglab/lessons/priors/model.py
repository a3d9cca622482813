"""The data on screen, and what each prior makes of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reglab.lessons.kit.plane.picture import Solved
from reglab.lessons.kit.plane.problems import Plane, generated_plane
from reglab.lessons.kit.settings import Values
from reglab.lessons.priors.posterior import Posterior, prior_quantiles
from reglab.model.arrays import Array
from reglab.scenes.swept import lam_grid

NOISE = 0.5  # σ, which the model is told
TRUTH = 1.0, 0.3
PENALTY_OF = {"gaussian": "ridge", "laplace": "lasso"}
# Uniform numbers behind the draws, from a seed whose first ten are evenly spread.
_LEVELS = np.random.default_rng(319).uniform(size=(50, 2))


def noisy_parabola(
    truth: tuple[float, float], noise: float, points: int, seed: int
) -> tuple[np.ndarray, ...]:
    """More points add to the same sample. Steps of the golden ratio spread any number evenly."""
    rng = np.random.default_rng(seed)
    x = 2 * ((rng.uniform() + 0.618034 * np.arange(points)) % 1) - 1
    X = np.column_stack([x, x**2])
    return X, X @ truth + noise * rng.standard_normal(points)


def plane_for(values: Values) -> Plane:
    arguments = TRUTH, NOISE, values.points, values.seed
    return generated_plane(noisy_parabola, *arguments, names=("x", "x²"))


@dataclass(frozen=True)
class Belief(Solved):
    """A penalty's solutions, which are the modes of its posterior."""

    @cached_property
    def posterior(self) -> Posterior:
        return Posterior(self.plane.X, self.plane.y, NOISE**2, self.penalty, self.lams, self.points)

    @property
    def prior_width(self) -> Array:
        """The Gaussian prior's standard deviation, or the Laplace prior's scale."""
        return 2 * NOISE**2 / self.lams if self.penalty.kink else NOISE / np.sqrt(self.lams)

    def prior_draws(self, count: int) -> Array:
        return self.prior_width[:, None, None] * prior_quantiles(self.penalty, _LEVELS[:count])

    def posterior_draws(self, count: int) -> Array:
        return self.posterior.draws(_LEVELS[:count])


def beliefs_for(values: Values) -> list[Belief]:
    plane, lams = plane_for(values), lam_grid(0.1, 100, values.pins, about=60)
    chosen = (name for prior, name in PENALTY_OF.items() if values.prior in (prior, "both"))
    return [Belief(plane, name, 0.0, lams) for name in chosen]
