"""A link and a QR code for what is on screen, and the picture as a file."""

from collections.abc import Mapping
from urllib.parse import urlsplit

import segno
import streamlit as st

from reglab.language import language, speaking, tr
from reglab.lecture.show import Place, with_language
from reglab.lecture.views import Viewed
from reglab.lessons.kit.links import public_link, spell
from reglab.player.standalone import scene_html

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def link_to(slug: str, query: Mapping[str, str]) -> str:
    shared = {id: text for id, text in with_language(query).items() if id != "present"}
    return public_link(st.context.url or "", st.get_option("server.baseUrlPath"), slug, shared)


def app_address() -> str:
    """Where others find this app, or nothing if they cannot."""
    address = link_to("", {}).partition("?")[0]
    return "" if urlsplit(address).hostname in _THIS_COMPUTER else address


def share_button(link: str, place: Place, viewed: Viewed) -> None:
    popover = st.popover(tr("Share"), key="share", on_change="rerun", disabled=not link)
    if not (popover.open and link):
        return
    with popover:
        if place.table:
            st.warning(tr("The link does not carry your table. Others will see built-in data."))
        st.code(link, language=None, wrap_lines=True, width=320)
        code = segno.make(link, error="l", micro=False).svg_data_uri(scale=8, light="#fff")
        st.image(code, width=260, alt=tr("QR code of the link"))
        if urlsplit(link).hostname in _THIS_COMPUTER:
            advice = tr(
                "This address opens on this computer only. For phones in the hall, start reglab "
                "with `--server.address 0.0.0.0` and open it by this computer's network address."
            )
            st.caption(advice, width=320)
        _download(place, viewed)


def _download(place: Place, viewed: Viewed) -> None:
    encoded, spoken = viewed.encoded, language()
    if not (encoded and place.lesson):
        return
    opening = {id: place.link[id] for id in (*place.position, "angle") if id in place.link}

    def page() -> str:
        with speaking(spoken):
            return scene_html(encoded.outline.title, encoded.json, spell(opening))

    st.download_button(
        tr("Download this picture, live (HTML)"),
        page,
        f"{viewed.view.name}.html",
        "text/html",
        help=tr("The file holds the numbers drawn from your table.") if place.table else None,
        on_click="ignore",
    )
