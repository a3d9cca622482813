"""The θ plane: loss contours, a penalty's region, and the solution where the two touch.

Its parts are contours, region, touching, solution and lowest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reglab.geometry.level_sets import ConvexContours
from reglab.geometry.regions import band_outline, directions, region_outline
from reglab.language import tr
from reglab.lessons.kit.plane.problems import Plane
from reglab.model.arrays import Array, Mask
from reglab.model.penalties import Penalty, as_penalty
from reglab.scenes.marks import (
    axis,
    contour_map,
    contour_values,
    dots,
    line,
    shape,
    swept_xy,
    theta,
)
from reglab.scenes.parts import part
from reglab.scenes.scene import Handles, Label, Mark, Panel
from reglab.scenes.swept import Swept, Text, phrase

_TOWARDS_TARGET = 0.3  # how far a frame's middle lies from the origin
_CORNERS = {"se": (1, -1), "sw": (-1, -1), "nw": (-1, 1), "ne": (1, 1)}
_LEVELS = 14
# In half-widths of the frame: fine within it, and coarser out to the edges of a wide or tall panel.
_GRID = 0.8 * np.sinh(np.linspace(-2.6, 2.6, 55)), 0.8 * np.sinh(np.linspace(-1.9, 1.9, 41))


@dataclass(frozen=True)
class Frame:
    """The square that is always in view. A wide panel shows more to its sides."""

    middle: Array
    half: float

    @classmethod
    def around(cls, target: Array) -> Frame:
        """Holds the origin, the target, and most of the region that reaches the target."""
        return cls(_TOWARDS_TARGET * target, 1.12 * max(float(np.hypot(*target)), 1e-3))

    @property
    def target(self) -> Array:
        return self.middle / _TOWARDS_TARGET

    @property
    def far(self) -> float:
        return 8 * self.half

    def holds(self, points: Array, margin: float = 0.03) -> Mask:
        """Whether each point is in view, by `margin` half-widths or more."""
        return np.asarray(np.abs(points - self.middle).max(axis=-1) <= (1 - margin) * self.half)

    def holding(self, points: Array) -> Frame:
        """This frame, made larger in a few big steps if it must be, so that it seldom moves."""
        return (
            self
            if self.holds(points).all()
            else replace(self, half=1.5 * self.half).holding(points)
        )

    def ends(self, which: int) -> tuple[float, float]:
        return self.middle[which] - self.half, self.middle[which] + self.half


@dataclass(frozen=True)
class Solved:
    """One penalty's exact solutions on a plane, for each λ."""

    plane: Plane
    name: str
    mix: float
    lams: Array

    @cached_property
    def thetas(self) -> Array:
        return self.plane.optima(self.lams, self.name, self.mix)

    @property
    def points(self) -> Array:
        return self.thetas[:, self.plane.columns]

    @property
    def penalty(self) -> Penalty:
        return as_penalty(self.name, self.mix)

    @property
    def budgets(self) -> Array:
        return self.penalty.value(self.points, [not self.plane.banded, 1])

    def region(self, far: float) -> Array:
        if self.plane.banded:
            return band_outline(self.points[:, 1], far)
        return region_outline(self.budgets, self.penalty)

    def readout(self) -> Text:
        first, second = (theta(j) for j in self.plane.columns)
        x, y = swept_xy(self.points)
        return [f"{first} = ", x, f", {second} = ", y]


