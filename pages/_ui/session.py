"""Where one visitor's state lives between runs. Nothing here is shared between visitors."""

import streamlit as st

from pages._ui.link import Link
from pages._ui.workspace import Workspace


def link() -> Link:
    if "link" not in st.session_state:
        st.session_state["link"] = Link()
    found: Link = st.session_state["link"]
    return found


def workspace() -> Workspace | None:
    """None until the browser has handed over the work that it stored."""
    return link().workspace if link().resumed else None
