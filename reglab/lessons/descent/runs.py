"""What the views share: the problem, the runs at every λ, and how a run is drawn and explained."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reglab.descent import Descents, descend_many
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.plane import problems as planes
from reglab.lessons.kit.plane.picture import Frame, PlanePicture, Solved
from reglab.lessons.kit.plane.problems import Plane
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, dots, line, swept_xy
from reglab.scenes.scene import Axis, Handles, Label, Mark
from reglab.scenes.swept import Sweep, Swept, Text, counting_sweep, lam_sweep

STEPS = 100
STEP_NUMBERS = np.arange(STEPS + 1.0)
BOTH = ("lam", "step")
MODELS = {
    "diabetes": "Diabetes",
    "curve": "θ₁x + θ₂x²",
    "line": "θ₀ + θ₁x",
    "blobs": "Logistic",
    "separable": "Separable",
}
_OPENING_LAM = {"curve": 2.0, "line": 10.0}
_HIDDEN_INTERCEPT = "The steps also move the intercept θ₀. The contours are for its best value."


def plane_for(values: Values) -> Plane:
    if values.data == "curve":
        return planes.curve_plane()
    if values.data == "line":
        return planes.line_plane(values.penalize_intercept)
    if values.data in ("blobs", "separable"):
        return planes.classes_plane(values.data)
    return planes.feature_plane(values, values.scaled)


def shortened(vectors: Array, length: float) -> Array:
    """Each vector, cut to at most this length without a change of direction."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors * (length / np.maximum(lengths, length)))


def drawn_walk(points: Array, frame: Frame) -> Array:
    """Steps far out of sight are left out, but those that go there or come back are shortened."""
    gone = np.abs(points - frame.middle).max(axis=-1, keepdims=True) > 4 * frame.far
    drawn = np.where(gone, np.nan, points)
    earlier, later = np.s_[..., :-1, :], np.s_[..., 1:, :]
    for near, far in ((later, earlier), (earlier, later)):
        ends = points[near] + shortened(points[far] - points[near], 12 * frame.far)
        drawn[far] = np.where(gone[far] & ~gone[near], ends, drawn[far])
    return drawn


def step_axis() -> Axis:
    return axis("step", -1, STEPS + 1)


@dataclass(frozen=True)
class Course:
    """The ground that descent runs over."""

    values: Values
    picture: PlanePicture
    solved: Solved
    start: Array

    @classmethod
    def of(cls, values: Values, penalty: str, about: int = 110) -> "Course":
        plane = plane_for(values)
        picture = PlanePicture(plane)
        lams = np.zeros(1) if penalty == "none" else plane.lams(values.pins, about)
        corner = picture.frame.middle + picture.frame.half * np.array([-0.8, 0.8])
        start = np.array(values.start or corner.round(3 - int(np.log10(picture.frame.half))))
        return cls(values, picture, Solved(plane, penalty, values.mix, lams), start)

    @property
    def plane(self) -> Plane:
        return self.picture.plane

    @cached_property
    def lowest_costs(self) -> Array:
        """J at the exact solution for each λ."""
        solved = self.solved
        strengths = solved.lams / (2 * len(self.plane.y))
        return self.plane.loss_at(solved.points) + strengths * solved.budgets

    def run(self, method: str) -> Descents:
        plane, values = self.plane, self.values
        start = np.zeros(plane.X.shape[1] + 1)
        start[plane.columns] = self.start
        settings = (method, values.rate, STEPS, start, values.mix)
        penalty, lams = self.solved.name, self.solved.lams
        return descend_many(
            plane.X, plane.y, penalty, lams, *settings, seed=values.seed, **plane.options
        )

    def points(self, runs: Descents) -> Array:
        return runs.thetas[..., self.plane.columns]

    def trail(self, runs: Descents, color: str, name: str = "", dash: str = "solid") -> list[Mark]:
        walked = drawn_walk(self.points(runs), self.picture.frame)
        x, y = swept_xy(walked, ("lam",), trail="step")
        return [line(x, y, color, 2, dash, name), dots(*swept_xy(walked, BOTH), color, 9)]

    def handles(self) -> Handles:
        return Handles("start", "Start point", [self.start.tolist()])

    def start_label(self) -> Label:
        return Label("start", self.start[:1], self.start[1:], side="w")

    def sweeps(self, step: int = STEPS) -> list[Sweep]:
        steps = counting_sweep("step", STEPS, step, rate=15)
        if self.solved.name == "none":
            return [steps]
        opening = _OPENING_LAM.get(self.values.data, len(self.plane.y) * 0.57)
        opening = opening if self.plane.loss == "squared" else 0.05 * len(self.plane.y)
        return [steps, lam_sweep(self.solved.lams, opening)]

    def note(self, outcome: str | Swept) -> Text:
        return [outcome, *[" ", _HIDDEN_INTERCEPT] * self.plane.hides_intercept]

    def tables(
        self, columns: Mapping[str, Swept], name: str = "Exact solution"
    ) -> dict[str, dict[str, Any]]:
        """These columns of θ, and the exact solution if there is one."""
        exact = self.solved.thetas
        solution = {name: Swept(exact)} if np.isfinite(exact).all() else {}
        return coefficient_table(self.plane.names, {**columns, **solution})
