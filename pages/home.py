"""The front page."""

import streamlit as st

from reglab.lessons.home import LESSON
from reglab.ui import shell
from reglab.ui.lesson_page import lesson_screen

CONTENTS = {
    "overfitting": "A flexible model learns the noise.",
    "penalty": "Charging for large coefficients cures it.",
    "variance": "The cure costs bias.",
    "geometry": "Why the lasso gives zeros, and ridge does not.",
    "descent": "How a solution is found, step by step.",
    "paths": "Every coefficient at every λ, and which λ to choose.",
    "elastic_net": "What to do about correlated features.",
    "logistic": "The same idea for classes.",
    "your_data": "All of it on your own spreadsheet.",
    "lecture": "A ready-made talk for a projector and a clicker.",
}


def render() -> None:
    with st.container(key="front", gap="xsmall"):
        lesson_screen(LESSON)
    with st.container(key="contents", horizontal=True):
        for number, (slug, summary) in enumerate(CONTENTS.items(), 1):
            with st.container(border=True, gap=None, width=240, height="stretch"):
                st.page_link(shell.page(slug), label=f"**{number}. {shell.PAGE_TITLES[slug]}**")
                st.markdown(summary)


if __name__ == "__main__":
    shell.run()
