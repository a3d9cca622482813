"""A run of descent on the θ plane, beside its cost."""

import numpy as np

from reglab.descent import Descent
from reglab.descent.objective import Objective
from reglab.lessons.kit.plane.picture import Frame, PlanePicture, Solved
from reglab.lessons.kit.plane.problems import Plane
from reglab.model.arrays import Array
from reglab.model.frames import feature_names
from reglab.model.penalties import ElasticNet
from reglab.scenes.marks import axis, dots, line, span, theta
from reglab.scenes.scene import Label, Panel, Scene

_MOST_LOGISTIC_ROWS = 2000  # Each point of each contour costs several passes over the rows.
_MOST_DOTS = 200
_HIDDEN_INTERCEPT = "The contours are for the best intercept."


def descent_scene(run: Descent) -> Scene:
    objective, penalty = run.objective, run.objective.penalty
    if not isinstance(penalty, ElasticNet):
        raise ValueError("plot draws only the four named penalties: use to_frame() for your own")
    plane, lam = _plane(objective), float(objective.lams[0])
    solved = Solved(plane, penalty.name if lam else "none", penalty.l1, objective.lams)
    walk = run.thetas[:, plane.columns]
    # A run that diverges leaves the frame, and does not rescale it.
    framed = [walk[:1] if run.status == "diverged" else walk, PlanePicture(plane).lowest[None]]
    if lam:
        framed.append(solved.points if plane.banded else solved.region(0)[0])
    picture = PlanePicture(plane, _frame(np.vstack(framed)))
    # Plotly cannot draw a line whose end is very far out of view.
    near = np.abs(walk - picture.frame.middle).max(axis=1, keepdims=True) < 1e3 * picture.frame.half
    x, y = np.where(near, walk, np.nan).T
    steps = [f"step {k}" for k in range(len(walk))]
    marks = [
        *picture.backdrop(),
        *picture.constraint(solved),
        line(x, y, "ink", 2, name="descent", hover=steps),
        dots(x[:_MOST_DOTS], y[:_MOST_DOTS], "ink", 5, hover=steps[:_MOST_DOTS]),
        *picture.solution(solved),
    ]
    labels = [*picture.solution_label(solved), Label("start", x[:1], y[:1], side="sw")]
    hidden = len(plane.names) == 2 and objective.intercept == "free"
    return Scene(
        [picture.panel("Loss", "", marks, labels), _cost_panel(run)],
        '"a b" 1fr / 3fr 2fr',
        [],
        "",
        [[f"λ = {lam:g}"], [f"rate {run.rate:.3g}"], [run.status.replace("_", " ")]],
        note=[_HIDDEN_INTERCEPT] * hidden,
        title=f"{run.method.capitalize()} descent",
    )


def _plane(objective: Objective) -> Plane:
    X, y, intercept = objective.X[:, 1:], objective.y, objective.intercept
    count = X.shape[1]
    if (count, intercept) not in ((2, "free"), (2, "none"), (1, "free"), (1, "penalized")):
        raise ValueError(
            "plot needs two features with a free intercept or none, or one feature with an "
            f"intercept. This run has {count}, with intercept={intercept!r}: use to_frame()"
        )
    if objective.loss_name == "logistic" and len(y) > _MOST_LOGISTIC_ROWS:
        raise ValueError(f"plot draws the logistic loss of at most {_MOST_LOGISTIC_ROWS:,} rows")
    names = tuple(map(str, feature_names(objective.columns, count)))
    titles = [f"{theta(j)} ({name})" for j, name in enumerate(("intercept", *names))][-2:]
    if count == 2 and intercept == "free":
        # Centring changes only the intercept, and the best one of the squared loss becomes zero.
        X = X - X.mean(axis=0)
        y = y - y.mean() if objective.loss_name == "squared" else y
    plane = Plane(X, y, names, (titles[0], titles[1]), "", objective.loss_name, intercept)
    lengths = np.linalg.norm(plane.design, axis=0)
    if not lengths.all() or np.linalg.cond(plane.design / lengths) > 1e6:
        raise ValueError(
            "plot needs a loss with a single lowest point, but a feature is constant or the two "
            "carry the same information"
        )
    return plane


def _frame(points: Array) -> Frame:
    """The square that holds zero and each of the points that exists."""
    held = np.vstack([points[np.isfinite(points).all(axis=1)], np.zeros(2)])
    low, high = held.min(axis=0), held.max(axis=0)
    return Frame((low + high) / 2, 0.62 * float((high - low).max()) or 1.0)


def _cost_panel(run: Descent) -> Panel:
    steps, costs = np.arange(len(run.costs), dtype=float), run.costs
    lowest = run.objective.cost(run.objective.optimum)
    marks = [line(steps, costs, "ink", hover="cost")]
    if np.isfinite(lowest).all():
        marks.insert(0, line(steps[[0, -1]], lowest.repeat(2), "muted", 2, "dash", "exact minimum"))
    y = axis("", *span(np.nan_to_num(lowest), np.minimum(costs, 3 * costs[0])), means="J")
    return Panel("Cost J", "", axis("step", *span(steps, pad=0.02)), y, marks)
