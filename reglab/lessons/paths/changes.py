"""Where features enter and leave the model as λ falls, as a table and as a note."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reglab.language import tr
from reglab.lessons.paths.traced import MOST_LISTED, Traced
from reglab.scenes.swept import Part, Swept, Text

Changes = Sequence[tuple[float, int, bool]]  # λ, the column, and whether it enters


def table(traced: Traced, found: Changes) -> dict[str, dict[str, Any]]:
    title = tr("Where each feature enters or leaves, as λ falls")
    if len(traced.listed_lams) < len(traced.path.lams):
        title = tr(
            "Where each feature enters or leaves, as λ falls, "
            "while at most {count} are in the model"
        ).format(count=MOST_LISTED)
    columns = {
        "λ": _lams(found),
        tr("feature"): [traced.data.names[column] for _, column, _ in found],
        tr("change"): [tr("enters") if enters else tr("leaves") for *_, enters in found],
    }
    return {title: columns} if found else {}


def next_change(traced: Traced, found: Changes) -> Text:
    """For each λ, what happens next on the way down."""
    entry = tr("Next as λ falls: {name} enters at {lam:g}.")
    departure = tr("Next as λ falls: {name} leaves at {lam:g}.")
    sentences = [
        (entry if enters else departure).format(name=traced.data.names[column][:24], lam=lam)
        for lam, (_, column, enters) in zip(_lams(found), found, strict=True)
    ]
    passed = np.searchsorted(-np.array(_lams(found)), -traced.path.lams, side="right")
    return [Part("next", [Swept(np.array([*sentences, ""])[passed])])] if found else []


def _lams(found: Changes) -> list[float]:
    return [float(f"{lam:.4g}") for lam, *_ in found]
