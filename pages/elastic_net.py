"""Correlated features, and tuning two knobs."""

from reglab.lessons.elastic_net import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
Features in a group are nearly the same column, so the loss hardly cares how a weight is shared
among them. Nor does the L1 penalty, and the noise decides. The L2 penalty is smallest when the
weight is shared equally.

The elastic net has both. Its L1 part, with share ρ, drops the noise, and its L2 part keeps a
group together.
"""

TRIES = {
    "Press *New sample* a few times. What does the lasso do?": (
        "It changes its mind about which member of a group to keep. The elastic net keeps nearly"
        " all of them every time."
    ),
    "Lower the correlation to 0.5. Does the lasso still waver?": (
        "Far less. Each feature now adds something of its own, so it keeps most of a group."
    ),
    "Move the mix to 1, then to 0.": "At 1 the elastic net is the lasso, and at 0 it is ridge.",
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
