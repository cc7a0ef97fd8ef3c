"""The row of steps, and under it the step in hand."""

from collections.abc import Callable
from contextlib import suppress
from uuid import uuid4

import streamlit as st

from bnviz.errors import BnvizError
from bnviz.formats import script
from bnviz.learning.tables import Learned
from bnviz.model.study import Draw
from pages._ui import component, session, text
from pages._ui.learn import (
    data_step,
    graph_step,
    results,
    score_step,
    tables_step,
    validation_step,
    widgets,
)
from pages._ui.learn.lab import Lab
from pages._ui.workspace import Workspace

_STEPS: dict[str, tuple[str, Callable[[Workspace], Learned | None]]] = {
    "data": ("Data", data_step.show),
    "graph": ("Graph", graph_step.show),
    "tables": ("Tables", tables_step.show),
    "test": ("Test", validation_step.show),
    "score": ("Score a file", score_step.show),
}


def show() -> None:
    workspace = session.workspace()
    with st.container(key="learn"):
        with st.container(horizontal=True, vertical_alignment="center"):
            top = st.container(horizontal=True, vertical_alignment="center")
            status = st.container(width=160)
        if workspace and workspace.wanted_page in (None, "learn"):
            workspace.running.clear()
            with top:
                tab = _steps(workspace.lab)
            problem = st.empty()
            try:
                learned = _STEPS[tab][1](workspace)
            except BnvizError as error:
                with problem:
                    text.say(str(error), tone="problem")
            else:
                with top:
                    _actions(workspace, tab, learned)
        # Last, so that the browser asks for more work only when all this has reached it.
        with status:
            component.show_linked("learn", lambda _: {"run": uuid4().hex})


def _actions(workspace: Workspace, tab: str, learned: Learned | None) -> None:
    lab = workspace.lab
    if not lab.has_data:
        return
    if tab == "data":
        onward = "graph" if lab.study.goal == "graph" else "tables"
        st.button(
            "Learn",
            on_click=lambda: lab.set(tab=onward),
            type="primary",
            disabled=bool(lab.profile.problem),
        )
        return
    if learned:
        results.apply_button(workspace, learned)
    st.download_button(
        "Python script",
        lambda: _script(lab),
        "learn.py",
        "text/x-python",
        on_click="ignore",
        type="tertiary",
        icon=":material/code:",
    )


def _steps(lab: Lab) -> str:
    tabs = [tab for tab in _STEPS if tab != "graph" or (lab.has_data and lab.study.goal == "graph")]
    tab = lab.study.tab if lab.study.tab in tabs else "data"
    widgets.bound(
        st.segmented_control,
        "Step",
        tab,
        lambda to: lab.set(tab=to),
        options=tabs,
        format_func=lambda each: _STEPS[each][0],
        required=True,
        label_visibility="collapsed",
    )
    return tab


def _script(lab: Lab) -> str:
    study = lab.settled
    target = study.target if study.target in lab.profile.used else None
    to_score = None
    if lab.to_score and study.target:
        with suppress(BnvizError):  # a file that could not be read was not scored
            to_score = lab.to_score.for_script(), {"target": study.target, **lab.score_options}
    source = lab.upload.for_script() if lab.upload else (lab.origin, lab.study.draw or Draw())
    return script.write(lab.recipe, source, target, to_score)
