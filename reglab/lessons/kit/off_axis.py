"""Stems that are longer than their fixed axis."""

import numpy as np

from reglab.model.arrays import Array
from reglab.scenes.scene import Axis, Label
from reglab.scenes.swept import Swept


def off_axis_labels(
    values: Array, places: Array, sizes: Axis, color: str, sideways: bool = False
) -> list[Label]:
    """An arrow and the value where a stem leaves the frame. `values` has a row for each λ."""
    ends = np.clip(values, *sizes["range"])
    low, high = ("←{:.3g}", "{:.3g}→") if sideways else ("↓{:.3g}", "↑{:.3g}")
    labels = []
    for j in np.flatnonzero((ends != values).any(axis=0)):
        outside = ends[:, j] != values[:, j]
        words = [(high if it > 0 else low).format(it).replace("-", "−") for it in values[:, j]]
        text = Swept(np.where(outside, words, ""))
        edge, place = Swept(np.where(outside, ends[:, j], np.nan)), [places[j]]
        x, y, side = (edge, place, "on") if sideways else (place, edge, "e")
        labels.append(Label(text, x, y, color, side))
    return labels
