"""What the views of one q share: its colour, its name and its formula."""

from reglab.language import tr
from reglab.lessons.norms.scripts import NAMED
from reglab.scenes.marks import PENALTY_NAMES

SUBSET_COLOR = "series4"


def color_of(q: float) -> str:
    return NAMED.get(q, "series2" if q else SUBSET_COLOR)


def name_of(q: float) -> str:
    if q not in (0, *NAMED):
        return f"q = {q:g}"
    name = tr(PENALTY_NAMES[NAMED[q]]) if q else tr("Best subset")
    return tr("{name} (q = {q:g})").format(name=name, q=q)


def cost_formula() -> str:
    term = r"$\frac{\lambda}{2m}\sum_j |\theta_j|^q$"
    return tr("cost J = loss + {penalty}").format(penalty=term)
