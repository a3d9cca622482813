import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

from reglab.player.assets import stylesheet

CONFIG = tomllib.loads((Path(__file__).parents[2] / ".streamlit/config.toml").read_text("utf-8"))


def luminance(color):
    channels = np.frombuffer(bytes.fromhex(color[1:]), np.uint8) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


@pytest.mark.parametrize(("block", "theme"), [(0, "light"), (1, "dark")])
def test_every_colour_can_be_read_on_the_pages_background(block, theme):
    colors = dict(re.findall(r"--rl-(\w+): (#\w+)", stylesheet().split("}")[block]))
    paper = colors.pop("paper")
    assert paper == CONFIG["theme"][theme]["backgroundColor"] and len(colors) > 20
    del colors["grid"]
    for role, color in colors.items():
        dark, light = sorted([luminance(color), luminance(paper)])
        assert light / dark >= (3 if role == "faint" else 4.5), role
