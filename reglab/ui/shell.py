"""What every page shares: navigation, language, style, and the keeper of the address."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from reglab.language import N_, speaking, tr
from reglab.lessons import DEEPER, FIRST, LESSONS, TITLES
from reglab.player.assets import stylesheet
from reglab.ui.player import mount_host, receive, reply, wanted_query

_OTHER_PAGES = {"your_data": N_("Your data"), "lecture": N_("Lecture"), "glossary": N_("Glossary")}
PAGE_TITLES = {"home": "reglab", **TITLES, **_OTHER_PAGES}
_ICON = (Path(__file__).parent / "icon.svg").read_text(encoding="utf-8")
_STYLE = stylesheet() + (Path(__file__).parent / "page.css").read_text(encoding="utf-8")


# Visitors already run side by side; more threads under each only fight for the cores.
threadpool_limits(1)


def run() -> None:
    """Called by app.py, and by a page file when a cold server runs it in app.py's place."""
    st.set_page_config(layout="wide", page_icon=_ICON)
    st.html(f"<style>{_STYLE}</style>")
    mount_host()  # First, since a new session knows the browser's request only once this has run.
    # The menu is in the language of the request, which depends on the page that the menu finds.
    here = (st.context.url or "").rstrip("/").rpartition("/")[2]
    with speaking(receive(here if here in PAGE_TITLES else "home").language):
        current = st.navigation(_menu(), position="top")
    request = receive(current.url_path or "home")
    with speaking(request.language), st.container(key="body"):
        try:
            current.run()
        except Exception:
            _finish(request.answered)
            raise
        _finish(request.answered)


def _finish(answered: bool) -> None:
    if not answered:
        reply(wanted_query())


def _menu() -> dict[str, list[st.Page]]:
    courses = {
        tr(it): [page(one.slug) for one in LESSONS if one.course == it] for it in (FIRST, DEEPER)
    }
    return {"": [page("home")], **courses, tr("Tools"): [page(slug) for slug in _OTHER_PAGES]}


def page(slug: str) -> st.Page:
    title = tr(PAGE_TITLES[slug])
    return st.Page(_renderer(slug), title=title, url_path=slug, default=slug == "home")


def _renderer(slug: str) -> Callable[[], None]:
    def render() -> None:
        import_module(f"pages.{slug}").render()  # Late, so a page loads only what it needs.

    return render
