"""The panel beside the canvas: the selected node or, with none selected, the network's story."""

import streamlit as st

from bnviz.drawing import cards
from bnviz.editing import Describe, DescribeNode
from bnviz.model.node import Node
from bnviz.screens.probability import storage
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.widgets.panels import FieldData, StatesScene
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
    names = ["Table", "States", "Notes"]
    if node.name in network.tallies:
        names.append("Counts")
    if plate:
        names.append("Plate")
    tabs = dict(zip(names, st.tabs(names, key="tab", on_change="rerun"), strict=True))
    tab = next((name for name in names if tabs[name].open), "Table")
    with tabs[tab]:
        if tab == "Table":
            if plate:
                text.say(plate_panel.sharing(network, plate, node.name), tone="quiet")
            table_panel.show(workspace, node)
        elif tab == "States":
            component.show("states", StatesScene(node=node.name, states=node.states))
        elif tab == "Notes":
            _notes(workspace, node)
        elif tab == "Plate" and plate:
            plate_panel.show(network, plate)
        else:
            from pages._host.learn import origins  # it loads SciPy

            origins.show(network, node.name, reserve=230)


def _notes(workspace: Workspace, node: Node) -> None:
    label = FieldData(name="label", label="Label, shown after the name", text=node.label)
    note = FieldData(name="note", label="Note", text=node.note, lines=7)
    text.fields(workspace, DescribeNode(node.name), label, note, _source(node.source, lines=2))


def _source(source: str, lines: int) -> FieldData:
    hint = "Where do its numbers come from?"
    return FieldData(name="source", label="Source", text=source, lines=lines, hint=hint)


def _network(workspace: Workspace) -> None:
    network = workspace.document.network
    hint = "What is this network about?"
    story = FieldData(name="note", label="Story", text=network.note, lines=6, hint=hint)
    text.fields(workspace, Describe(), story, _source(network.source, lines=4))
    size = f"{counted(len(network), 'node')}, {counted(len(cards.arrows(network)), 'arrow')}."
    size += f" {storage.summary(network)}" if network else ""
    chosen = f" {len(workspace.selected):,} selected." if workspace.selected else ""
    hint = " Click one node's name to edit its table." if network else ""
    text.say(size + chosen + hint, tone="quiet")
