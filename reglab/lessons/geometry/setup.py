"""The loss on screen, and each chosen penalty's solutions on it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reglab.data.generators import correlated_pair
from reglab.language import N_, tr
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.plane.fits import Fit, beside, fit_panels
from reglab.lessons.kit.plane.picture import Frame, PlanePicture, Solved
from reglab.lessons.kit.plane.problems import Plane, curve_plane, feature_plane, generated_plane
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.formulas import PENALTY
from reglab.scenes.marks import PENALTY_NAMES
from reglab.scenes.scene import Handles, Scene
from reglab.scenes.swept import Part, Sweep, Swept, Text, lam_sweep

CENTRE_REACH = 3.0
# The frame holds still while the least-squares point is dragged within it.
_OWN_FRAME = Frame(np.array([0.5, 0.1]), 1.3)
# Fewer λ where each costs a set of contours.
_LAM_COUNTS = {"objective": 80, "surface": 40}


def seeded_centre(values: Values) -> tuple[float, ...]:
    """A least-squares point in the usual frame, clear of the axes and of the diagonals."""
    if not values.seed:
        return 1.2, 0.25
    rng = np.random.default_rng(values.seed)
    centre = [rng.uniform(1.0, 1.3), rng.uniform(0.3, 0.7) * rng.choice([-1, 1])]
    return tuple(rng.permutation(centre).round(2).tolist())


def _plane_for(values: Values) -> Plane:
    if values.data == "bowl":
        return generated_plane(
            correlated_pair, values.centre, values.correlation, values.elongation
        )
    if values.data == "curve":
        return curve_plane(values.seed + 1)
    return feature_plane(values, loss="squared")


@dataclass(frozen=True)
class Setup:
    values: Values
    picture: PlanePicture
    solved: list[Solved]

    @classmethod
    def of(cls, values: Values, plane: Plane | None = None) -> Setup:
        own, plane = values.data == "bowl", plane or _plane_for(values)
        lams = plane.lams(values.pins, about=_LAM_COUNTS.get(values.view, 110))
        penalties = ("ridge", "lasso") if values.penalty == "both" else (values.penalty,)
        solved = [Solved(plane, penalty, values.mix, lams) for penalty in penalties]
        usual = _OWN_FRAME if own else Frame.around(plane.squared_loss.centre)
        frame = usual.holding(np.vstack([plane.squared_loss.centre, *(it.points for it in solved)]))
        return cls(values, PlanePicture(plane, frame), solved)

    @property
    def lams(self) -> Array:
        return self.solved[0].lams

    @property
    def strengths(self) -> Array:
        """λ/2m, the weight of the penalty in the cost."""
        return self.lams / (2 * len(self.picture.plane.y))

    @property
    def handles(self) -> Handles | None:
        if self.values.guess and self.values.view == "constraint":
            return Handles("guess", tr("Your point"), [list(self.values.guess)])
        if self.values.data != "bowl":
            return None
        return Handles("centre", tr("Least-squares point"), [list(self.values.centre)])

    @property
    def sweeps(self) -> list[Sweep]:
        opening = 400 if self.values.data == "bowl" else 0.45 * len(self.picture.plane.y)
        return [lam_sweep(self.lams, opening)]

    @property
    def constraint_formula(self) -> str:
        limits = [rf"${{\color{{{it.name}}}{PENALTY[it.name]}}}\le t$" for it in self.solved]
        if len(limits) == 1:
            return tr("Minimize the loss, keeping {limit}").format(limit=limits[0])
        sentence = tr("Minimize the loss, keeping {first} or {second}")
        return sentence.format(first=limits[0], second=limits[1])

    @property
    def note(self) -> Text:
        plane = self.picture.plane
        caption = plane.caption and tr("Squared loss, {data}.").format(data=plane.caption)
        return [Part("data", [" ".join(filter(None, [plane.about, caption]))])] if caption else []

    def with_fit(self, scene: Scene) -> Scene:
        if not self.values.fit:
            return scene
        dashes = ("dash", "solid")[-len(self.solved) :]
        fits = list(map(Fit.of, self.solved, dashes, strict=True))
        if self.values.guess:
            fits.append(
                Fit(np.append(0.0, self.values.guess), (), "ink", tr("Your point"), "guess")
            )
        return beside(scene, fit_panels(self.picture, fits))

    @property
    def tables(self) -> dict[str, dict[str, Any]]:
        plane = self.picture.plane
        columns = {PENALTY_NAMES[it.name]: Swept(it.thetas) for it in self.solved}
        lowest = np.append(0.0, self.picture.lowest)
        return coefficient_table(plane.names, {**columns, N_("Least squares"): lowest})

    @property
    def facts(self) -> dict[str, Array]:
        return {it.name: it.points for it in self.solved} | {"coef": self.solved[-1].points}
