"""One frame of a Scene as a plotly.graph_objects.Figure, in the light palette."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from reglab.player.assets import palette
from reglab.scenes.figures import figure_of, placed, plain
from reglab.scenes.scene import Panel, Scene
from reglab.scenes.swept import Swept, Text, frame_of

_FOR_3D = ("x", "y", "z", "mode", "line", "marker", "name", "showlegend")


def still_figure(scene: Scene, at: Mapping[str, int]) -> go.Figure:
    rows = [row.split() for row in re.findall(r'"([^"]*)"', scene.grid)]
    specs: list[list[Any]] = [[None] * len(rows[0]) for _ in rows]
    places = []
    for letter, panel in zip("abcdefghi", scene.panels, strict=False):
        cells = np.argwhere(np.array(rows) == letter).tolist()
        (top, left), (bottom, right) = cells[0], cells[-1]
        kind = "scene" if any("z" in it and "type" not in it for it in panel.marks) else "xy"
        specs[top][left] = {"rowspan": bottom - top + 1, "colspan": right - left + 1, "type": kind}
        places.append((top + 1, left + 1, panel))
    places.sort(key=lambda place: place[:2])
    figure = make_subplots(
        len(rows),
        len(rows[0]),
        specs=specs,
        column_widths=[float(it) for it in re.findall(r"[\d.]+", scene.grid.partition("/")[2])],
        subplot_titles=[_line(panel.title, at) or " " for *_, panel in places],
        horizontal_spacing=0.09,
    )
    for row, column, panel in places:
        _add_panel(figure, panel, at, {"row": row, "col": column})
    position = [f"{sweep.name} = {sweep.values[at[sweep.id]]:g}" for sweep in scene.sweeps]
    readouts = [_line(text, at) for text in (*scene.readouts, scene.note)]
    heading = {"text": ", ".join([plain(scene.title), *position])}
    return figure.update_layout(
        template="plotly_white",
        title=heading | {"subtitle": {"text": " · ".join(filter(None, readouts))}},
        height=360 + 200 * len(rows),
        margin={"t": 120},
        legend={"orientation": "h", "y": -0.15},
    )


def _add_panel(
    figure: go.Figure, panel: Panel, at: Mapping[str, int], place: dict[str, int]
) -> None:
    translated = figure_of(panel)
    marks = [mark for mark in panel.marks if "type" not in mark]
    names = [""] * (len(translated.traces) - len(marks)) + [it.get("name", "") for it in marks]
    solid = any("z" in mark for mark in marks)
    for trace in translated.backdrop:
        figure.add_trace(_painted(trace), **place)
    for trace, name in zip(translated.traces, names, strict=True):
        listed = bool(name) and plain(name) not in [it.name for it in figure.data]
        framed = {
            key: np.atleast_1d(frame_of(value, at))
            if key in ("x", "y", "z", "customdata")
            else value
            for key, value in _painted(trace).items()
        } | {"name": plain(name), "showlegend": listed}
        if solid:
            filled = {"surfaceaxis": 2, "surfacecolor": framed.get("fillcolor")}
            flat = {key: framed[key] for key in _FOR_3D if key in framed and key != "marker"}
            framed = flat | {"type": "scatter3d"} | (filled if "fill" in framed else {})
        figure.add_trace(framed, **place)
    if solid:
        figure.update_scenes({f"{it}axis": {"visible": False} for it in "xyz"}, **place)
        return
    figure.update_xaxes(_painted(translated.layout["xaxis"]), **place)
    figure.update_yaxes(_painted(translated.layout["yaxis"]), **place)
    if panel.equal:
        anchor = figure.get_subplot(place["row"], place["col"]).yaxis.anchor
        figure.update_yaxes(scaleanchor=anchor, **place)
    _add_names(figure, panel, at, place)


def _add_names(
    figure: go.Figure, panel: Panel, at: Mapping[str, int], place: dict[str, int]
) -> None:
    def add(text: str, x: Any, y: Any, color: str, **more: Any) -> None:
        font = {"color": _color(color)}
        figure.add_annotation(
            text=plain(text), x=x, y=y, font=font, showarrow=False, **more, **place
        )

    def along(values: Any, axis: dict[str, Any]) -> float:
        value = float(np.ravel(frame_of(placed(values, axis), at))[0])
        return float(np.log10(value)) if axis.get("type") == "log" else value

    for label in panel.labels:
        x, y = along(label.x, panel.x), along(label.y, panel.y)
        shift = 0 if label.side == "on" else -16 if "s" in label.side else 16
        if np.isfinite(x + y):
            add(str(frame_of(label.text, at)), x, y, label.color, yshift=shift)
    left = panel.y.get("side") == "right"
    for tag in panel.tags:
        x, anchor = panel.x["range"][not left], "right" if left else "left"
        add(tag.text, x, along(tag.y, panel.y), tag.color, xanchor=anchor)


def _line(text: str | Text, at: Mapping[str, int]) -> str:
    def shown(item: Any) -> str:
        value = np.ravel(frame_of(item, at))[0] if isinstance(item, Swept) else item
        return value if isinstance(value, str) else f"{value:.3g}"

    return plain("".join(map(shown, text)))


def _painted(value: Any, key: str = "") -> Any:
    if key == "colorscale":
        return [(share, _color(name, opaque=True)) for share, name in value]
    if key.endswith("color"):
        return _color(value)
    if isinstance(value, dict):
        return {key: _painted(item, key) for key, item in value.items()}
    return value


def _color(name: str, opaque: bool = False) -> str:
    role, _, share = name.partition("/")
    channels, alpha = np.array(list(bytes.fromhex(palette()[role][1:]))), float(share or 1)
    if opaque:
        channels, alpha = (255 + alpha * (channels - 255)).round(), 1
    return f"rgba({','.join(f'{it:.0f}' for it in channels)},{alpha})"
