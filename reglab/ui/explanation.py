"""A lesson's page: the first screen, then its numbers and the code to take away."""

import numpy as np
import streamlit as st

from reglab.language import tr
from reglab.lessons import TITLES, lesson_named
from reglab.ui.lesson_page import OnScreen, lesson_screen
from reglab.ui.shell import PAGE_TITLES, page


def lesson_page(slug: str) -> None:
    screen = lesson_screen(lesson_named(slug))
    with st.container(key="below"):
        # Under a guide, the numbers would give its answers away.
        if screen and not screen.guided:
            if screen.lesson.details:
                st.markdown(screen.lesson.details(screen.values, screen.position))
            _tables(screen)
            _scripts(screen)
        following = list(PAGE_TITLES)[list(TITLES).index(slug) + 2]
        label = tr("Next: {page} →").format(page=tr(PAGE_TITLES[following]))
        st.page_link(page(following), label=label)


def _tables(screen: OnScreen) -> None:
    for index, (title, columns) in enumerate(screen.outline.tables_at(screen.position).items()):
        section = st.expander(title, key=f"table-{index}", on_change="rerun")
        if section.open:
            numbers = (
                name for name, column in columns.items() if np.asarray(column).dtype.kind == "f"
            )
            digits = dict.fromkeys(numbers, st.column_config.NumberColumn(format="%.6g"))
            section.dataframe(columns, hide_index=True, column_config=digits, alt=title)


def _scripts(screen: OnScreen) -> None:
    section = st.expander(tr("The same model in scikit-learn"), key="scripts", on_change="rerun")
    if not section.open:
        return
    recipes = screen.lesson.recipes(screen.values, screen.position)
    if not recipes:
        section.markdown(tr("The script for your own table is among the downloads on *Your data*."))
    for recipe in recipes:
        if caveat := recipe.caveat():
            section.warning(caveat)
        left, right = section.columns([3, 1])
        left.code(recipe.script(), language="python")
        if in_r := recipe.glmnet():
            right.caption(tr("In R"))
            right.code(in_r, language="r", wrap_lines=True)
