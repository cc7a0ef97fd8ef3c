"""The document's name, with New, Open and Download."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

import streamlit as st

import bnviz
from bnviz.drawing.cards import with_positions
from bnviz.editing import Describe
from bnviz.export.kinds import EXPORTS, ExportFormat
from bnviz.export.saving import before_sharing, left_out, to_bytes
from bnviz.formats import files
from bnviz.formats.examples import example_files
from bnviz.screens.editor.state import want
from bnviz.screens.opening import open_file
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets.panels import FieldData, OfflineScene
from pages._host import component, session, text


def show(workspace: Workspace) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        name = workspace.document.network.name
        box = FieldData(name="name", label="Network name", text=name, hint="Untitled", bare=True)
        text.fields(workspace, Describe(), box)
        st.button("New", on_click=want, args=(workspace, bnviz.Network()))
        # A new key closes the menu once something has been opened, or has failed to open.
        key = f"open-{workspace.openings}"
        with _menu("Open", key, width=440) as is_open:
            if is_open:
                _open_menu(workspace, key)
        with _menu("Download", "download", width=330) as is_open:
            if is_open:
                _download_menu(workspace)


@contextmanager
def _menu(label: str, key: str, width: int) -> Iterator[bool]:
    """A menu that is filled once it is opened, and is not blank if the server is away by then."""
    menu = st.popover(label, key=key, on_change="rerun")
    with menu, st.container(width=width, gap=None):
        component.show("offline", OfflineScene(filled=bool(menu.open)), key=f"offline-{label}")
        with st.container():
            yield bool(menu.open)


def _open_menu(workspace: Workspace, menu_key: str) -> None:
    text.say("A file of bnviz, GeNIe, Netica, Hugin, BIF, XMLBIF or UAI")
    with st.container(horizontal=True, wrap=False):
        upload = st.file_uploader("File", key=f"file-{menu_key}", label_visibility="collapsed")
        encoding = st.text_input(
            "Encoding",
            placeholder="automatic",
            help="If letters look wrong, type an encoding such as cp1251 and open the file again.",
            key=f"encoding-{menu_key}",
            width=110,
        )
    if upload:
        open_file(workspace, session.take(upload), upload.name, encoding.strip() or None)
        st.rerun()
    text.say("Examples", tone="quiet")
    with st.container(horizontal=True, gap="xsmall"):
        for name in example_files():
            st.button(
                name, on_click=lambda name: want(workspace, bnviz.example(name)), args=(name,)
            )
    with st.expander("Paste a structure"), st.form(f"paste-{menu_key}", border=False):
        hint = "Cloudy -> Rain -> Wet grass\nor [A][B|A], or dag { A -> B }"
        typed = st.text_area("Arrows", placeholder=hint, label_visibility="collapsed")
        if st.form_submit_button("Start from these arrows"):
            try:
                want(workspace, with_positions(bnviz.from_text(typed), spread=True), own=True)
            except bnviz.BnvizError as error:
                text.say(str(error), tone="problem")
            else:
                st.rerun()
    component.show("recent", {})


def _download_menu(workspace: Workspace) -> None:
    for usual in files.FORMATS[:2]:
        _download(workspace, usual, f"{usual.name} file ({usual.extension})")
    others: list[files.Format | ExportFormat] = [*files.FORMATS[2:], *EXPORTS]
    names = {f"{each.name} ({each.extension})": each for each in others}
    kind = names[st.selectbox("Another tool's file, a picture or a report", names)]
    beliefs = isinstance(kind, ExportFormat) and kind.shows_beliefs
    if beliefs and workspace.exact_beliefs().problem:
        beliefs = False
        text.say("It will show no beliefs, because no exact beliefs are available.", tone="quiet")
    beliefs = beliefs and st.checkbox("With beliefs", value=True)
    _download(workspace, kind, f"Download {kind.extension}", beliefs)


def _download(
    workspace: Workspace, kind: files.Format | ExportFormat, label: str, beliefs: bool = False
) -> None:
    stem = re.sub(r"[^\w\-]+", "-", workspace.document.network.name).strip("-")[:80] or "network"
    file = stem + kind.extension
    visitor = copy_context()  # for the memory quota: Streamlit makes the file in another thread
    st.download_button(
        label,
        lambda: visitor.copy().run(to_bytes, workspace.document, file, beliefs=beliefs),
        file,
        mime="application/octet-stream",
        on_click="ignore",
        width="stretch",
    )
    document = workspace.document
    text.say(*left_out(document, kind), *before_sharing(document, kind), tone="quiet")
