"""The guide's challenge: choose a learning rate that arrives within 20 steps."""

import numpy as np

from reglab.language import tr
from reglab.lessons.kit.challenge import verdict
from reglab.lessons.kit.settings import Values
from reglab.scenes.scene import Scene
from reglab.scenes.swept import Text

_STEPS = 20
_LEFT = 0.01  # of the distance from the start to the solution


def arrival(values: Values, scene: Scene) -> Text:
    if "walks" not in scene.facts:  # The other views have no single run to judge.
        return ()
    walks = scene.facts["walks"]
    misses = np.linalg.norm(walks - scene.facts["coef"][:, None], axis=-1)
    before, last = np.diff(walks[:, _STEPS - 2 : _STEPS + 1], axis=1).swapaxes(0, 1)
    return verdict(
        misses[:, _STEPS:].max(axis=1) <= _LEFT * misses[:, 0],
        tr("Yes. After 20 steps, less than 1% of the distance is left."),
        [
            (misses[:, -1] > misses[:, 0], tr("The steps move away from the solution. Lower α.")),
            (
                (before * last).sum(axis=1) < 0,
                tr("The steps still jump from side to side. Lower α."),
            ),
            (True, tr("The steps are too short to arrive in time. Raise α.")),
        ],
    )
