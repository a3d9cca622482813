"""What every page shares: navigation, style, and the plotly.js that the player draws with."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

import streamlit as st
from plotly.graph_objects import Figure
from threadpoolctl import threadpool_limits

from reglab.lessons import TITLES
from reglab.ui.visit import enter_page

_OTHER_PAGES = {"your_data": "Your data", "lecture": "Lecture"}
PAGE_TITLES = {"home": "reglab", **TITLES, **_OTHER_PAGES}
_ICON = (Path(__file__).parent / "icon.svg").read_text(encoding="utf-8")
_STYLE = (Path(__file__).parent / "page.css").read_text(encoding="utf-8")


# Visitors already run side by side; more threads under each only fight for the cores.
threadpool_limits(1)


def run() -> None:
    """Called by app.py, and by a page file when a cold server runs it in app.py's place."""
    st.set_page_config(layout="wide", page_icon=_ICON)
    current = st.navigation([page(slug) for slug in PAGE_TITLES], position="top")
    enter_page(current.url_path)
    st.html(f"<style>{_STYLE}</style>")
    body = st.container(key="body")
    if not st.session_state.get("has_plotly"):
        loader = st.container(key="plotly_loader")
        loader.plotly_chart(_empty_figure(), theme=None, config={"staticPlot": True})
    with body:
        current.run()
    st.session_state["has_plotly"] = True


def page(slug: str) -> st.Page:
    return st.Page(_renderer(slug), title=PAGE_TITLES[slug], url_path=slug, default=slug == "home")


def _renderer(slug: str) -> Callable[[], None]:
    def render() -> None:
        import_module(f"pages.{slug}").render()  # Late, so a page loads only what it needs.

    return render


@cache
def _empty_figure() -> Figure:
    return Figure(layout={"template": {}, "xaxis": {"visible": False}, "yaxis": {"visible": False}})
