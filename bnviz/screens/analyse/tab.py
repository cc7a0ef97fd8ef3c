"""What the tabs of the Analyse page share."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from bnviz.document.answering import default_targets
from bnviz.document.document import Document
from bnviz.document.settings import StateRef
from bnviz.graph.dag import ancestors, children
from bnviz.model.evidence import Do, describe
from bnviz.model.unfilled import unfilled_warning
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.tabs.settings import NodeName, NodeNames, StoredAs
from bnviz.screens.tabs.tab import Tab
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.controls import Control


@dataclass(frozen=True)
class AnalyseTab(Tab):
    """Most tabs are about the target, one `state` of a `node`. Those with tables show `nodes`."""

    page = "analyse"

    node: NodeName = None
    state: Annotated[str | None, StoredAs(StateRef, of="node")] = None
    nodes: NodeNames = ()

    def with_defaults(self, document: Document) -> Self:
        node = document.network[self.node or default_targets(document)[0]]
        nodes = tuple(dict.fromkeys(self.nodes)) or (node.name,)
        return replace(self, node=node.name, state=self.state or node.states[0], nodes=nodes)

    def pinned(self) -> tuple[str, ...]:
        return "node", "state"

    def header(self, document: Document) -> list[Control]:
        return [ui.evidence(document)]

    def controls(self, workspace: Workspace) -> list[Control]:
        return self.target_controls(workspace.document)

    def warning(self, document: Document) -> str:
        return unfilled_warning(document.network, document.network.names)

    @property
    def target(self) -> tuple[str, str]:
        return self.node or "", self.state or ""

    @property
    def target_name(self) -> str:
        return f"P({describe(*self.target)})"

    def target_controls(self, document: Document, label: str = "Target") -> list[Control]:
        states = document.network[self.node].states if self.node else ()
        return [
            ui.node(label, self.node, self.sets("node")),
            ui.menu("State", ui.options(states), self.state, self.sets("state", node=self.node)),
        ]

    def default_cause(self, document: Document) -> str:
        """A node that is set by do(), or else one whose effect on the target is worth showing."""
        network, target = document.network, document.network[self.target[0]]
        done = [name for name, finding in document.findings.items() if isinstance(finding, Do)]
        above, below = ancestors(network.parents, target.name), children(network.parents)
        # Observing and intervening differ only for a node that has causes of its own.
        middle = [n.name for n in network if n.parents and below[n.name] and n.name in above]
        others = [name for name in (*target.parents, *network.names) if name != target.name]
        return next(iter([*done, *middle, *others]), target.name)
