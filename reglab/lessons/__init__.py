"""The lessons, in teaching order. Each is a module or package here that defines LESSON."""

from importlib import import_module

from reglab.lessons.kit.lesson import Lesson

TITLES = {
    "overfitting": "Overfitting",
    "penalty": "Penalty",
    "variance": "Variance",
    "geometry": "Geometry",
    "descent": "Descent",
    "paths": "Paths",
    "elastic_net": "Elastic net",
    "logistic": "Logistic",
}


def lesson_named(slug: str) -> Lesson:
    if slug not in TITLES:
        raise ValueError(f"there is no lesson called {slug!r}; choose from {', '.join(TITLES)}")
    lesson: Lesson = import_module(f"reglab.lessons.{slug}").LESSON
    return lesson
