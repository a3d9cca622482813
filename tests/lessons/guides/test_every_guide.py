"""What holds for every lesson's guide, and for its text in both languages."""

import html
import re

import numpy as np
import pytest

import reglab
from reglab.language import speaking, tr
from reglab.lecture.export import viewed_slides
from reglab.lecture.show import Show
from reglab.lecture.talk import guide
from reglab.lecture.views import view_of
from reglab.lessons import TITLES, lesson_named
from reglab.lessons.kit.links import parse_query
from tests.support.guides import guide_step
from tests.support.wording import english_in, words_of

pytestmark = pytest.mark.parametrize("slug", TITLES)


def outline(talk):
    return [
        [
            (
                step.lesson,
                click.sets,
                click.play,
                [kind for kind, _ in click.words if kind != "markdown"],
            )
            for click in step.clicks
        ]
        for step in talk.steps
    ]


def test_both_languages_have_the_same_steps(slug):
    with speaking("zh"):
        chinese = guide(slug)
    assert 5 <= len(guide(slug).steps) <= 9
    assert outline(chinese) == outline(guide(slug))


def test_it_opens_simply_and_ends_with_a_challenge(slug):
    first = view_of(show := Show.of(lesson_named(slug)), show.place({}))
    assert len(reglab.scene(guide_step(slug, 1)).panels) == 1
    assert len(first.view.sliders) + first.view.controls.count('type="range"') <= 1
    last = len(guide(slug).steps)
    assert not reglab.scene(guide_step(slug, last)).check
    checked = reglab.scene(guide_step(slug, last, len(guide(slug).steps[-1].clicks) - 1))
    (verdicts,) = checked.check
    at = checked.indices({})
    assert np.asarray(verdicts.values)[tuple(at[id] for id in verdicts.over)].startswith("✗ ")


def test_every_click_shows_and_the_chinese_has_no_english_left(slug):
    with speaking("zh"):
        for place, viewed in viewed_slides(Show.of(lesson_named(slug)), live=True):
            text = html.unescape(re.sub("<[^>]*>", "", viewed.view.text))
            assert not re.search(r"\*\*|\$|\]\{", text), text
            assert re.search("[一-鿿]", viewed.view.headline)
            assert not english_in(words_of(viewed)), place.query


def test_the_chinese_full_page_has_no_english_left(slug):
    lesson = lesson_named(slug)
    views = (it.options for it in lesson.settings if it.id == "view" and not callable(it.options))
    queries = ["guide=0", *lesson.presets.values(), *(f"view={it}" for it in next(views, ()))]
    with speaking("zh"):
        show = Show.of(lesson)
        for query in queries:
            place = show.place({"guide": "0", **parse_query(query)})
            more = [tr(lesson.title), lesson.lede(place.values)]
            assert not english_in([*words_of(view_of(show, place)), *more]), query
