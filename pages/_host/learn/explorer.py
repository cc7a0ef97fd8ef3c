"""A learned graph in the explorer."""

from collections.abc import Sequence

from bnviz.drawing.player.graph_picture import node_boxes
from bnviz.model.network import Network
from bnviz.screens.learn.graphs import ComparedArrow
from pages._host import explorer

_COLOURS = {"new": explorer.GREEN, "reversed": explorer.BLUE, "dropped": explorer.RED}


def show(network: Network, arrows: Sequence[ComparedArrow], height: int) -> str | None:
    """Returns the node that was clicked."""
    number = {name: at for at, name in enumerate(network.names)}
    lines = (
        explorer.Line(
            (number[arrow.parent], number[arrow.child]),
            _COLOURS.get(arrow.change, explorer.GREY),
            arrow.change if arrow.change in _COLOURS else "",
            2 if arrow.strength is None else 0.6 + 2.6 * arrow.strength,
            (5, 5) if arrow.change == "dropped" else (),
            headed=not arrow.undecided,
        )
        for arrow in arrows
    )
    clicked = explorer.show(list(node_boxes(network, {}).values()), lines, height)
    return None if clicked is None else network.names[clicked]
