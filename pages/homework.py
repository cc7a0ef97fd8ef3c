"""The Homework page: a student's variable elimination, checked step by step."""

import streamlit as st

from bnviz.screens.homework.scene import homework_scene
from pages._host import component, page_frame

page_frame.require_navigation()
st.fragment(component.show_linked)("homework", homework_scene)
