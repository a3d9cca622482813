"""The prior from the side: its height along one coefficient."""

import numpy as np

from reglab.language import tr
from reglab.lessons.priors.model import NOISE, Belief
from reglab.scenes.marks import axis, line, theta
from reglab.scenes.parts import part
from reglab.scenes.scene import Panel
from reglab.scenes.swept import Swept

# The points crowd at zero, where a narrow prior has its peak.
_ACROSS = 2 * np.sinh(np.linspace(-4, 4, 121)) / np.sinh(4)


def profile_panel(belief: Belief) -> Panel:
    heights = np.exp(-belief.lams[:, None] * belief.penalty.terms(_ACROSS) / (2 * NOISE**2))
    contours = {"tickvals": [0.1, 0.5, 1], "ticktext": ["10%", "50%", "100%"]}
    return Panel(
        tr("The prior from the side"),
        tr("The height of the prior along θ₁, as a share of its peak."),
        axis(theta(1), -2, 2, showgrid=False),
        axis("", 0, 1.08, means=tr("share of the peak"), **contours),
        part("prior", line(_ACROSS, Swept(heights), belief.name, 2.5, hover=tr("prior"))),
        id="profile",
    )
