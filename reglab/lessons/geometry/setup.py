"""The loss on screen, and each chosen penalty's solutions on it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reglab.data.generators import correlated_pair
from reglab.lessons.kit.coefficient_table import coefficient_table
from reglab.lessons.kit.plane.picture import Frame, PlanePicture, Solved
from reglab.lessons.kit.plane.problems import Plane, feature_plane, generated_plane
from reglab.lessons.kit.settings import Values
from reglab.model.arrays import Array
from reglab.scenes.formulas import PENALTY
from reglab.scenes.marks import PENALTY_NAMES
from reglab.scenes.scene import Handles
from reglab.scenes.swept import Sweep, Swept, lam_sweep

CENTRE_REACH = 3.0
# The frame holds still while the least-squares point is dragged within it.
_OWN_FRAME = Frame(np.array([0.5, 0.1]), 1.3)


@dataclass(frozen=True)
class Setup:
    values: Values
    picture: PlanePicture
    solved: list[Solved]

    @classmethod
    def of(cls, values: Values, plane: Plane | None = None) -> "Setup":
        own = values.data == "bowl"
        if plane is None:
            shape = values.centre, values.correlation, values.elongation
            plane = (
                generated_plane(correlated_pair, *shape)
                if own
                else feature_plane(values, loss="squared")
            )
        lams = plane.lams(values.pins, about=80 if values.view in ("objective", "surface") else 110)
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
        if self.values.data != "bowl":
            return None
        return Handles("centre", "Least-squares point", [list(self.values.centre)])

    @property
    def sweeps(self) -> list[Sweep]:
        opening = 400 if self.values.data == "bowl" else 0.45 * len(self.picture.plane.y)
        return [lam_sweep(self.lams, opening)]

    @property
    def constraint_formula(self) -> str:
        limits = r"\text{ or }".join(rf"{PENALTY[it.name]}\le t" for it in self.solved)
        return rf"\text{{minimize the loss, keeping }}{limits}"

    @property
    def tables(self) -> dict[str, dict[str, Any]]:
        plane = self.picture.plane
        columns = {PENALTY_NAMES[it.name]: Swept(it.thetas) for it in self.solved}
        lowest = np.append(0.0, self.picture.lowest)
        return coefficient_table(plane.names, {**columns, "Least squares": lowest})

    @property
    def facts(self) -> dict[str, Array]:
        return {it.name: it.points for it in self.solved} | {"coef": self.solved[-1].points}
