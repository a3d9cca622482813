"""The two pictures of a problem with two features: its data, and its θ plane."""

from collections.abc import Sequence

import numpy as np

from reglab.language import tr
from reglab.lessons.kit.plane.picture import Frame, PlanePicture
from reglab.lessons.kit.plane.problems import Plane
from reglab.lessons.weight_decay.problem import Problem
from reglab.scenes.marks import axis, dots, line, swept_xy
from reglab.scenes.parts import part
from reglab.scenes.scene import Label, Mark, Panel

# It holds zero and the least-squares point of nearly every sample, so the axes stand still.
_FRAME = Frame(np.array([0.7, 0.3]), 1.0)


def data_panel(
    problem: Problem, description: str, marks: Sequence[Mark], labels: Sequence[Label] = ()
) -> Panel:
    students = dots(problem.X[:, 0], problem.X[:, 1], "train", 7, hover=tr("student"))
    return Panel(
        tr("The two features"),
        description,
        axis(tr("x₁ (homework)"), -3.4, 3.4, showgrid=False),
        axis(tr("x₂ (quiz)"), -3.4, 3.4, showgrid=False),
        [*marks, *part("train", students)],
        labels,
        equal="extend",
        id="data",
    )


def plane_panel(
    problem: Problem, description: str, marks: Sequence[Mark], labels: Sequence[Label]
) -> Panel:
    """The loss and the ridge solutions, with these marks on them."""
    titles = tr("θ₁ (homework)"), tr("θ₂ (quiz)")
    plane = Plane(problem.X, problem.y, problem.names, titles, "", intercept="none")
    picture = PlanePicture(plane, _FRAME.holding(problem.least_squares))
    solution, name = swept_xy(problem.ridge), tr("ridge")
    path = line(*swept_xy(problem.ridge, ()), "ridge/0.6", 2.5, hover=tr("ridge at every λ"))
    return picture.panel(
        tr("Loss"),
        description,
        [
            *picture.backdrop(),
            *part("ridge", *part("path", path), dots(*solution, "ridge", 16)),
            *marks,
        ],
        [*part("ridge", Label(name, *solution, "ridge", "nw")), *labels],
    )
