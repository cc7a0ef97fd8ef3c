"""The Homework page: a student's variable elimination, checked step by step."""

import streamlit as st

from pages._ui import chrome, component, scenes

chrome.require_navigation()
st.fragment(component.show_linked)("homework", scenes.homework)
