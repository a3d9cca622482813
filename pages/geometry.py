"""Why the lasso gives zeros."""

from reglab.lessons.geometry import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
Every λ has a budget t, the penalty of its solution. Minimizing the cost J gives the same θ as
minimizing the loss while staying within that budget. So the solution is where the lowest
reachable contour touches the region.

The circle is smooth, so a contour touches it on an axis only by coincidence. The diamond has its
corners on the axes, and a corner catches contours from a whole range of directions. Along one
coefficient, the corner is a kink: the lasso pulls with the same force right down to zero, while
the pull of ridge fades.
"""

TRIES = {
    "Does the lasso always touch at a corner?": (
        "No. Drag the least-squares point to about (1.1, 0.95) and it touches an edge, with no "
        "zero. The *Sparsity map* shows exactly which positions give one."
    ),
    "Does ridge shrink every coefficient?": (
        "Not when features are correlated. In the preset *Ridge makes a coefficient grow*, θ₂ "
        "rises to several times its least-squares value before it falls."
    ),
    "Is the elastic net a rounded diamond?": (
        "Its sides bulge, but its corners stay sharp, so it still gives exact zeros."
    ),
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
