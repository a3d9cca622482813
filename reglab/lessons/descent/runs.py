"""What the views share: the problem, the runs at every λ, and how a run is drawn and explained."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from reglab.data.generators import random_pair
from reglab.descent import Descents, descend_many
from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.plane import problems as planes
from reglab.lessons.kit.plane.fits import Fit, fit_panels
from reglab.lessons.kit.plane.picture import Frame, PlanePicture, Solved
from reglab.lessons.kit.plane.problems import Plane
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, dots, line, swept_xy
from reglab.scenes.parts import part
from reglab.scenes.scene import Axis, Handles, Label, Mark, Panel
from reglab.scenes.swept import Part, Sweep, Swept, Text, counting_sweep, lam_sweep

STEPS = 100
AT_THIS_STEP = N_("At this step")
STEP_NUMBERS = np.arange(STEPS + 1.0)
BOTH = ("lam", "step")
MODELS = {
    "diabetes": N_("Diabetes"),
    "curve": "θ₁x + θ₂x²",
    "line": "θ₀ + θ₁x",
    "blobs": N_("Logistic"),
    "separable": N_("Separable"),
    "random": N_("Random data"),
}
METHOD_NAMES = {
    "gradient": N_("Gradient"),
    "proximal": N_("Proximal"),
    "accelerated": N_("Accelerated"),
    "projected": N_("Projected"),
    "coordinate": N_("Coordinate"),
    "stochastic": N_("Stochastic"),
}
_OPENING_LAM = {"curve": 2.0, "line": 10.0, "random": 10.0}
_HIDDEN_INTERCEPT = N_("The steps also move the intercept θ₀. The contours are for its best value.")


def method_name(method: str) -> str:
    return METHOD_NAMES.get(method, method.capitalize())


def picture_for(values: Values) -> PlanePicture:
    if values.data in ("blobs", "separable"):
        return _classes_picture(values.data)
    if values.data == "curve":
        return PlanePicture(planes.curve_plane())
    if values.data == "line":
        return PlanePicture(planes.line_plane(values.penalize_intercept))
    if values.data == "random":
        return PlanePicture(planes.generated_plane(random_pair, values.seed))
    return PlanePicture(planes.feature_plane(values, values.scaled))


@cache
def _classes_picture(shape: str) -> PlanePicture:
    """Kept, because logistic contours take longer than the runs. It holds no translated text."""
    return PlanePicture(planes.classes_plane(shape))


def _opening_lam(values: Values, plane: Plane) -> float:
    share = 0.57 if plane.loss == "squared" else 0.05
    wanted = _OPENING_LAM.get(values.data, share * len(plane.y))
    return lam_sweep(plane.lams(()), wanted).start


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
    return axis(tr("step"), -1, STEPS + 1)


@dataclass(frozen=True)
class Course:
    """A problem, its exact solutions, and the point from which descent starts."""

    values: Values
    picture: PlanePicture
    solved: Solved
    start: Array

    @classmethod
    def of(cls, values: Values, penalty: str, about: int = 80) -> Course:
        """A Scene grows with `about`, the number of λ, since each has a whole run."""
        picture = picture_for(values)
        plane = picture.plane
        pins = (*values.pins, _opening_lam(values, plane))
        lams = np.zeros(1) if penalty == "none" else plane.lams(pins, about)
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
        hover = name or tr("descent")
        head = dots(*swept_xy(walked, BOTH), color, 9, hover=hover)
        return part("path", line(x, y, color, 2, dash, name, hover), head)

    def fit_panels(self, thetas: Array, over: tuple[str, ...] = BOTH) -> list[Panel]:
        """The model at the current step, over the exact solution."""
        exact = [] if self.solved.name == "none" else [Fit.of(self.solved, "dash")]
        return fit_panels(
            self.picture, [*exact, Fit(thetas, over, "ink", tr("at this step"), "fit")]
        )

    def handles(self) -> Handles:
        return Handles("start", tr("Start point"), [self.start.tolist()])

    def start_label(self) -> Label:
        return part("path", Label(tr("start"), self.start[:1], self.start[1:], side="w"))[0]

    def sweeps(self, step: int = STEPS) -> list[Sweep]:
        steps = counting_sweep("step", STEPS, step, rate=15)
        if self.solved.name == "none":
            return [steps]
        lams = lam_sweep(self.solved.lams, _opening_lam(self.values, self.plane))
        return [steps, replace(lams, rate=len(lams.values) / 6)]

    def note(self, outcome: str | Swept) -> Text:
        about = tr(_HIDDEN_INTERCEPT) if self.plane.hides_intercept else self.plane.about
        return [Part("verdict", [outcome]), Part("data", [f" {about}"] if about else [])]

    def tables(
        self, columns: Mapping[str, Swept], name: str = N_("Exact solution")
    ) -> dict[str, dict[str, Any]]:
        """These columns of θ, and the exact solution if there is one."""
        exact = self.solved.thetas
        solution = {name: Swept(exact)} if np.isfinite(exact).all() else {}
        return coefficient_table(self.plane.names, {**columns, **solution})
