"""Below the fold: the formula, why it happens, things to try, and the code to take away."""

from collections.abc import Callable, Mapping

import streamlit as st

from reglab.lessons import TITLES
from reglab.lessons.kit.lesson import Lesson
from reglab.ui.lesson_page import OnScreen, lesson_screen
from reglab.ui.shell import PAGE_TITLES, page


def lesson_page(
    lesson: Lesson,
    why: str,
    tries: Mapping[str, str],
    more: Callable[[OnScreen], None] | None = None,
) -> None:
    """`tries` maps each thing to try to its answer."""
    screen = lesson_screen(lesson)
    if screen is None:
        return
    with st.container(key="below"):
        st.latex(screen.outline.formula)
        left, right = st.columns(2, gap="large")
        left.header("Why", anchor=False)
        left.markdown(why)
        right.header("Try this", anchor=False)
        for question, answer in tries.items():
            right.expander(question).markdown(answer)
        if more:
            more(screen)
        if lesson.details:
            st.markdown(lesson.details(screen.values, screen.position))
        tables(screen)
        _scripts(screen)
        following = list(PAGE_TITLES)[list(TITLES).index(lesson.slug) + 2]
        st.page_link(page(following), label=f"Next: {PAGE_TITLES[following]} →")


def tables(screen: OnScreen) -> None:
    for title, columns in screen.outline.tables_at(screen.position).items():
        section = st.expander(title, key=f"table-{title}", on_change="rerun")
        if section.open:
            section.dataframe(columns, hide_index=True)


def _scripts(screen: OnScreen) -> None:
    section = st.expander("The same model in scikit-learn", key="scripts", on_change="rerun")
    if not section.open:
        return
    recipes = screen.lesson.recipes(screen.values, screen.position)
    if not recipes:
        section.markdown("The script for your own table is among the downloads on *Your data*.")
    for recipe in recipes:
        if caveat := recipe.caveat():
            section.warning(caveat)
        left, right = section.columns([3, 1])
        left.code(recipe.script(), language="python")
        right.caption("In R")
        right.code(recipe.glmnet(), language="r", wrap_lines=True)
