"""The player's JavaScript and CSS, and the show that it plays."""

from reglab.player.assets import script, stylesheet
from reglab.player.show import Place, Play, Slide, show_data
from reglab.player.standalone import scene_html, standalone_html

__all__ = [
    "Place",
    "Play",
    "Slide",
    "scene_html",
    "script",
    "show_data",
    "standalone_html",
    "stylesheet",
]
