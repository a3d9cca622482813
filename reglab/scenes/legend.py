"""A panel's legend, as HTML that wraps beside its title. Plotly's own would cover the plot."""

import html
from collections.abc import Sequence
from typing import Any

_SYMBOLS = {
    "circle": "M8 8a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "diamond": "M13 2l6 6-6 6-6-6z",
    "square": "M8 3h10v10H8z",
    "triangle-up": "M13 2l7 12H6z",
    "star": "M13 1l2 5h5l-4 3 2 6-5-4-5 4 2-6-4-3h5z",
    "x": "M8 3l10 10M18 3L8 13",
}
_DASHES = {"solid": "none", "dash": "9 5", "dot": "3 4", "dashdot": "9 3 3 3"}


def legend(marks: Sequence[dict[str, Any]]) -> str:
    return "".join(_entry(mark) for mark in marks if mark.get("name"))


def _entry(mark: dict[str, Any]) -> str:
    color, path = _swatch(mark)
    style = f"color: var(--rl-{color.partition('/')[0]})"
    swatch = f'<svg viewBox="0 0 26 16" style="{style}" aria-hidden="true"><path {path}/></svg>'
    return f'<span class="rl-legend">{swatch}{html.escape(mark["name"])}</span>'


def _swatch(mark: dict[str, Any]) -> tuple[str, str]:
    def stroke(width: float) -> str:
        return f'stroke="currentColor" stroke-width="{width}"'

    if mark["mode"] == "markers":
        marker = mark["marker"]
        hollow = marker["color"].startswith("paper")
        outlined = hollow or marker["symbol"] == "x"
        paint = f'fill="none" {stroke(2.5)}' if outlined else 'fill="currentColor"'
        color = (marker["line"] if hollow else marker)["color"]
        return color, f'd="{_SYMBOLS[marker["symbol"]]}" {paint}'
    line = mark["line"]
    if "fill" in mark:
        paint = f'fill="currentColor" fill-opacity="{mark["fillcolor"].partition("/")[2]}"'
        return line["color"], f'd="M4 1h18v14H4z" {paint} {stroke(line["width"] and 2)}'
    dashes = f'stroke-dasharray="{_DASHES[line["dash"]]}"'
    return line["color"], f'd="M0 8h26" {dashes} {stroke(max(1.3 * line["width"], 2.5))}'
