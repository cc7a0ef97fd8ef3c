"""The document's name, with New, Open and Download."""

import re
from functools import partial

import streamlit as st

import bnviz
from bnviz.formats import files
from bnviz.formats.examples import example_files
from pages._ui import component, text
from pages._ui.workspace import Workspace


def show(workspace: Workspace) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        name = workspace.document.network.name
        box = text.Field("name", "Network name", name, hint="Untitled", bare=True)
        text.fields(workspace, box, kind="Describe")
        st.button("New", on_click=workspace.want, args=(bnviz.Network(),))
        # A new key closes the menu once something has been opened, or has failed to open.
        key = f"open-{workspace.openings}"
        if (menu := st.popover("Open", key=key, on_change="rerun")).open:
            with menu, st.container(width=440):
                _open_menu(workspace, key)
        if (menu := st.popover("Download", key="download", on_change="rerun")).open:
            with menu, st.container(width=300):
                _download_menu(workspace)


def _open_menu(workspace: Workspace, menu_key: str) -> None:
    if upload := st.file_uploader("A file: .bnviz.json, .bif or .bif.gz", key=f"file-{menu_key}"):
        workspace.open_file(upload.getvalue(), upload.name)
        st.rerun()
    st.caption("Examples")
    with st.container(horizontal=True, gap="xsmall"):
        for name in example_files():
            st.button(name, on_click=lambda name: workspace.want(bnviz.example(name)), args=(name,))
    component.show("recent", {})


def _download_menu(workspace: Workspace) -> None:
    stem = re.sub(r"[^\w\-]+", "-", workspace.document.network.name).strip("-")[:80] or "network"
    for kind in files.FORMATS:
        file = stem + kind.extension
        st.download_button(
            f"{kind.name} file ({kind.extension})",
            partial(_content, workspace, file),
            file,
            mime="application/octet-stream",
            on_click="ignore",
            width="stretch",
        )
        for notice in files.left_out(workspace.document, kind):
            st.caption(notice)


def _content(workspace: Workspace, file: str) -> bytes:
    return files.to_bytes(workspace.document, file)
