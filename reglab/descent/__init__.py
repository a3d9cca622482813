"""Iterative methods, with every step kept."""

from reglab.descent.forces import optimum, pulls
from reglab.descent.loop import Descent, Descents, descend, descend_many
from reglab.descent.methods import METHODS
from reglab.descent.stability import stability_limit

__all__ = [
    "METHODS",
    "Descent",
    "Descents",
    "descend",
    "descend_many",
    "optimum",
    "pulls",
    "stability_limit",
]
