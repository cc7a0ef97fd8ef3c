"""The panel beside the canvas: the selected node or, with none selected, the network's story."""

import streamlit as st

from bnviz.errors import counted
from bnviz.model.node import Node
from bnviz.views import cards
from pages._ui import component, table_grid, text
from pages._ui.workspace import Workspace


def show(workspace: Workspace) -> None:
    if node := workspace.selected_node():
        _node(workspace, node)
    else:
        _network(workspace)


def _node(workspace: Workspace, node: Node) -> None:
    text.heading(cards.title(node))
    learned = ["Counts"] * (node.name in workspace.document.network.tallies)
    table, states, notes, *counts = st.tabs(
        ["Table", "States", "Notes", *learned], key="tab", on_change="rerun"
    )
    if counts and counts[0].open:
        from pages._ui.learn import origins  # it loads SciPy

        with counts[0]:
            origins.show(workspace.document.network, node.name, reserve=230)
    if table.open:
        with table:
            table_grid.show(workspace, node)
    if states.open:
        with states:
            component.show("states", {"node": node.name, "states": node.states})
    if notes.open:
        with notes:
            _notes(workspace, node)


def _notes(workspace: Workspace, node: Node) -> None:
    label = text.Field("label", "Label, shown after the name", node.label)
    note = text.Field("note", "Note", node.note, lines=7)
    text.fields(workspace, label, note, kind="DescribeNode", node=node.name)


def _network(workspace: Workspace) -> None:
    network = workspace.document.network
    story = text.Field("note", "Story", network.note, 6, "What is this network about?")
    source = text.Field("source", "Source", network.source, 4, "Where do its numbers come from?")
    text.fields(workspace, story, source, kind="Describe")
    size = f"{counted(len(network), 'node')}, {counted(len(cards.arrows(network)), 'arrow')}."
    chosen = f" {len(workspace.selected):,} selected." if workspace.selected else ""
    st.caption(size + chosen + (" Click one node's name to edit its table." if network else ""))
