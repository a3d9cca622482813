"""The guide's challenge: find the λ at which the first coefficient becomes zero."""

import numpy as np

from reglab.language import tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.settings import Values
from reglab.scenes.marks import theta
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_WITHIN = 1.25  # as a ratio of λ, which is about what the eye can judge


def first_zero(values: Values, scene: Scene) -> Text:
    lams, zeros = scene.sweeps[0].values, scene.facts["coef"] == 0
    if not zeros.any():
        never = tr("No coefficient becomes zero here. Choose the lasso.")
        return verdict(zeros.any(axis=1), "", [(True, never)])
    row, column = np.argwhere(zeros)[0]
    right = tr("Yes. {theta} is the first to become zero, at about λ = {lam:g}.")
    return verdict(
        np.abs(np.log(lams / lams[row])) <= np.log(_WITHIN),
        right.format(theta=theta(int(column) + 1), lam=lams[row]),
        [
            (lams < lams[row], tr("The contour still touches an edge, not a corner. Raise λ.")),
            (True, tr("A coefficient was already zero at a smaller λ. Lower λ.")),
        ],
    )
