"""A show as one HTML file that needs no server and no network."""

import html
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

lazy from plotly.offline import get_plotlyjs

from reglab.player.assets import javascript, stylesheet, template
from reglab.player.show import View, show_data


def file_data(
    show: Mapping[str, Any], views: Mapping[str, View], opening: str, folder: str = ""
) -> str:
    """JSON for a script element. Scenes that the page lacks are loaded from `folder`."""
    listed = {query: view.data() for query, view in views.items()}
    return _inert(json.dumps({"show": show, "views": listed, "opening": opening, "folder": folder}))


def standalone_html(
    title: str, data: str, scenes: Iterable[tuple[str, str]], plotly: str | None = None
) -> bytes:
    """`plotly` is script that provides Plotly, in place of a copy of it."""
    pieces = template("file").generate(
        title=title,
        css=stylesheet(),
        data=data,
        scenes=((id, _inert(text)) for id, text in scenes),
        plotly=get_plotlyjs() if plotly is None else plotly,
        player=javascript("in_file"),
    )
    page = io.BytesIO()  # Piece by piece: as one string, a long talk takes four times the memory.
    page.writelines(piece.encode() for piece in pieces)
    return page.getvalue()


def scene_html(title: str, scene_json: str, opening: str = "", plotly: str | None = None) -> str:
    sweeps = [sweep["id"] for sweep in json.loads(scene_json)["scene"]["sweeps"]]
    view = View("scene", sliders=sweeps, layout="above", headline=html.escape(title))
    data = file_data(show_data("scene", sweeps), {"": view}, opening)
    return standalone_html(title, data, [("scene", scene_json)], plotly).decode()


def _inert(json_text: str) -> str:
    return json_text.replace("<", "\\u003c")  # No text can close the element.
