"""The Lessons page: the gallery, and the lesson of the open document."""

import streamlit as st

from pages._ui import chrome, component, scenes

chrome.require_navigation()
st.fragment(component.show_linked)("lessons", scenes.lessons)
