"""A link and a QR code for what is on screen, and the picture as a file."""

from collections.abc import Callable, Mapping
from urllib.parse import urlsplit

import segno
import streamlit as st

from reglab.lessons.kit.links import public_link

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def share_button(
    slug: str,
    query: Mapping[str, str],
    to_html: Callable[[], str],
    private: bool = False,
) -> None:
    """A `private` picture shows a visitor's table."""
    popover = st.popover("Share", key="share", on_change="rerun")
    if not popover.open:
        return
    link = public_link(st.context.url or "", st.get_option("server.baseUrlPath"), slug, query)
    with popover:
        if private:
            st.warning("The link does not carry your table. Others will see built-in data instead.")
        st.code(link, language=None, wrap_lines=True, width=320)
        code = segno.make(link, error="l", micro=False)
        st.image(code.svg_data_uri(scale=8, light="#fff"), width=320, alt="QR code of the link")
        if urlsplit(link).hostname in _THIS_COMPUTER:
            st.caption(
                "This address opens on this computer only. For phones in the hall, start reglab "
                "with `--server.address 0.0.0.0` and open it by this computer's network address.",
                width=320,
            )
        st.download_button(
            "Download this picture, live (HTML)",
            to_html,
            f"reglab-{slug}.html",
            "text/html",
            help="The file holds the numbers drawn from your table." if private else None,
            on_click="ignore",
        )
