"""A learned graph in the streamlit-agraph explorer."""

from collections.abc import Sequence

import streamlit as st
from streamlit_agraph import Config, Edge, Node, agraph

from bnviz.errors import shorten
from bnviz.model.network import Network
from bnviz.views.learning.graphs import Arrow
from bnviz.views.player.graph_picture import node_boxes

_COLOURS = {
    "": "#8b929c",
    "kept": "#8b929c",
    "new": "#17a37c",
    "reversed": "#3d8fd6",
    "dropped": "#d9534a",
}


def show(network: Network, arrows: Sequence[Arrow], height: int) -> str | None:
    """Returns the node that was clicked. Ids are made up, as the explorer makes them markup."""
    dark = st.context.theme.type == "dark"
    ink, paper = ("#fafafa", "#1b2029") if dark else ("#1c1f26", "#ffffff")
    ids = {name: f"n{at}" for at, name in enumerate(network.names)}
    nodes = []
    for name, box in node_boxes(network, {}).items():
        x, y = box["position"]
        colours = {"background": paper, "border": _COLOURS[""], "highlight": {"background": paper}}
        node = Node(
            ids[name],
            label=shorten(box["lines"][0], 30),
            shape="box",
            x=x,
            y=1.25 * y,
            color=colours,
            font={"color": ink, "size": 17},
            margin=8,
        )
        node.title, node.div = "", {"innerHTML": ""}
        nodes.append(node)
    edges = [
        Edge(
            ids[arrow.parent],
            ids[arrow.child],
            color=_COLOURS[arrow.change],
            label=arrow.change if arrow.change != "kept" else "",
            font={
                "color": _COLOURS[arrow.change],
                "strokeWidth": 0,
                "background": paper,
                "size": 13,
            },
            width=2 if arrow.strength is None else 0.6 + 2.6 * arrow.strength,
            dashes=arrow.change == "dropped",
            arrows={"to": {"enabled": not arrow.undecided, "scaleFactor": 0.8}},
        )
        for arrow in arrows
    ]
    config = Config(height=height, physics=False, interaction={"selectConnectedEdges": True})
    config.width, config.groups = "100%", {}
    clicked = agraph(nodes, edges, config)
    return next((name for name, id in ids.items() if id == clicked), None)
