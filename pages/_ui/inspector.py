"""The panel beside the canvas: the selected node or, with none selected, the network's story."""

import streamlit as st

from bnviz.editing import Describe, DescribeNode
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
    table, states, notes = st.tabs(["Table", "States", "Notes"], key="tab", on_change="rerun")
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
    name = node.name
    text.field(
        workspace,
        "Label, shown after the name",
        node.label,
        lambda label: DescribeNode(name, label=label),
        owner=name,
    )
    text.field(
        workspace,
        "Note",
        node.note,
        lambda note: DescribeNode(name, note=note),
        owner=name,
        height=160,
    )


def _network(workspace: Workspace) -> None:
    network = workspace.document.network
    text.field(
        workspace,
        "Story",
        network.note,
        lambda note: Describe(note=note),
        height=170,
        placeholder="What is this network about?",
    )
    text.field(
        workspace,
        "Source",
        network.source,
        lambda source: Describe(source=source),
        height=125,
        placeholder="Where do its numbers come from?",
    )
    size = f"{counted(len(network), 'node')}, {counted(len(cards.arrows(network)), 'arrow')}."
    chosen = f" {len(workspace.selected):,} selected." if workspace.selected else ""
    st.caption(size + chosen + (" Click one node's name to edit its table." if network else ""))
