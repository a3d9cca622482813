"""How a solution is found."""

from reglab.lessons.descent import LESSON
from reglab.ui import shell
from reglab.ui.explanation import lesson_page

WHY = """
Each step follows the slope of the cost downhill, by the learning rate α times that slope. For
ridge this multiplies θ by 1 − αλ/m and then moves it towards the data. Click the plane to choose
the start. Real features and a numeric target are centred here, so that model needs no intercept.

The lasso's slope jumps at zero, so **gradient** steps hop across it. A **proximal** step follows
the loss and then shrinks θ, stopping at zero. **Accelerated** adds momentum to that.
**Projected** steps return to the region. **Coordinate** steps solve for one θ at a time.
**Stochastic** steps look at 16 random rows, with a slowly falling rate.
"""

TRIES = {
    "Is the solution where the path first meets the region?": (
        "No. Start inside the region, or across it from the least-squares point, and the path "
        "runs through it. The solution is where the contour touches. Only projected steps stay "
        "inside."
    ),
    "With ridge and gradient steps at α = 0.5, raise λ. What happens?": (
        "The run diverges. The penalty makes the bowl steeper, which lowers the limit on α. "
        "Proximal steps do not have this trouble."
    ),
    "Choose the model θ₀ + θ₁x. Why is the region a band?": (
        "The intercept θ₀ is free, so only the slope has a budget. Penalize θ₀ too and you get "
        "the circle that many notes draw, and a line that sinks below the data."
    ),
}


def render() -> None:
    lesson_page(LESSON, WHY, TRIES)


if __name__ == "__main__":
    shell.run()
