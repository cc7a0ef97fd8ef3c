"""A graph in streamlit-agraph. Ids are made up, as the explorer would make them markup."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import streamlit as st
from streamlit_agraph import Config, Edge, Node, agraph

from bnviz.errors import shorten
from bnviz.views.scene import Json

GREY, GREEN, BLUE, RED = "#8b929c", "#17a37c", "#3d8fd6", "#d9534a"


class Line(NamedTuple):
    """`ends` are the numbers of two boxes."""

    ends: Sequence[int]
    colour: str = GREY
    label: str = ""
    width: float = 2
    dashes: Sequence[int] = ()
    headed: bool = False
    bent: bool = False


def show(
    boxes: Sequence[Json], lines: Iterable[Line], height: int, stretch: float = 1.25
) -> int | None:
    """Returns the number of the box that was clicked. `stretch` scales the picture's height."""
    dark = st.context.theme.type == "dark"
    ink, paper, lit = (
        ("#fafafa", "#1b2029", "#245d8c") if dark else ("#1c1f26", "#ffffff", "#a5d2f3")
    )
    ids, nodes = [f"n{at}" for at in range(len(boxes))], []
    for id, box in zip(ids, boxes, strict=True):
        x, y = box["position"]
        texts = box.get("lines") or ["".join(text for text, _ in row) for row in box["rows"]]
        node = Node(
            id,
            label="\n".join(shorten(text, 30) for text in texts),
            shape="box",
            x=x,
            y=stretch * y,
            color={"background": paper, "border": GREY, "highlight": {"background": lit}},
            font={"color": ink, "size": 17},
            margin=8,
            scaling={"label": {"drawThreshold": 1}},
        )
        node.title, node.div = "", {"innerHTML": ""}
        nodes.append(node)
    edges = [
        Edge(
            *(ids[end] for end in line.ends),
            color=line.colour,
            label=line.label,
            font={
                "color": ink if line.colour == GREY else line.colour,
                "strokeWidth": 0,
                "background": paper,
                "size": 13,
            },
            width=line.width,
            smooth=line.bent and {"type": "curvedCW", "roundness": 0.3},
            dashes=list(line.dashes) or False,
            arrows={"to": {"enabled": line.headed, "scaleFactor": 0.8}},
        )
        for line in lines
    ]
    config = Config(height=height, physics=False, interaction={"selectConnectedEdges": True})
    config.width, config.groups = "100%", {}
    clicked = agraph(nodes, edges, config)
    return ids.index(clicked) if clicked in ids else None
