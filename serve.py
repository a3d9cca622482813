"""app.py with its files compressed, which halves a first visit: `streamlit run serve.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

app = st.App(
    Path(__file__).with_name("app.py"), middleware=[Middleware(GZipMiddleware, compresslevel=5)]
)
