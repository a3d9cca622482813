"""A panel as Plotly traces and axes: the one translation, for the player and for Scene.figure.

Arrays may still be swept, and colours are still role names.
"""

import html
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from reglab.language import N_, tr
from reglab.scenes.swept import Swept
lazy from reglab.scenes.scene import Axis, Mark, Panel

_LINEAR_WITHIN = 0.4  # of zero, on a signed log axis
_NOT_PLOTLY = ("name", "parts", "hover", "rows", "means", "centres", "values")
# What an unnamed mark is called under the pointer.
_ROLE_NAMES = {
    "train": N_("training"),
    "test": N_("test"),
    "truth": N_("true curve"),
    "none": N_("No penalty"),
    "ridge": N_("Ridge"),
    "lasso": N_("Lasso"),
    "elastic_net": N_("Elastic net"),
}


@dataclass(frozen=True)
class Figure:
    backdrop: list[dict[str, Any]]  # contours and heat maps, which stand still
    traces: list[dict[str, Any]]
    layout: dict[str, Any]


def figure_of(panel: Panel) -> Figure:
    fields = [mark for mark in panel.marks if "type" in mark]
    marks = [_cells(mark) for mark in fields if mark["type"] == "heatmap"]
    marks += [mark for mark in panel.marks if "type" not in mark]
    return Figure(
        [{**_plotly_keys(mark), "hoverinfo": "skip"} for mark in fields],
        [_trace(mark, panel) for mark in marks],
        {"xaxis": _axis(panel.x), "yaxis": _axis(panel.y)},
    )


def placed(values: Any, axis: Axis) -> Any:
    """Where values are drawn along an axis. Plotly has no signed logarithm of its own."""
    if axis.get("type") != "signed_log":
        return values
    if isinstance(values, Swept):
        return replace(values, values=placed(values.values, axis))
    return np.arcsinh(np.asarray(values, dtype=float) / _LINEAR_WITHIN)


def plain(text: str) -> str:
    """Text that Plotly shows as it is, not as markup or as a template."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def _plotly_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in _NOT_PLOTLY}


def _cells(heat_map: Mark) -> Mark:
    """Unseen points over a heat map's cells, which answer the pointer."""
    x, y = np.meshgrid(heat_map["centres"], heat_map["y"])
    names = [f"{heat_map['hover']} {value:.6g}" for value in np.ravel(heat_map["values"])]
    marker = {"color": "paper/0", "size": 20}
    return {"x": x.ravel(), "y": y.ravel(), "mode": "markers", "marker": marker, "hover": names}


def _trace(mark: Mark, panel: Panel) -> dict[str, Any]:
    trace = _plotly_keys(mark) | {"x": placed(mark["x"], panel.x), "y": placed(mark["y"], panel.y)}
    name = mark.get("hover", "")
    if name is None or "z" in mark or "fill" in mark:
        return trace | {"hoverinfo": "skip"}
    if isinstance(name, str):
        style = mark.get("line") or mark["marker"]
        role = _ROLE_NAMES.get(style["color"].partition("/")[0])
        name = name or mark.get("name") or (tr(role) if role else "")
        lines = [f"<b>{plain(name)}</b>"] if name else []
    else:
        trace["text"], lines = [plain(it) for it in name], ["<b>%{text}</b>"]
    for key, axis in (("x", panel.x), ("y", panel.y)):
        means = axis.get("means", axis["title"].strip())
        if means is None or axis.get("showticklabels") is False:
            continue
        if axis.get("type") == "signed_log":
            trace["customdata"], key = mark[key], "customdata"
        lines.append(f"{plain(means)}{' = ' * bool(means)}%{{{key}:.6~g}}")
    return trace | {"hovertemplate": "<br>".join(lines) + "<extra></extra>"}


def _axis(axis: Axis) -> dict[str, Any]:
    layout = {
        "gridcolor": "grid",
        "zerolinecolor": "faint",
        "exponentformat": "SI",
        "minexponent": 3,
    }
    plotly: dict[str, Any] = layout | _plotly_keys(axis) | {"title": {"text": plain(axis["title"])}}
    if "tickvals" in axis:
        texts = axis.get("ticktext") or (
            f"{value:g}".replace("-", "−") for value in axis["tickvals"]
        )
        plotly["ticktext"] = [plain(text) for text in texts]
    if axis.get("type") is None and not 1e-3 <= max(map(abs, axis["range"])) < 1e9:
        plotly["exponentformat"] = "e"  # 20µ or 2G would be read as a unit.
    if axis.get("type") == "log":
        plotly |= {"minorloglabels": "none", "zeroline": False, **_decades(axis)}
    return plotly | (_signed_log_ticks(axis) if axis.get("type") == "signed_log" else {})


def _decades(axis: Axis) -> dict[str, Any]:
    """Near 1, powers of ten are written out: 0.01 and 100."""
    low, high = axis["range"]
    return {"exponentformat": "none" if low > -3 and high < 4 else "power"}


def _signed_log_ticks(axis: Axis) -> dict[str, Any]:
    """Every power of ten, from the outside in, which is the order in which they keep their room."""
    powers = range(int(np.log10(axis["range"][1])), -1, -1)
    names = [str(10**power) if power < 4 else f"10<sup>{power}</sup>" for power in powers]
    values = [0, *(sign * 10.0**power for power in powers for sign in (1, -1))]
    places = placed(values, axis).tolist()
    return {
        "type": "linear",
        "range": placed(axis["range"], axis).tolist(),
        "tickvals": places,
        "ticktext": ["0", *(sign + name for name in names for sign in ("", "−"))],
        "minor": {"tickvals": places, "showgrid": True, "gridcolor": "grid"},
    }
