"""What the tabs of the Probability page share."""

from dataclasses import replace
from typing import Self

from bnviz.document.document import Document
from bnviz.screens.tabs.settings import NodeName, NodeNames
from bnviz.screens.tabs.tab import Tab

_FIRST_ROWS = 36
_FIRST_NODES = 5


class ProbabilityTab(Tab):
    """`nodes` are those of the joint table, in the chain rule's order. `node` is in focus."""

    page = "probability"

    nodes: NodeNames = ()
    node: NodeName = None

    def with_defaults(self, document: Document) -> Self:
        return replace(self, nodes=self.nodes or _first_nodes(document))


def _first_nodes(document: Document) -> tuple[str, ...]:
    """A few nodes whose joint table fits on the screen, with the observed ones for preference."""
    network, chosen, rows = document.network, set[str](), 1
    for name in dict.fromkeys([*document.findings, *network.order]):
        rows *= len(network[name].states)
        if chosen and (rows > _FIRST_ROWS or len(chosen) == _FIRST_NODES):
            break
        chosen.add(name)
    return tuple(name for name in network.order if name in chosen)
