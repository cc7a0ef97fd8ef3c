"""Where the data come from: a file, or a sample of the open network."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bnviz.model.study import Draw
from pages._ui import session, text
from pages._ui.learn import widgets
from pages._ui.learn.lab import Lab
from pages._ui.learn.upload import Upload

_FOUND = "As found in the file"
_SEPARATORS = {None: _FOUND, ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
_HEADERS = {None: _FOUND, True: "The first row has the names", False: "There is none"}


def welcome(lab: Lab) -> None:
    if lab.awaited:
        text.say(
            f"The server no longer has {lab.awaited.file}. Upload it again: your choices for it "
            "are kept, and learning goes on from them.",
            tone="problem",
        )
    left, right = st.columns(2, gap="large")
    with left:
        text.heading("Learn from a file")
        uploader(f"file-{lab.loads}", lab.load)
        text.say(
            "One row for each case, one column for each variable. There is no need to clean it "
            "first.",
            "The file stays in the server's memory until you close or reload this tab.",
            tone="quiet",
        )
    with right:
        text.heading("Or try it on a sample")
        sampler(lab)


def bar(lab: Lab) -> None:
    with st.popover("Other data", key=f"other-{lab.loads}"), st.container(width=460):
        uploader(f"file-{lab.loads}", lab.load)
        sampler(lab)
    if lab.aside:
        st.button("Back to my file", on_click=lab.take_up)
    if lab.upload:
        reading_options(lab.upload, lambda upload: _reread(lab, upload))


def _reread(lab: Lab, upload: Upload) -> None:
    lab.upload = upload


def uploader(key: str, take: Callable[[str, bytes], None]) -> None:
    def taken() -> None:
        if isinstance(file := st.session_state.get(key), UploadedFile):  # and not one taken before
            take(file.name, session.take(file))

    st.file_uploader("A CSV, text or Excel file", key=key, on_change=taken)


def sampler(lab: Lab) -> None:
    network, last = lab.base, lab.study.draw or Draw()
    if not network:
        text.say("The open network has no nodes to draw a sample from.", tone="quiet")
        return
    text.say(f"Draw cases from {network.name or 'the open network'}, and learn it back.")
    key = text.widget_key("draw", lab.loads, network.names)
    with st.form(key, border=False):
        with st.container(horizontal=True):
            st.number_input(
                "Rows", 1, 1_000_000, min(max(last.rows, 1), 1_000_000), 100, key=f"{key}-rows"
            )
            st.number_input("Blank cells, %", 0, 95, 0, 5, key=f"{key}-blanks")
            st.number_input("Seed", 0, 10**9, 0, key=f"{key}-seed")
        st.multiselect("Hidden nodes", network.names, key=f"{key}-hidden", placeholder="None")

        def draw() -> None:
            if f"{key}-rows" not in st.session_state:
                return  # the page was switched meanwhile
            rows, seed, blanks, hidden = (
                st.session_state[f"{key}-{n}"] for n in ("rows", "seed", "blanks", "hidden")
            )
            lab.draw(Draw(rows, seed, blanks / 100, tuple(hidden)))

        st.form_submit_button("Draw a sample", on_click=draw)


def reading_options(upload: Upload, change: Callable[[Upload], None]) -> None:
    def setter(name: str) -> Callable[[Any], None]:
        def set_option(value: Any) -> None:
            options = {
                k: v for k, v in (upload.options | {name: value}).items() if v not in (None, "")
            }
            change(replace(upload, options=options))

        return set_option

    def pick(label: str, name: str, names: dict[Any, str]) -> None:
        keys = list(names)
        now = keys.index(upload.options.get(name))
        widgets.choice(
            label, now, lambda at: setter(name)(keys[at]), dict(enumerate(names.values()))
        )

    with st.popover("How to read it"), st.container(width=300):
        pick("Header", "header", _HEADERS)
        pick("Separator", "separator", _SEPARATORS)
        for label, name, hint in [
            ("Encoding", "encoding", "such as cp1250"),
            ("Excel sheet", "sheet", "its name"),
        ]:
            now = upload.options.get(name, "")
            widgets.bound(
                st.text_input, label, now, setter(name), placeholder=f"As found, or {hint}"
            )
