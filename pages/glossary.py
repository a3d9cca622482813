"""The terms and symbols, with the notation of other books and tools."""

import streamlit as st

from reglab.lecture.talk import glossary
from reglab.ui import shell


def render() -> None:
    st.container(key="glossary").markdown(glossary())


if __name__ == "__main__":
    shell.run()
