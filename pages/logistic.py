"""Regularized logistic regression."""

from reglab.lessons.logistic import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
The model gives the probability h(x) = sigmoid(θᵀx) of class 1, and the loss is minus the log of
the probability given to the true class. If a boundary can separate the training points, doubling
θ always lowers that loss, so without a penalty there is no finite solution.

**A trap:** scikit-learn's `LogisticRegression()` is already L2, with λ = 1/C = 1. Comparing it
with “L2” compares a model with itself. No penalty is `C=np.inf`
(`alpha=0` from version 1.10), and `.score` is accuracy, not
R².

The breast cancer data are from Wolberg, Street and Mangasarian.
"""

TRIES = {
    "Lower λ all the way. Which suffers more, test accuracy or test log-loss?": (
        "Log-loss. The boundary moves a little, but the model becomes certain of everything, "
        "mistakes included."
    ),
    "On the breast cancer data, why does the unpenalized model need a step count?": (
        "Its training rows are separable, so its weights never stop growing. What is shown is "
        "gradient descent stopped at step 5000, not an optimum."
    ),
    "How many features does L1 need there at λ = 1?": (
        "16 of the 30, for the same 112 of 114 test rows as L2."
    ),
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
