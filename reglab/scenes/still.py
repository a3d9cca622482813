"""One frame of a Scene as a plotly.graph_objects.Figure, in the light palette."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots
lazy from scipy.optimize import isotonic_regression

from reglab.language import tr
from reglab.model.arrays import Array
from reglab.player.assets import palette
from reglab.scenes.figures import figure_of, placed, plain
from reglab.scenes.scene import Axis, Mark, Panel, Scene
from reglab.scenes.swept import Swept, Text, frame_of

_AROUND, _ABOVE = np.radians([-26, 24])  # the angle from which the player first shows a surface
_LINE, _LETTER = 17, 7  # the room that text takes, in pixels
_LONGEST_TAG = 24
At = Mapping[str, int]


def still_figure(scene: Scene, at: At) -> go.Figure:
    rows = np.array([row.split() for row in re.findall(r'"([^"]*)"', scene.grid)])
    specs: list[list[Any]] = [[None] * rows.shape[1] for _ in rows]
    places = []
    for letter in "abcdefghi"[: len(scene.panels)]:
        cells = np.argwhere(rows == letter).tolist()
        (top, left), (bottom, right) = cells[0], cells[-1]
        specs[top][left] = {"rowspan": bottom - top + 1, "colspan": right - left + 1}
        places.append({"row": top + 1, "col": left + 1})
    heights, _, widths = re.sub(r'"[^"]*"', "", scene.grid).partition("/")
    figure = make_subplots(
        *rows.shape,
        specs=specs,
        row_heights=[float(it) for it in re.findall(r"([\d.]+)fr", heights)],
        column_widths=[float(it) for it in re.findall(r"([\d.]+)fr", widths)],
        horizontal_spacing=0.11,
        vertical_spacing=0.36 / len(rows),
    )
    height = 420 if len(rows) == 1 else 520
    for panel, place in zip(scene.panels, places, strict=True):
        _add_panel(figure, panel, at, place)
        _add_names(figure, panel, at, place, height)
    position = [f"{tr(it.name)} = {it.values[at[it.id]]:g}" for it in scene.sweeps]
    texts = (_words(text, at) for text in (*scene.readouts, scene.note))
    below = textwrap.wrap(" · ".join(filter(None, texts)), 110)
    margin = {"t": 80 + _LINE * len(below), "b": 110, "l": 70, "r": 60}
    for panel in scene.panels:
        side = _tag_side(panel)[0]
        longest = max((min(len(tag.text), _LONGEST_TAG) for tag in panel.tags), default=0)
        margin[side] = max(margin[side], 20 + _LETTER * longest)
    return figure.update_layout(
        template="plotly_white",
        title={
            "text": plain(", ".join([scene.title, *position])),
            "subtitle": {"text": "<br>".join(map(plain, below))},
            **{"x": 0.02, "y": 1, "yanchor": "top", "pad": {"t": 24}},
        },
        height=height + margin["t"] + margin["b"],
        margin=margin,
        legend={"orientation": "h", "y": -60 / height, "yanchor": "top"},
    )


def _add_panel(figure: go.Figure, panel: Panel, at: At, place: dict[str, int]) -> None:
    translated, subplot = figure_of(panel), figure.get_subplot(**place)
    for trace in map(_painted, translated.backdrop):
        if "colorbar" in trace:
            low, high = subplot.yaxis.domain
            beside = {"x": subplot.xaxis.domain[1], "y": (low + high) / 2, "len": high - low}
            trace["colorbar"] |= beside
        figure.add_trace(trace | {"showlegend": False}, **place)
    marks = [mark for mark in panel.marks if "type" not in mark]
    unnamed: list[Mark] = [{}] * (len(translated.traces) - len(marks))  # a heat map's cells
    for trace, mark in zip(translated.traces, unnamed + marks, strict=True):
        framed = _painted(trace) | _named(mark, figure)
        framed["x"], framed["y"] = _points(trace["x"], trace["y"], framed.pop("z", None), at)
        if "customdata" in trace:
            framed["customdata"] = np.ravel(frame_of(trace["customdata"], at))
        figure.add_trace(framed, **place)
    subplot.xaxis.update(_painted(translated.layout["xaxis"]))
    subplot.yaxis.update(_painted(translated.layout["yaxis"]), title_standoff=4)
    if panel.equal:
        constrain = "domain" if panel.equal == "crop" else "range"
        subplot.xaxis.update(constrain=constrain)
        subplot.yaxis.update(constrain=constrain, scaleanchor=subplot.yaxis.anchor)


def _named(mark: Mark, figure: go.Figure) -> dict[str, Any]:
    """Marks of one name and colour share an entry in the legend."""
    if not mark.get("name"):
        hover = mark.get("hover")
        return {"name": plain(hover) if isinstance(hover, str) else "", "showlegend": False}
    group = f"{mark['name']} {(mark.get('line') or mark['marker'])['color']}"
    first = all(trace.legendgroup != group for trace in figure.data)
    return {"name": plain(mark["name"]), "legendgroup": group, "showlegend": first}


def _points(x: Any, y: Any, z: Any, at: At) -> tuple[Array, Array]:
    """Where a mark is on its panel."""
    across, up = (np.ravel(frame_of(it, at)).astype(float) for it in (x, y))
    if z is None:
        return across, up
    depth = across * np.sin(_AROUND) + up * np.cos(_AROUND)
    height = depth * np.sin(_ABOVE) + np.ravel(frame_of(z, at)) * np.cos(_ABOVE)
    return across * np.cos(_AROUND) - up * np.sin(_AROUND), height


def _add_names(figure: go.Figure, panel: Panel, at: At, place: dict[str, int], height: int) -> None:
    """The panel's title, its labels and its tags."""
    subplot = figure.get_subplot(**place)
    xref, yref = subplot.yaxis.anchor, subplot.xaxis.anchor

    def add(text: str, color: str, side: str, gap: int, **where: Any) -> None:
        right, up = ("e" in side) - ("w" in side), ("n" in side) - ("s" in side)
        figure.add_annotation(
            {"xref": xref, "yref": yref, "showarrow": False, **where},
            text=plain(text),
            font_color=_color(color),
            xanchor=("center", "left", "right")[right],
            yanchor=("middle", "bottom", "top")[up],
            xshift=gap * right,
            yshift=gap * up,
        )

    if title := _words(panel.title, at):
        corner = {"xref": f"{xref} domain", "yref": f"{yref} domain", "x": 0, "y": 1}
        add(title, "ink", "ne", 2, font={"size": 14}, **corner)
    for label in panel.labels:
        xs, ys = _points(placed(label.x, panel.x), placed(label.y, panel.y), label.z, at)
        x, y = _in_range_units(xs[0], panel.x), _in_range_units(ys[0], panel.y)
        if np.isfinite(x + y) and (text := str(frame_of(label.text, at))):
            add(text, label.color, "" if label.side == "on" else label.side, 6, x=x, y=y)
    tags, left = sorted(panel.tags, key=lambda tag: tag.y), _tag_side(panel) == "left"
    wanted = np.array([_in_range_units(placed(tag.y, panel.y), panel.y) for tag in tags])
    gap = _LINE * np.ptp(subplot.yaxis.range) / (height * np.ptp(subplot.yaxis.domain))
    levels = wanted if panel.y.get("rows") else _apart(wanted, gap, *subplot.yaxis.range)
    for tag, y in zip(tags, levels, strict=True):
        text = tag.text if len(tag.text) <= _LONGEST_TAG else f"{tag.text[: _LONGEST_TAG - 1]}…"
        add(text, tag.color, "w" if left else "e", 2, xref=f"{xref} domain", x=int(not left), y=y)


