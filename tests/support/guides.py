"""The pictures that a guide or a talk shows."""

from reglab.lecture.talk import guide
from reglab.lessons.kit.links import spell


def step_link(step, click=0):
    return f"{step.lesson.slug}?{spell(step.query(click))}"


def guide_step(slug, step, click=0):
    """The link of a guide's step, from 1, after that many clicks."""
    return step_link(guide(slug).steps[step - 1], click)
