"""A Scene as the JSON that the player reads. Arrays travel as base64 float32."""

import base64
import json
from dataclasses import asdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from latex2mathml.converter import convert

from reglab.scenes.swept import Ragged, Swept, Text

if TYPE_CHECKING:
    from reglab.scenes.scene import Panel, Scene

_LARGEST = 1e37


def encode(scene: "Scene") -> str:
    sweeps = [{**asdict(sweep), "values": sweep.values.tolist()} for sweep in scene.sweeps]
    arrays: dict[bytes, int] = {}  # Marks often share an array, which is then sent once.
    body = json.dumps(
        {
            "panels": [_panel(panel) for panel in scene.panels],
            "grid": scene.grid,
            "sweeps": sweeps,
            "formula": _mathml(scene.formula),
            "readouts": [_text(text) for text in scene.readouts],
            "note": _text(scene.note),
        },
        allow_nan=False,
        separators=(",", ":"),
        default=lambda data: arrays.setdefault(data, len(arrays)),
    )
    listed = b'","'.join(map(base64.b64encode, arrays)).decode()
    return f'{{"arrays":["{listed}"],"scene":{body}}}'


@lru_cache(maxsize=64)
def _mathml(latex: str) -> str:
    return str(convert(latex))


def _panel(panel: "Panel") -> dict[str, Any]:
    return {
        "title": _text([panel.title] if isinstance(panel.title, str) else panel.title),
        "description": panel.description,
        "layout": {"xaxis": panel.x, "yaxis": panel.y},
        "data": [_placed(mark) for mark in panel.marks],
        "labels": [_placed(vars(it)) | {"text": _text([it.text])[0]} for it in panel.labels],
        "tags": [asdict(tag) for tag in panel.tags],
        "gutter": [*panel.gutter, *(tag.text for tag in panel.tags)],
        "handles": panel.handles and asdict(panel.handles),
        "scrub": panel.scrub and _array(panel.scrub),
        "tall": panel.tall,
        "equal": panel.equal,
        "turns": any("z" in mark for mark in panel.marks),
    }


def _placed(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {key: _array(fields[key]) for key in "xyz" if fields.get(key) is not None}


def _array(array: Any) -> dict[str, Any]:
    if isinstance(array, Ragged):
        lengths = [len(frame) for frame in array.frames]
        return {
            "over": array.over,
            "float32": _float32(np.concatenate(array.frames)),
            "starts": np.cumsum([0, *lengths]).tolist(),
            "width": max(lengths),
        }
    swept = array if isinstance(array, Swept) else Swept(array, over=())
    values = np.asarray(swept.values, dtype=float)
    width = int(np.prod(values.shape[len(swept.over) :]))
    return {"over": swept.over, "trail": swept.trail, "width": width, "float32": _float32(values)}


def _float32(values: Any) -> bytes:
    return bytes(np.clip(values, -_LARGEST, _LARGEST).astype("<f4").tobytes())


def _text(parts: Text) -> list[Any]:
    return [part if isinstance(part, str) else _swept_text(part) for part in parts]


def _swept_text(part: Swept) -> dict[str, Any]:
    values = np.asarray(part.values)
    if values.dtype.kind == "U":
        words, choice = np.unique(values, return_inverse=True)
        return {"over": part.over, "words": words.tolist(), "choice": choice.ravel().tolist()}
    longest = str(values.max()) if values.dtype.kind == "i" else "−0.0888"
    return {**_array(part), "longest": longest}
