"""Coefficient paths, and choosing λ."""

from reglab.lessons.paths import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
Each line is one coefficient, standardized so that the lines can be compared. Ridge brings them
towards zero and never there. The lasso sets them to exactly zero, one after another.

Training error always prefers the smallest λ, so it cannot choose. Cross-validation fits on nine
tenths of the training rows and scores on the rest, ten times over. *Best* is its lowest point; *1
SE* is the largest λ within one standard error of that. The held-out rows play no part in either.

The diabetes data are from Efron, Hastie, Johnstone and Tibshirani (2004).
"""

TRIES = {
    "Does a coefficient that reaches zero stay there?": (
        "Not always. With all 442 rows, s3 leaves the lasso path and returns with the other sign."
    ),
    "Does ridge shrink everything in proportion?": (
        "Only if the features are uncorrelated. With all 442 rows, s2 and s3 change sign along "
        "the ridge path."
    ),
    "Which is better, ridge or the lasso?": (
        "It depends on the truth. Compare the presets: the lasso wins when 4 of 40 features "
        "matter, and ridge when all 40 do."
    ),
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
