"""Curing overfitting with a penalty."""

from reglab.lessons.penalty import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
Wild curves need large coefficients, so the cost J charges for them. λ is the price. At a low
price the fit chases the noise; at a high one every coefficient shrinks and only the intercept,
which is never charged, is left.

The charge depends on the size of a coefficient, and so on the units of its feature. Standardizing
gives every power of x the same spread, and so the same price.
"""

TRIES = {
    "Raise λ all the way. What is left?": (
        "A flat line at the mean of y: the intercept θ₀ is not penalized."
    ),
    "Switch to the lasso. How many terms does it use?": (
        "At λ = 0.2, fewer than half of the twelve. The rings are exact zeros. Ridge keeps all "
        "twelve at every λ."
    ),
    "Switch off *Standardize* at λ = 0.001. Why do the swings return?": (
        "x¹² reaches 4096, so a tiny coefficient, which costs almost nothing, bends the curve a "
        "long way. The penalty then falls on the low powers, which were not the trouble."
    ),
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
