"""Seeing overfitting."""

from reglab.lessons.overfitting import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
Least squares picks the polynomial that is closest to the training points. Each extra degree can
only bring it closer, so the training error never rises. But the points are the true curve plus
noise, and spare coefficients are spent on the noise.

Passing through noisy points takes huge coefficients that nearly cancel there, and nowhere else.
The test points, which the fit never saw, show the damage.

A fit is called good when its test error is near the lowest of any degree, and it follows most of
the true curve. With much noise and few points, no degree may do that.
"""

TRIES = {
    "Set the degree to 14. Why is the training error zero?": (
        "Fifteen coefficients can pass through any fifteen points. Beyond that, many polynomials"
        " do, and the one shown has the smallest standardized coefficients."
    ),
    "Drag one point at degree 3, then at degree 12.": (
        "The cubic barely moves. The degree-12 curve whips round the point, and swings far from "
        "it too."
    ),
    "Does too little data cause underfitting?": (
        "It usually causes overfitting. Keep degree 12 and raise the points to 150: the same "
        "model now follows the truth."
    ),
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
