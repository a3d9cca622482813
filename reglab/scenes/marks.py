"""The shared look: lines, dots, shapes and axes. Sizes are in units that the player scales."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from reglab.language import N_, tr
from reglab.model.arrays import Array
from reglab.scenes.scene import Axis, Mark
from reglab.scenes.swept import Swept

# A mark's name under the pointer: one for each point, None for no answer, or "" for the usual.
Hover = str | Sequence[str] | None

PENALTY_NAMES = {
    "none": N_("No penalty"),
    "ridge": N_("Ridge"),
    "lasso": N_("Lasso"),
    "elastic_net": N_("Elastic net"),
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def theta(j: int) -> str:
    return f"θ{j}".translate(_SUBSCRIPTS)


def series(index: int) -> str:
    return f"series{index % 10}"


def line(
    x: Any,
    y: Any,
    color: str,
    width: float = 2.5,
    dash: str = "solid",
    name: str = "",
    hover: Hover = "",
) -> Mark:
    """A mark with a `name` is listed in its panel's legend."""
    style = {"color": color, "width": width, "dash": dash}
    return {"x": x, "y": y, "mode": "lines", "line": style, "name": name, "hover": hover}


def shape(x: Any, y: Any, color: str, opacity: float, edge: float = 0, name: str = "") -> Mark:
    return {
        **line(x, y, color, edge, name=name),
        "fill": "toself",
        "fillcolor": f"{color}/{opacity}",
    }


def dots(
    x: Any,
    y: Any,
    color: str,
    size: float = 9,
    symbol: str = "circle",
    hollow: bool = False,
    name: str = "",
    hover: Hover = "",
) -> Mark:
    edge = {"color": color, "width": 1.8} if hollow else {"color": "paper", "width": size / 12}
    marker = {"color": "paper" if hollow else color, "size": size, "symbol": symbol, "line": edge}
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "name": name, "hover": hover}


def arrow(tail: Array, tip: Array, over: tuple[str, ...], color: str) -> Mark:
    x, y = swept_xy(np.stack([tail, tip], axis=-2), over)
    sizes = {"size": [0, 26], "opacity": 1, "line": {"width": 0}}  # Plotly halves listed sizes.
    head = {"color": color, "symbol": "arrow-wide", "angleref": "previous", **sizes}
    return {**line(x, y, color, 3.5, hover=None), "mode": "lines+markers", "marker": head}


def contour_map(x: Array, y: Array, z: Array, start: float, step: float, count: int) -> Mark:
    """`count` levels of z (a row for each y), shaded most where it is lowest."""
    end = start + (count - 1) * step
    return {
        "type": "contour",
        "x": x,
        "y": y,
        "z": _rounded(np.minimum(z, end + 20 * step)),
        "contours": {"start": start, "end": end, "size": step},
        "colorscale": [(0, "faint/0.26"), (1, "faint/0")],
        "line": {"color": "faint/0.6", "width": 0.8},
        "showscale": False,
    }


def contour_values(points: Array, heights: Array, levels: Array, apart: float) -> Mark:
    """Each level's value where a line of `points` crosses it, unless within `apart` of the last.

    Plotly's own labels take up to a second to place.
    """
    crossed, level = np.nonzero(np.diff(heights[:, None] > levels, axis=0))
    share = (levels[level] - heights[crossed]) / np.diff(heights)[crossed]
    places = points[crossed] + share[:, None] * np.diff(points, axis=0)[crossed]
    kept: list[int] = []
    for index in np.argsort(level, kind="stable"):
        if all(np.hypot(*(places[index] - places[other])) >= apart for other in kept):
            kept.append(int(index))
    x, y = places[kept].T
    text = [f"{float(f'{it:.3g}'):g}" for it in levels[level[kept]]]
    font = {"color": "muted", "size": 12}
    return {"type": "scatter", "mode": "text", "x": x, "y": y, "text": text, "textfont": font}


def heat_map(
    edges: Array, centres: Array, values: Array, shades: Array, color: str, name: str, **bar: Any
) -> Mark:
    """Cells between `edges` across, in rows at 0, 1, 2…, strongest where `shades` is lowest.

    The pointer reads `values`. `bar` styles the colour bar, for which a panel needs a gutter.
    """
    return {
        "type": "heatmap",
        "x": edges,
        "y": np.arange(len(values)),
        "z": _rounded(shades),
        "xgap": 1,
        "ygap": 1,
        "colorscale": [(0, f"{color}/0.95"), (1, f"{color}/0.06")],
        "colorbar": {"thickness": 12, "outlinewidth": 0, "x": 1, "ypad": 0, **bar},
        **{"centres": centres, "values": values, "hover": name},
    }


def _rounded(values: Array) -> Array:
    """To six digits of the spread, which keeps the JSON short."""
    return values.round(6 - int(np.log10(np.ptp(values) or 1)))


def cursor(places: Array, y: Axis, over: str = "lam") -> Mark:
    ends = np.array(y["range"])
    heights = 10**ends if y.get("type") == "log" else ends
    return line(Swept(np.column_stack([places, places]), (over,)), heights, "ink", 1.5, hover=None)


def swept_xy(
    points: Array, over: tuple[str, ...] = ("lam",), trail: str | None = None
) -> tuple[Swept, Swept]:
    return Swept(points[..., 0], over, trail), Swept(points[..., 1], over, trail)


def joined(lines: Any) -> Array:
    """Many lines (the second last axis) as one with gaps, which draws far faster."""
    lines = np.asarray(lines, dtype=float)
    gaps = np.full((*lines.shape[:-1], 1), np.nan)
    return np.concatenate([lines, gaps], axis=-1).reshape(*lines.shape[:-2], -1)


def axis(title: str, low: float, high: float, **style: Any) -> Axis:
    return {"title": title, "range": [float(low), float(high)], **style}


def ticks(values: Iterable[float], style: str = "g") -> dict[str, Any]:
    places = list(values)
    return {
        "tickvals": places,
        "ticktext": [format(place, style).replace("-", "−") for place in places],
    }


def log_axis(title: str, low: float, high: float, **style: Any) -> Axis:
    return axis(title, np.log10(low), np.log10(high), type="log", **style)


def lam_axis(lams: Array, title: str = "λ") -> Axis:
    margin = (lams.max() / lams.min()) ** 0.015  # for the dots that follow the cursor
    return log_axis(title, lams.min() / margin, lams.max() * margin, means="λ")


def span(*values: Any, pad: float = 0.08) -> tuple[float, float]:
    """A range that holds all the values with a margin."""
    low, high = min(np.min(v) for v in values), max(np.max(v) for v in values)
    margin = pad * (high - low) or 1.0
    return float(low - margin), float(high + margin)


def signed_log_axis(values: Array) -> Axis:
    """For coefficients of very different sizes: linear near zero, and logarithmic beyond."""
    reach = 1.6 * max(float(np.abs(values).max()), 1.0)
    return axis(tr("log scale"), -reach, reach, type="signed_log", means="θ")
