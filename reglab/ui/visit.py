"""One visitor's settings on one page, kept in step with the address bar."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st


@dataclass
class Visit:
    query: dict[str, str] = field(default_factory=dict)
    revision: str = ""  # changes when the player must give up its own place for this one
    published: dict[str, str] | None = None
    touched: bool = False  # a control changed since the last run, so the address may lag
    lam_ends: tuple[float, float] | None = None  # of the slider that was last shown
    scene_id: str | None = None  # of the picture on screen
    answered: float | None = None  # the last handle edit that was applied
    notice: str = ""

    def change(self, changes: Mapping[str, str | None]) -> None:
        merged = {**self.query, **changes}
        self.query = {key: text for key, text in merged.items() if text is not None}
        self.touched = True

    def jump(self, query: Mapping[str, str]) -> None:
        self.query, self.revision, self.touched = dict(query), secrets.token_hex(4), True
        self.lam_ends = None

    def publish(self, query: dict[str, str]) -> None:
        if query != st.query_params.to_dict():
            st.query_params.from_dict(query)
        self.published, self.touched = query, False


def enter_page(address: str) -> None:
    if st.session_state.get("page") != address:
        st.session_state.update(page=address, arriving=True)


def current_visit(slug: str, carried: tuple[str, ...] = ()) -> Visit:
    """A link or the Back button sets the query. Otherwise it is what the visitor left here."""
    state, address = st.session_state, st.query_params.to_dict()
    visit: Visit = state.setdefault("visits", {}).setdefault(slug, Visit())
    shared: dict[str, str | None] = state.setdefault("carried", {})
    arrived = state.pop("arriving", False)
    if arrived:
        visit.scene_id = None
    if arrived and not address:
        visit.change({id: shared.get(id) for id in carried})
        visit.jump(visit.query)
    elif arrived or (not visit.touched and address != visit.published):
        visit.jump(address)
    shared.update({id: visit.query.get(id) for id in carried})
    return visit
