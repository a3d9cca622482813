"""A talk as slides for the player, served or in one file."""

from collections.abc import Container

from reglab.lecture.talk import Step, Talk, TalkError
from reglab.lessons.kit.lesson import LessonError
from reglab.lessons.kit.store import SHARED, Encoded
from reglab.player import Place, Slide, show_data, standalone_html
from reglab.solvers import NoFiniteSolution, SolverError


def encoded_step(step: Step) -> Encoded:
    link, play = step.link, step.play
    ends = [link.position.get("lam"), play.to if play and play.id == "lam" else None]
    try:
        encoded = SHARED.get(link.lesson, link.values, [lam for lam in ends if lam])
    except (LessonError, NoFiniteSolution, SolverError) as error:
        raise TalkError(f"{step.name}: {error}") from None
    if play and not encoded.outline.sweep(play.id):
        raise TalkError(f"{step.name}: with these settings there is no {play.id} to play.")
    return encoded


def slides_and_scenes(
    talk: Talk, wanted: Container[int] | None = None
) -> tuple[list[Slide], dict[str, str]]:
    """Every slide, and the Scenes of those that are `wanted` (all, by default)."""
    slides, scenes = [], {}
    for index, step in enumerate(talk.steps):
        id = ""
        if wanted is None or index in wanted:
            encoded = encoded_step(step)
            id, scenes[encoded.id] = encoded.id, encoded.json
        slides.append(
            Slide(id, step.headline, step.link.position, step.question, step.answer, step.play)
        )
    return slides, scenes


def talk_html(talk: Talk) -> str:
    return standalone_html(
        talk.title, show_data(*slides_and_scenes(talk), Place(present=True), talk=True)
    )
