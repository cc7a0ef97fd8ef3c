"""The app's navigation."""

import streamlit as st

from pages._host import page_frame

page_frame.set_up()
st.navigation(
    [
        st.Page("pages/editor.py", title="Editor", icon=":material/edit:", default=True),
        st.Page("pages/step_through.py", title="Step through", icon=":material/play_circle:"),
        st.Page("pages/probability.py", title="Probability", icon=":material/casino:"),
        st.Page("pages/approximate.py", title="Approximate", icon=":material/scatter_plot:"),
        st.Page("pages/homework.py", title="Homework", icon=":material/fact_check:"),
        st.Page("pages/learn.py", title="Learn", icon=":material/table_chart:"),
        st.Page("pages/analyse.py", title="Analyse", icon=":material/insights:"),
        st.Page("pages/lessons.py", title="Lessons", icon=":material/school:"),
    ],
    position="top",
).run()
