"""The Step through page: a question, and the algorithm that answers it, one step at a time."""

import streamlit as st

from bnviz.screens.step_through.scene import player_scene
from pages._host import component, page_frame

page_frame.require_navigation()
st.fragment(component.show_linked)("step-through", player_scene)