def _tag_side(panel: Panel) -> str:
    return "left" if panel.y.get("side") == "right" else "right"


def _in_range_units(value: float, axis: Axis) -> float:
    if axis.get("type") != "log":
        return float(value)
    return float(np.log10(value)) if value > 0 else np.nan


def _apart(rising: Array, gap: float, low: float, high: float) -> Array:
    """The nearest heights between `low` and `high` that are at least `gap` apart."""
    if not len(rising):
        return rising
    stack = min(gap, (high - low) / len(rising)) * (np.arange(len(rising)) + 0.5)
    spare = high - stack[-1] - stack[0]
    return np.asarray(np.clip(isotonic_regression(rising - stack).x, low, spare) + stack)


def _words(text: str | Text, at: At) -> str:
    def shown(item: Any) -> str:
        value = np.ravel(frame_of(item, at))[0] if isinstance(item, Swept) else item
        if isinstance(value, str):
            return value
        return format(value, ".0f" if 100 <= abs(value) < 1e6 else ".3g").replace("nan", "–")

    return "".join(map(shown, text))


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
    channels, alpha = np.array(list(bytes.fromhex(palette()[role][1:])), float), float(share or 1)
    if opaque:
        channels, alpha = (255 + alpha * (channels - 255)).round(), 1
    return f"rgba({','.join(f'{it:.0f}' for it in channels)},{alpha})"
