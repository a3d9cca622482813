"""The player as a Streamlit component. The browser holds the query, and each run answers it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from reglab.language import LANGUAGES, language, tr
from reglab.lecture.export import qr_html
from reglab.lecture.show import Place, Query, Show
from reglab.lecture.views import Viewed, view_of
from reglab.lessons.kit.links import parse_query, spell
from reglab.player.assets import javascript

_HAND_OVER = """
export default async ({ parentElement, data }) => {
  await customElements.whenDefined("reglab-player");
  parentElement.querySelector("reglab-player").receive(data);
};
"""


@dataclass
class Request:
    page: str
    query: Query
    id: float | None = None
    was: Query | None = None  # the query on screen before the user changed it
    still: bool = False  # a slider is being held
    ahead: list[str] = field(default_factory=list)  # queries of slides to come
    have: list[str] = field(default_factory=list)  # the show and the Scenes in the browser
    answered: bool = False

    @property
    def language(self) -> str:
        preferred = "zh" if (st.context.locale or "").startswith("zh") else "en"
        return self.query["lang"] if self.query.get("lang") in LANGUAGES else preferred


def receive(page: str) -> Request:
    """The browser's latest request or, when it has only just come to this page, its address."""
    sent = (st.session_state.get("host") or {}).get("request") or {}
    query = parse_query(sent.get("query", ""))
    if sent.get("page") == page:
        was = None if sent["was"] is None else parse_query(sent["was"])
        request = Request(page, query, sent["id"], was, sent["still"], sent["ahead"], sent["have"])
    else:
        earlier = st.session_state.get("request")
        spoken = {"lang": earlier.query["lang"]} if earlier and "lang" in earlier.query else {}
        request = Request(page, st.query_params.to_dict() or spoken)
    st.session_state["request"] = request
    return request


def current_request() -> Request:
    request: Request = st.session_state["request"]
    return request


def mount_host() -> None:
    """The part that every page has: the address's keeper, and the language switch."""
    buttons = "".join(f'<button lang="{code}">{name}</button>' for code, name in LANGUAGES.items())
    # Plotly's styles are global, so the player stays out of a shadow root.
    host = st.components.v2.component(
        "reglab_host", html=buttons, js=javascript("in_streamlit"), isolate_styles=False
    )
    host(key="host", on_request_change=lambda: None)


def redirect(query: Query, push: bool = False) -> None:
    """Has the browser go to `query`, from the one that it has asked about."""
    request = current_request()
    st.session_state["redirect"] = request.page, request.query, query, push


def wanted_query() -> Query:
    request = current_request()
    page, asked, query, _ = st.session_state.get("redirect", (None, None, {}, False))
    if (page, asked) == (request.page, request.query):
        return dict(query)
    st.session_state.pop("redirect", None)
    return dict(request.query)


def play(show: Show, id: str, place: Place, viewed: Viewed, link: Callable[[Place], str]) -> None:
    """`id` names the show's content. `link` gives the address for a place's QR code."""
    request, id = current_request(), f"{id} {language()}"
    have = request.have if id in request.have else []
    scenes = dict(viewed.scenes)

    def data(place: Place, viewed: Viewed) -> dict[str, Any]:
        scenes.update(viewed.scenes)
        shared = not show.lesson or "present" in place.query
        return replace(viewed.view, qr=qr_html(link(place)) if shared else "").data()

    places = {text: show.place(parse_query(text)) for text in request.ahead[:1] if have}
    fields = {
        "shows": id,
        "show": None if have else show.data(id),
        "view": data(place, viewed),
        "ahead": {text: data(it, view_of(show, it)) for text, it in places.items()},
        "carried": [it.id for it in show.lesson.settings if it.carried] if show.lesson else [],
        "notice": place.notice,
    }
    reply(place.query, fields, {key: text for key, text in scenes.items() if key not in have})


def reply(
    query: Query, fields: dict[str, Any] | None = None, scenes: dict[str, str] | None = None
) -> None:
    """Every run ends in one reply, with a picture or without."""
    request, scenes = current_request(), scenes or {}
    request.answered = True
    changes = {key: query.get(key) for key in {**request.query, **query}}
    head = {
        "id": request.id,
        "page": request.page,
        "asked": spell(request.query),
        "query": spell(query),
        "changes": {key: text for key, text in changes.items() if text != request.query.get(key)},
        "push": st.session_state.get("redirect", [False])[-1],
        "still": request.still,
        "language": language(),
        "plotly": _plotly_address(),
        "waiting": tr("Loading the picture…"),
        "scenes": list(scenes),
        "carried": [],
        **(fields or {}),
    }
    # A line for each Scene, or Streamlit would quote and unquote all of that JSON again.
    data = "\n".join([json.dumps(head), *scenes.values()]).encode()
    element = "<reglab-player></reglab-player>"
    mount = st.components.v2.component(
        "reglab_player", html=element, js=_HAND_OVER, isolate_styles=False
    )
    mount(key="player", data=data)


@cache
def _plotly_address() -> str:
    """Streamlit serves a component's folder, compressed. This one is the plotly package's own."""
    folder = declare_component("plotly", path=Path(plotly.__file__).parent / "package_data")
    return f"component/{folder.name}/plotly.min.js?v={plotly.__version__}"
