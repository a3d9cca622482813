"""What the cure costs."""

from reglab.lessons.variance import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
Draw fresh noise at the same x, fit again, and the curve changes. **Variance** is how far the fits
scatter round their mean. **Bias** is how far that mean is from the true curve f. **Noise**, σ²,
is in the test point itself, and no model removes it.

Averaged over x, the three add up to the expected test error. λ pulls every fit towards the same
flat line, which lowers the variance and raises the bias.
"""

TRIES = {
    "Is the best λ the one with no bias?": (
        "No. Press *lowest*: a little bias buys a larger fall in variance."
    ),
    "Set the noise to 0.8. Which way does the best λ move?": (
        "Up. Noisier data makes the fits scatter more, so more bias is worth paying."
    ),
    "Raise the points to 150, under *More*. What shrinks?": (
        "The variance. With enough data, even a tiny λ does well."
    ),
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
