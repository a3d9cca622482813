"""A show as one HTML file that needs no server and no network."""

import html
import json
from collections.abc import Mapping
from typing import Any

from reglab.player.assets import script, stylesheet
from reglab.player.show import Place, Slide, show_data

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ margin: 0; }}
.rl-file .rl:not(.rl-present) {{ padding: 10px 14px; min-height: 100dvh; }}
{css}
</style>
</head>
<body>
<main class="rl-file"></main>
<script id="show" type="application/json">{show}</script>
<script>{plotly}</script>
<script type="module">{player}</script>
</body>
</html>
"""


def standalone_html(title: str, show: Mapping[str, Any]) -> str:
    from plotly.offline import get_plotlyjs

    return _PAGE.format(
        title=html.escape(title),
        css=stylesheet(),
        show=json.dumps(show).replace("<", "\\u003c"),  # No text can close the script element.
        plotly=get_plotlyjs(),
        player=script("in_file"),
    )


def scene_html(title: str, scene_json: str, position: dict[str, float]) -> str:
    show = show_data([Slide("scene", title, position)], {"scene": scene_json}, Place())
    return standalone_html(title, show)
