"""The front page."""

import streamlit as st

from reglab.language import tr
from reglab.lessons import DEEPER, FIRST, LESSONS
from reglab.lessons.home import HEADLINE, LESSON, introduction
from reglab.ui import shell
from reglab.ui.lesson_page import lesson_screen


def render() -> None:
    words, picture = st.container(key="front").columns(
        [2, 3], gap="large", vertical_alignment="center"
    )
    with words:
        st.title(tr(HEADLINE), anchor=False)
        st.markdown("\n\n".join(introduction()))
        st.container(key="start").page_link(shell.page(LESSONS[0].slug), label=tr("Start"))
    with picture:
        lesson_screen(LESSON, words, share=False)
    with st.container(key="contents"):
        _contents()


def _contents() -> None:
    numbered = list(enumerate(LESSONS, 1))
    for course in (FIRST, DEEPER):
        lessons = ((number, it) for number, it in numbered if it.course == course)
        _cards(tr(course), {it.slug: (f"{n}. {tr(it.title)}", tr(it.summary)) for n, it in lessons})
    _cards(
        tr("Tools"),
        {
            "your_data": (tr("Your data"), tr("Fit these models to your own spreadsheet.")),
            "lecture": (tr("Lecture"), tr("Ready-made talks for a projector and a clicker.")),
            "glossary": (
                tr("Glossary"),
                tr("The terms and symbols, and what other books call them."),
            ),
        },
    )


def _cards(title: str, cards: dict[str, tuple[str, str]]) -> None:
    st.header(title, anchor=False)
    with st.container(horizontal=True):
        for slug, (name, summary) in cards.items():
            with st.container(border=True, gap=None, height="stretch"):
                st.page_link(shell.page(slug), label=f"**{name}**")
                st.markdown(summary)


if __name__ == "__main__":
    shell.run()
