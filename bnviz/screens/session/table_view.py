"""How the selected node's table is shown."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bnviz.model.logic import Logic
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.parameter import Parameter

Kind = Literal["numbers", "shaded", "outcomes", "noisy"]

_OUTCOMES_UP_TO = 64  # rows: a longer table of certainties opens in the grid


@dataclass(frozen=True)
class TableView:
    """Only the rows that agree with `given` are shown. The cursor goes to the number `wanted`.

    `filling` is the rule or gate whose states are on show, and `absent` has the states that the
    user has chosen to count as "no".
    """

    node: str = ""
    kind: Kind | None = None
    given: dict[str, str] = field(default_factory=dict)
    tools: bool = False
    wanted: Parameter | None = None
    filling: Logic | Literal["gate"] | None = None
    absent: dict[str, str] = field(default_factory=dict)

    def of(self, network: Network, node: Node) -> "TableView":
        """For this node as it now is. Shading and the tools stay on from one node to the next."""
        view = self
        kind: Kind | None
        if self.node != node.name:
            kind = (
                self.kind if self.kind == "shaded" and not node.gate and not self.wanted else None
            )
            view = TableView(node.name, kind, tools=self.tools)
        kind = view.kind
        if kind is None or (kind == "noisy" and not node.gate and view.filling != "gate"):
            certain = (
                1 < node.unfilled.size <= _OUTCOMES_UP_TO
                and (node.table.max(axis=-1) == 1).all()
                and not view.wanted
            )
            kind = (
                "noisy" if node.gate else "outcomes" if certain and node.states[1:] else "numbers"
            )
        given = {
            p: s for p, s in view.given.items() if p in node.parents and s in network[p].states
        }
        wanted = view.wanted if view.wanted and view.wanted.fits(node) else None
        absent = {
            n: s for n, s in view.absent.items() if n in node.family and s in network[n].states
        }
        return replace(view, kind=kind, given=given, wanted=wanted, absent=absent)
