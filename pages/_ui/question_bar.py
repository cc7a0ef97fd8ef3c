"""The row above the player: what to ask, given what, and by which algorithm."""

import streamlit as st

from bnviz.editing import ToggleFinding
from pages._ui import text
from pages._ui.playback import ALGORITHMS, ORDERS, Question
from pages._ui.workspace import Workspace


def show(workspace: Workspace) -> None:
    document, playback = workspace.document, workspace.playback
    asked = playback.question
    shown = playback.targets(document, workspace.selected)
    targets = st.multiselect(
        "Ask about",
        document.network.names,
        shown,
        key=text.widget_key("targets", workspace.id, document.network.names),
        placeholder="Choose nodes",
        select_all=False,
    )
    _add_finding(workspace)
    algorithm = st.segmented_control(
        "Algorithm", list(ALGORITHMS), default=asked.algorithm, required=True, key="algorithm"
    )
    order = st.selectbox(
        "Elimination order", list(ORDERS), list(ORDERS).index(asked.order), key="order"
    )
    # A suggestion that the user left alone is made afresh on the next visit.
    chosen = None if asked.targets is None and tuple(targets) == shown else tuple(targets)
    playback.question = Question(chosen, algorithm, order)


def _add_finding(workspace: Workspace) -> None:
    document = workspace.document
    options = [
        (node.name, state)
        for node in document.network
        for state in node.states
        if document.findings.get(node.name) != state
    ]

    def observe() -> None:
        if chosen := st.session_state["finding"]:
            workspace.edit(ToggleFinding(*chosen))
        st.session_state["finding"] = None

    st.selectbox(
        "Add a finding",
        options,
        index=None,
        format_func=" = ".join,
        key="finding",
        on_change=observe,
        placeholder="node = state",
    )
