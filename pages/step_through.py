"""The Step through page: a question, and the algorithm that answers it, one step at a time."""

import streamlit as st

from pages._ui import canvas_views, chrome, question_bar, session

chrome.require_navigation()


@st.fragment
def step_through() -> None:
    workspace = session.workspace()
    with st.container(horizontal=True, key="question"):
        if workspace:
            question_bar.show(workspace)
    canvas_views.show_player(workspace)


step_through()
