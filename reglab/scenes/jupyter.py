"""Scenes as notebook output, with one copy of Plotly between them.

The copy is an output of the cell that showed a Scene last, and each new one empties the one before.
So running a cell again, which discards its output, never leaves the notebook without a copy.
"""

import html
import sys
from typing import Any

lazy from IPython import display
lazy from plotly.offline import get_plotlyjs

from reglab.player.assets import javascript
lazy from reglab.scenes.scene import Scene

_NO_PICTURE = (
    "To see this live picture, run its cell again in Jupyter. It needs a trusted notebook, and the "
    "copy of Plotly that is kept in the output of the picture that was run last."
)
_copies: list[Any] = []  # IPython's handle on the output that holds the copy


def frame_html(title: str, page: str, hidden: bool = False) -> str:
    style = "width:100%;height:640px;border:0" + ";display:none" * hidden
    escaped = html.escape(page, quote=False).replace('"', "&quot;")
    return f'<iframe title="{html.escape(title)}" style="{style}" srcdoc="{escaped}"></iframe>'


def display_scene(scene: Scene) -> None:
    show: Any = display.display
    if "google.colab" in sys.modules:  # Colab keeps each output in a page of its own.
        output = scene._repr_html_()
    else:
        _move_plotly(show({"text/html": ""}, raw=True, display_id=True))
        # The message shows wherever scripts are stripped too. The frame hides it once it can draw.
        frame = frame_html(
            scene.title, scene.to_html(plotly=javascript("in_notebook")), hidden=True
        )
        output = f"<div><p>{_NO_PICTURE}</p>{frame}</div>"
    show({"text/html": output, "text/plain": repr(scene)}, raw=True)


def _move_plotly(output: Any) -> None:
    # The old output is emptied first, because it may have had this same place in this cell.
    while _copies:
        _copies.pop().update({"text/html": ""}, raw=True)
    # The element after the script tells a frame that all of the script has arrived.
    copy = f'<script type="text/plain">{get_plotlyjs()}</script><i class="reglab-plotly"></i>'
    output.update({"text/html": f"<div hidden>{copy}</div>"}, raw=True)
    _copies.append(output)
