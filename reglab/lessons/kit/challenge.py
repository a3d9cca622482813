"""The verdict on a guide's challenge, at every position of the sliders."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reglab.scenes.swept import Swept, Text


def verdict(
    passed: Any, right: str, hints: Sequence[tuple[Any, str]], over: tuple[str, ...] = ("lam",)
) -> Text:
    """`right` where `passed`, and elsewhere the first hint whose condition holds."""
    conditions = np.broadcast_arrays(passed, *(condition for condition, _ in hints))
    words = np.select(conditions, [f"✓ {right}", *(f"✗ {hint}" for _, hint in hints)], "✗")
    return [Swept(words, over)]
