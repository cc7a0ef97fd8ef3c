"""Where one visitor's state lives between runs. Nothing here is shared between visitors."""

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bnviz import allowance, limits
from pages._ui import leaving
from pages._ui.link import Link
from pages._ui.workspace import Workspace


def link() -> Link:
    if "link" not in st.session_state:
        st.session_state["link"] = Link()
    found: Link = st.session_state["link"]
    if context := get_script_run_ctx():
        leaving.watch(context.session_id, found.workspace)
    allowance.visitor.set((found.session, limits.server_budget()))
    return found


def workspace() -> Workspace | None:
    """None until the browser has handed over the work that it stored."""
    found = link()
    return found.workspace if found.resumed else None


def take(file: UploadedFile) -> bytes:
    """An upload's content. Streamlit would keep every one until the session goes."""
    context = get_script_run_ctx()
    if context and isinstance(files := context.uploaded_file_mgr, MemoryUploadedFileManager):
        files.remove_file(context.session_id, file.file_id)
    return file.getvalue()
