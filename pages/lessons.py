"""The Lessons page: the gallery, and the lesson of the open document."""

import streamlit as st

from bnviz.screens.lessons.scene import lessons_scene
from pages._host import component, page_frame

page_frame.require_navigation()
st.fragment(component.show_linked)("lessons", lessons_scene)
