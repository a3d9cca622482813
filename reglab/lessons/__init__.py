"""The one list of lessons, in teaching order. Each is a folder here that defines LESSON."""

from dataclasses import dataclass
from importlib import import_module

from reglab.language import N_, tr
from reglab.lessons.kit.lesson import Lesson

FIRST, DEEPER = N_("First course"), N_("Going deeper")


@dataclass(frozen=True)
class Listed:
    slug: str
    course: str
    title: str
    summary: str


LESSONS = (
    Listed(
        "overfitting",
        FIRST,
        N_("Overfitting"),
        N_("A flexible model learns the noise in its data."),
    ),
    Listed(
        "penalty",
        FIRST,
        N_("Penalty"),
        N_("A penalty for large coefficients makes the fit smoother."),
    ),
    Listed(
        "variance",
        FIRST,
        N_("Variance"),
        N_("A larger penalty lowers the variance and raises the bias."),
    ),
    Listed(
        "folds", FIRST, N_("Cross-validation"), N_("How to choose the strength of the penalty.")
    ),
    Listed(
        "geometry",
        FIRST,
        N_("Geometry"),
        N_("Why the lasso sets coefficients to zero, and ridge does not."),
    ),
    Listed("descent", FIRST, N_("Descent"), N_("How a computer finds the solution, step by step.")),
    Listed("paths", FIRST, N_("Paths"), N_("Ridge and the lasso on real data with many features.")),
    Listed(
        "elastic_net", DEEPER, N_("Elastic net"), N_("What to do when features are correlated.")
    ),
    Listed("logistic", DEEPER, N_("Logistic"), N_("The same penalty for predicting a class.")),
    Listed("priors", DEEPER, N_("Priors"), N_("A penalty as a belief about the coefficients.")),
    Listed(
        "norms",
        DEEPER,
        N_("Norms"),
        N_("Other penalties, and why the lasso is special among them."),
    ),
    Listed(
        "weight_decay",
        DEEPER,
        N_("Weight decay"),
        N_("Early stopping, noise and dropout act like ridge."),
    ),
    Listed(
        "double_descent",
        DEEPER,
        N_("Double descent"),
        N_("What happens with more features than points."),
    ),
)
TITLES = {it.slug: it.title for it in LESSONS}


def lesson_named(slug: str) -> Lesson:
    if slug not in TITLES:
        fault = tr("there is no lesson called {name!r}; choose from {lessons}")
        raise ValueError(fault.format(name=slug, lessons=", ".join(TITLES)))
    lesson: Lesson = import_module(f"reglab.lessons.{slug}").LESSON
    return lesson
