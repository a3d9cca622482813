"""The numbers that a lesson's link draws."""

from functools import cache

import numpy as np

import reglab
from reglab.lessons import lesson_named

scene = cache(reglab.scene)


def preset(slug, name):
    """The link of the one preset whose name contains `name`."""
    (query,) = (query for title, query in lesson_named(slug).presets.items() if name in title)
    return f"{slug}?{query}"


def index(link, sweep="lam", value=None):
    axis = scene(link).sweep(sweep)
    if axis is None:
        return 0
    return int(np.abs(axis.values - (axis.start if value is None else value)).argmin())


def facts(link):
    return scene(link).facts


def now(link, name, sweep="lam"):
    """A fact at the position where the link opens."""
    return facts(link)[name][index(link, sweep)]
