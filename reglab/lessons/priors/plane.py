"""The prior, the likelihood and the posterior on the θ plane."""

from collections.abc import Sequence

import numpy as np

from reglab.geometry.regions import region_outline
from reglab.language import N_, tr
from reglab.lessons.kit.plane.picture import Frame, PlanePicture
from reglab.lessons.priors.model import NOISE, Belief
from reglab.model.arrays import Array
from reglab.scenes.marks import joined, line, shape, swept_xy
from reglab.scenes.parts import part
from reglab.scenes.scene import Label, Mark, Panel
from reglab.scenes.swept import Part, Swept

_FRAME = Frame(np.array([0.6, 0.25]), 1.35)
_FALLS = np.log([2, 10])  # Contours are where a density is a half and a tenth of its peak.
_TITLES = {"ridge": N_("With a Gaussian prior"), "lasso": N_("With a Laplace prior")}
_MODES = {
    "ridge": N_("mode = ridge solution"),
    "lasso": N_("mode = lasso solution"),
}


def prior_contours(belief: Belief) -> list[Mark]:
    budgets = 2 * NOISE**2 * _FALLS / belief.lams[:, None]
    rings = region_outline(budgets.ravel(), belief.penalty).reshape(*budgets.shape, -1, 2)
    # A circle needs only every other vertex at this size.
    x, y = (Swept(joined(rings[:, :, :: 1 if belief.penalty.kink else 2, j])) for j in (0, 1))
    return part("prior", line(x, y, belief.name, 2, "dash", tr("prior")))


def likelihood_contours(belief: Belief) -> list[Mark]:
    centre = belief.plane.squared_loss.centre
    (rings,) = _cost_contours(belief, np.zeros(1), centre[None])
    x, y = joined(rings[..., 0]), joined(rings[..., 1])
    return part("likelihood", line(x, y, "train", 2, name=tr("likelihood")))


def posterior_contours(belief: Belief) -> list[Mark]:
    inner, outer = _cost_contours(belief, belief.lams, belief.points).swapaxes(0, 1)
    return part(
        "posterior",
        shape(*swept_xy(outer), belief.name, 0.13, 1),
        shape(*swept_xy(inner), belief.name, 0.24, 1, tr("posterior")),
    )


def _cost_contours(belief: Belief, lams: Array, minima: Array) -> Array:
    """The posterior is proportional to exp(−m·J/σ²), so its contours are those of the cost."""
    loss, m = belief.plane.squared_loss, len(belief.plane.y)
    return loss.objective_contours(lams / (2 * m), belief.penalty, minima, NOISE**2 / m * _FALLS)


def plane_panel(
    belief: Belief,
    marks: Sequence[Mark],
    labels: Sequence[Label] = (),
    id: str = "plane",
    mode_name: str = "",
) -> Panel:
    """`marks`, under the mode and the least-squares point."""
    frame = _FRAME.holding(np.vstack([belief.plane.squared_loss.centre, belief.points]))
    picture = PlanePicture(belief.plane, frame)
    mode = Label(mode_name or tr(_MODES[belief.name]), *swept_xy(belief.points), belief.name, "se")
    return picture.panel(
        [Part("title", [tr(_TITLES[belief.name])])],
        tr("The plane of θ₁ and θ₂, with the mode of the posterior and the least-squares point."),
        [*marks, *picture.solution(belief)],
        [*part("solution", mode), *labels],
        id=id,
    )
