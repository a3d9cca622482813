"""Curves drawn from the prior and from the posterior, over the data."""

from collections.abc import Sequence

import numpy as np

from reglab.language import tr
from reglab.lessons.priors.model import TRUTH, Belief
from reglab.model.arrays import Array
from reglab.scenes.marks import axis, dots, joined, line, shape
from reglab.scenes.parts import part
from reglab.scenes.scene import Mark, Panel
from reglab.scenes.swept import Part, Swept

DRAWS = 10
_ACROSS = np.linspace(-1.1, 1.1, 23)
_TERMS = np.stack([_ACROSS, _ACROSS**2])


def prior_panel(belief: Belief) -> Panel:
    variances = belief.prior_width**2 * (2 if belief.penalty.kink else 1)
    band = _band(belief, np.zeros_like(belief.points), variances[:, None, None] * np.eye(2))
    marks = [*band, *_curves(belief, belief.prior_draws(DRAWS))]
    return _panel("prior", tr("Curves from the prior"), marks)


def posterior_panel(belief: Belief) -> Panel:
    plane, posterior = belief.plane, belief.posterior
    fitted = plane.squared_loss.centre @ _TERMS
    marks = [
        *_band(belief, posterior.means, posterior.covariances),
        *_curves(belief, belief.posterior_draws(DRAWS)),
        *part("lowest", line(_ACROSS, fitted, "none", 2.5, "dot", hover=tr("least squares"))),
        *part("truth", line(_ACROSS, TRUTH @ _TERMS, "truth", 1.8, "dash", tr("true curve"))),
        *part("train", dots(plane.X[:, 0], plane.y, "train", 10 if len(plane.y) <= 40 else 7)),
    ]
    return _panel("posterior", tr("Curves from the posterior"), marks)


def _curves(belief: Belief, thetas: Array) -> list[Mark]:
    across = joined(np.tile(_ACROSS, (DRAWS, 1)))
    heights = Swept(joined(np.clip(thetas @ _TERMS, -1e3, 1e3)))
    return part("draws", line(across, heights, f"{belief.name}/0.7", 1.3, hover=tr("one draw")))


def _band(belief: Belief, means: Array, covariances: Array) -> list[Mark]:
    middle = means @ _TERMS
    reach = np.minimum(2 * np.sqrt(np.sum(_TERMS * (covariances @ _TERMS), axis=1)), 1e3)
    outline = np.hstack([middle + reach, (middle - reach)[:, ::-1]])
    across = np.append(_ACROSS, _ACROSS[::-1])
    return part("band", shape(across, Swept(outline), belief.name, 0.15, name=tr("mean ± 2 sd")))


def _panel(id: str, title: str, marks: Sequence[Mark]) -> Panel:
    return Panel(
        [Part("draws", [title])],
        tr("Curves of randomly drawn coefficients, in a band of two standard deviations."),
        axis("x", -1.1, 1.1, showgrid=False),
        axis("y", -2.2, 2.6),
        marks,
        tall=True,
        id=id,
    )
