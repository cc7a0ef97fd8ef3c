"""The Step through page: a question, and the algorithm that answers it, one step at a time."""

import streamlit as st

from pages._ui import chrome, component, scenes

chrome.require_navigation()
st.fragment(component.show_linked)("step-through", scenes.player)
