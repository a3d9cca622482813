"""Starts Streamlit in this process."""

from collections.abc import Sequence

from streamlit.web.cli import main


def run_streamlit(arguments: Sequence[str]) -> None:
    main(list(arguments), prog_name="streamlit")
