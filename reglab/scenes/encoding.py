"""A Scene as the JSON that the player reads. Arrays travel as base64 float32."""

import base64
import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from reglab.language import tr
from reglab.player.markup import formula_html
from reglab.scenes.figures import figure_of, placed
from reglab.scenes.legend import legend
from reglab.scenes.swept import Ragged, Swept, Text, frame_of
lazy from reglab.scenes.scene import Panel, Scene

_LARGEST = 1e37
_ARRAYS = ("x", "y", "z", "customdata")


def encode(scene: Scene, at: Mapping[str, int] | None = None) -> str:
    """With `at`, only the frame at those positions, which is a hundredth of the size."""
    encoder = _Encoder(at)
    sweeps = [
        {**asdict(sweep), "name": tr(sweep.name), "values": sweep.values.tolist()}
        for sweep in scene.sweeps
    ]
    body = json.dumps(
        {
            "panels": [encoder.panel(panel) for panel in scene.panels],
            "grid": scene.grid,
            "sweeps": sweeps,
            "formula": formula_html(scene.formula),
            "readouts": [encoder.text(text) for text in scene.readouts],
            "note": encoder.text(scene.note),
            "check": encoder.text(scene.check),
        },
        allow_nan=False,
        separators=(",", ":"),
        default=np.ndarray.tolist,
    )
    listed = b'","'.join(map(base64.b64encode, encoder.arrays)).decode()
    return f'{{"arrays":["{listed}"],"scene":{body}}}'


class _Encoder:
    def __init__(self, at: Mapping[str, int] | None) -> None:
        self.at = at
        self.arrays: dict[bytes, int] = {}  # Marks often share an array, which is then sent once.

    def panel(self, panel: Panel) -> dict[str, Any]:
        figure = figure_of(panel)
        labels = [
            {**vars(it), "x": placed(it.x, panel.x), "y": placed(it.y, panel.y)}
            | {"text": self.text([it.text])[0]}
            for it in panel.labels
        ]
        return {
            "title": self.text([panel.title] if isinstance(panel.title, str) else panel.title),
            "legend": legend(panel.marks),
            "description": panel.description,
            "layout": figure.layout,
            "backdrop": figure.backdrop,
            "data": [self.fields(trace) for trace in figure.traces],
            "labels": [self.fields(label) for label in labels],
            "tags": [{**asdict(tag), "y": float(placed(tag.y, panel.y))} for tag in panel.tags],
            "gutter": [*panel.gutter, *(tag.text for tag in panel.tags)],
            "handles": panel.handles and asdict(panel.handles),
            "scrub": panel.scrub and self.array(panel.scrub, whole=True),
            "turns": any("z" in trace for trace in figure.traces),
            "rows": panel.y.get("rows", False),
            **{key: getattr(panel, key) for key in ("tall", "equal", "ahead")},
        }

    def fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        arrays = (key for key in _ARRAYS if fields.get(key) is not None)
        return fields | {key: self.array(fields[key]) for key in arrays}

    def array(self, array: Any, whole: bool = False) -> dict[str, Any]:
        if self.at is not None and not whole:
            return self.array(frame_of(array, self.at), whole=True)
        if isinstance(array, Ragged):
            starts = np.cumsum([0, *map(len, array.frames)]).tolist()
            floats = self.float32(np.concatenate(array.frames))
            return {"over": array.over, "float32": floats, "starts": starts}
        swept = array if isinstance(array, Swept) else Swept(array, over=())
        values = np.asarray(swept.values, dtype=float)
        width = int(np.prod(values.shape[len(swept.over) :]))
        floats = self.float32(values)
        return {"over": swept.over, "trail": swept.trail, "width": width, "float32": floats}

    def float32(self, values: Any) -> int:
        data = np.clip(values, -_LARGEST, _LARGEST).astype("<f4").tobytes()
        return self.arrays.setdefault(data, len(self.arrays))

    def text(self, parts: Text) -> list[Any]:
        return [self.swept_text(part) if isinstance(part, Swept) else part for part in parts]

    def swept_text(self, part: Swept) -> dict[str, Any]:
        values = np.asarray(part.values)
        if values.dtype.kind == "U":
            words, choice = np.unique(values, return_inverse=True)
            indices = Swept(choice.reshape(values.shape), part.over)
            return {**self.array(indices), "words": words.tolist()}
        longest = str(values.max()) if values.dtype.kind == "i" else "−0.0888"
        return {**self.array(part), "longest": longest}
