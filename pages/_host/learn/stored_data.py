"""Taking back the data that the browser has stored, and removing them."""

import logging

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bnviz.screens.learn.learning_session import LearningSession
from pages._host import session, text


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A reload cuts off the upload that hands the data back. That is no fault of the server's."""
    return not record.exc_info or type(record.exc_info[1]).__name__ != "ClientDisconnect"


logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)


def take_back(learning: LearningSession, lacking: list[str]) -> str:
    """Returns the key of a hidden uploader, into which the browser puts the items itself."""
    key = text.widget_key("handback", session.channel().session, learning.loads, lacking)

    def taken() -> None:
        files = [each for each in st.session_state.get(key) or () if isinstance(each, UploadedFile)]
        for file in files:
            if learning.items.add(session.take(file)) != file.name:
                learning.items.lost.add(file.name)

    text.say("Reading your data from this browser's storage…")
    st.button("Continue without the data", on_click=learning.items.lost.update, args=(lacking,))
    st.html(f"<style>.st-key-{key} {{ display: none; }}</style>")
    st.file_uploader("Stored data", accept_multiple_files=True, key=key, on_change=taken)
    return key


def remove_button(learning: LearningSession) -> None:
    def remove() -> None:
        learning.remove()
        workspace = learning.workspace
        workspace.delivery = {"kind": "remove-items"}
        workspace.notices.tell(["Your data are removed. Any other open tab keeps its own."])

    st.button("Remove my stored data", on_click=remove, icon=":material/delete:")
