"""Iterative methods, with every step kept."""

from reglab.descent.gradients import negative_gradients, optimum
from reglab.descent.loop import descend, descend_many
from reglab.descent.methods import METHODS
from reglab.descent.results import Descent, Descents
from reglab.descent.stability import stability_limit

pulls = negative_gradients  # Its other documented name.

__all__ = [
    "METHODS",
    "Descent",
    "Descents",
    "descend",
    "descend_many",
    "negative_gradients",
    "optimum",
    "pulls",
    "stability_limit",
]