@dataclass(frozen=True)
class PlanePicture:
    plane: Plane
    fixed_frame: Frame | None = None

    @cached_property
    def lowest(self) -> Array:
        """The unpenalized solution, or NaN where there is none."""
        return self.plane.optima([0.0], "none", 0.0)[0, self.plane.columns]

    @cached_property
    def frame(self) -> Frame:
        if self.fixed_frame or self.plane.loss == "squared":
            return self.fixed_frame or Frame.around(self.lowest)
        return Frame.around(self._lightly_penalized(self.plane.lam_ends[0]))

    def contours_through(self, points: Array) -> Array:
        if self.plane.loss == "squared":
            return self.plane.squared_loss.contours_through(points)
        return self._logistic_contours.through(points)

    @cached_property
    def _logistic_contours(self) -> ConvexContours:
        finite = np.isfinite(self.lowest).all()
        inside = self.lowest if finite else self._lightly_penalized(self.plane.lam_ends[0] / 4)
        return ConvexContours(self.plane.loss_at, inside, self.frame.far)

    def _lightly_penalized(self, lam: float) -> Array:
        return self.plane.optima([lam], "lasso", 1.0)[0, self.plane.columns]

    def backdrop(self) -> list[Mark]:
        """Shaded contours at round values of the loss."""
        frame, loss = self.frame, self.plane.loss_at
        lowest = self.lowest if np.isfinite(self.lowest).all() else frame.middle
        least = float(loss(lowest)) if lowest is self.lowest else 0.0
        # Measured round the lowest point, so that the levels hold still while that is dragged.
        step = _round_number((loss(lowest + frame.half * directions(8)[1:]).mean() - least) / 4)
        # A contour that barely clears the minimum is too small for the grid.
        first = step * np.ceil(least / step + 0.25)
        across, up = (frame.middle[j] + frame.half * _GRID[j] for j in (0, 1))
        heights = loss(np.stack(np.meshgrid(across, up), axis=-1))
        near = contour_map(across, up, heights, first, step, _LEVELS)
        # Further out they would crowd, so only every fifth is drawn, unshaded.
        beyond = 5 * step * np.ceil((first + _LEVELS * step) / (5 * step))
        far = contour_map(across, up, heights, beyond, 5 * step, _LEVELS)
        far["contours"]["coloring"] = "none"
        levels = np.concatenate(
            [first + step * np.arange(_LEVELS), beyond + 5 * step * np.arange(_LEVELS)]
        )
        slant = lowest + frame.half * np.linspace(-2, 2, 161)[:, None] * [-0.45, 1]
        values = contour_values(slant, loss(slant), levels, 0.17 * frame.half)
        return part("contours", near, far, values)

    def constraint(self, solved: Solved, named: bool = True) -> list[Mark]:
        """The region at each λ's budget, and the lowest contour that reaches it."""
        if solved.name == "none":
            return []
        region, contour = solved.region(self.frame.far), self.contours_through(solved.points)
        inside, touching = tr("constraint region"), tr("touching contour")
        return [
            *part("region", shape(*swept_xy(region), solved.name, 0.16, 2.5, inside * named)),
            *part(
                "touching",
                line(*swept_xy(contour), "muted", 2.2, name=touching * named, hover=touching),
            ),
        ]

    def solution(self, solved: Solved) -> list[Mark]:
        """A dot, which gains a ring where a coefficient is exactly zero."""
        if solved.name == "none":
            return []
        at_zero = (solved.points == 0).any(axis=1, keepdims=True)
        zeros = swept_xy(np.where(at_zero, solved.points, np.nan))
        ring = dots(*zeros, solved.name, 23, hollow=True, hover=None)
        ring["marker"]["color"] = "paper/0"
        dot = dots(*swept_xy(solved.points), solved.name, 13, hover=tr("solution"))
        return part("solution", ring, dot)

    def solution_label(self, solved: Solved, text: str = "") -> list[Label]:
        """On the side where the cross of the lowest point lies for the fewest λ."""
        if solved.name == "none":
            return []
        towards = np.sign(self.lowest - solved.points)
        side = min(_CORNERS, key=lambda it: (towards * _CORNERS[it] >= 0).all(axis=1).sum())
        name = text or tr("solution")
        return part("solution", Label(name, *swept_xy(solved.points), solved.name, side))

    def panel(
        self,
        title: str | Text,
        description: str,
        marks: Sequence[Mark],
        labels: Sequence[Label] = (),
        handles: Handles | None = None,
        id: str = "plane",
    ) -> Panel:
        name = tr("least squares") if self.plane.loss == "squared" else tr("lowest loss")
        x, y = self.lowest[:1], self.lowest[1:]
        across, up = self.plane.axis_titles
        return Panel(
            title,
            description,
            axis(across, *self.frame.ends(0), showgrid=False),
            axis(up, *self.frame.ends(1), showgrid=False),
            [*marks, *part("lowest", dots(x, y, "none", 11, "x", hover=name))],
            [*labels, *part("lowest", Label(name, x, y, "none", "ne"))],
            handles=handles,
            tall=True,
            equal="extend",
            id=id,
        )


def budget_readout(solved: Solved, template: str = "") -> Text:
    return phrase(template or tr("budget t = {budget}"), budget=Swept(solved.budgets))


def _round_number(size: float) -> float:
    """The nearest of …, 0.1, 0.2, 0.5, 1, 2, 5, …"""
    numbers = 10 ** np.floor(np.log10(size)) * np.array([1, 2, 5, 10])
    return float(numbers[np.abs(np.log(numbers / size)).argmin()])
