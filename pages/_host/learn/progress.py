"""A running job's progress, with its Stop button."""

from collections.abc import Callable

import streamlit as st

from bnviz.screens.session.job import Item, Job


def result_of(
    job: Job[Item], draw: Callable[[Item | None], None], stop: str = "Stop and keep the best"
) -> Item | None:
    """The job's result, or None while it runs. Then its progress is drawn here."""
    job.show()
    latest = job.checked()
    if not job.running:
        return latest
    with st.container(key="progress"):
        st.button(stop, on_click=job.stop, icon=":material/stop:")
        draw(latest)
    return None
