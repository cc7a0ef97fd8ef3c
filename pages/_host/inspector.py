"""The panel beside the canvas: the selected node or, with none selected, the network's story."""

import streamlit as st

from bnviz.drawing import cards
from bnviz.model.node import Node
from bnviz.screens.probability import storage
from bnviz.screens.session.workspace import Workspace
from bnviz.wording import counted
from pages._host import component, plate_panel, table_panel, text


def show(workspace: Workspace) -> None:
    if node := workspace.selected_node():
        _node(workspace, node)
    elif plate := plate_panel.selected(workspace):
        text.heading(plate.name)
        plate_panel.show(workspace.document.network, plate)
    else:
        _network(workspace)


def _node(workspace: Workspace, node: Node) -> None:
    text.heading(cards.title(node))
    network, plate = workspace.document.network, plate_panel.selected(workspace)
    names = [
        "Table",
        "States",
        "Notes",
        *["Counts"] * (node.name in network.tallies),
        *["Plate"] * bool(plate),
    ]
    tabs = dict(zip(names, st.tabs(names, key="tab", on_change="rerun"), strict=True))
    tab = next((name for name in names if tabs[name].open), "Table")
    with tabs[tab]:
        if tab == "Table":
            if plate:
                text.say(plate_panel.sharing(network, plate, node.name), tone="quiet")
            table_panel.show(workspace, node)
        elif tab == "States":
            component.show("states", {"node": node.name, "states": node.states})
        elif tab == "Notes":
            _notes(workspace, node)
        elif tab == "Plate" and plate:
            plate_panel.show(network, plate)
        else:
            from pages._host.learn import origins  # it loads SciPy

            origins.show(network, node.name, reserve=230)


def _notes(workspace: Workspace, node: Node) -> None:
    label = text.Field("label", "Label, shown after the name", node.label)
    note = text.Field("note", "Note", node.note, lines=7)
    source = text.Field("source", "Source", node.source, 2, "Where do its numbers come from?")
    text.fields(workspace, label, note, source, kind="DescribeNode", node=node.name)


def _network(workspace: Workspace) -> None:
    network = workspace.document.network
    story = text.Field("note", "Story", network.note, 6, "What is this network about?")
    source = text.Field("source", "Source", network.source, 4, "Where do its numbers come from?")
    text.fields(workspace, story, source, kind="Describe")
    size = f"{counted(len(network), 'node')}, {counted(len(cards.arrows(network)), 'arrow')}."
    size += f" {storage.summary(network)}" * bool(network)
    chosen = f" {len(workspace.selected):,} selected." if workspace.selected else ""
    hint = " Click one node's name to edit its table." if network else ""
    text.say(size + chosen + hint, tone="quiet")
