"""What the tabs of the Approximate page share."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated, Self

from bnviz.document.answering import default_targets
from bnviz.document.document import Document
from bnviz.document.settings import StateRef
from bnviz.inference.methods import METHOD_NAMES, Method, MethodSettings
from bnviz.model.unfilled import unfilled_warning
from bnviz.screens.tabs.settings import NodeName, StoredAs
from bnviz.screens.tabs.tab import Tab
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.controls import Control


@dataclass(frozen=True)
class ApproximateTab(MethodSettings, Tab):
    """Every tab shows the same run of a method, and its estimate for one `state` of a `node`."""

    page = "approximate"

    method: Method = "rejection"
    node: NodeName = None
    state: Annotated[str | None, StoredAs(StateRef, of="node")] = None

    def with_defaults(self, document: Document) -> Self:
        node = document.network[self.node or default_targets(document)[0]]
        return replace(self, node=node.name, state=self.state or node.states[0])

    def pinned(self) -> tuple[str, ...]:
        return "node", "state"

    def header(self, document: Document) -> list[Control]:
        states = document.network[self.node].states if self.node else ()
        return [
            ui.node("Ask", self.node, self.sets("node")),
            ui.menu("State", ui.options(states), self.state, self.sets("state", node=self.node)),
            ui.evidence(document),
        ]

    def warning(self, document: Document) -> str:
        document = document.in_effect
        return unfilled_warning(document.network, [self.target[0]], document.findings)

    @property
    def target(self) -> tuple[str, str]:
        return self.node or "", self.state or ""

    def method_settings(self, method: Method) -> MethodSettings:
        return MethodSettings(method, self.samples, self.seed, self.chains, self.damping)

    def method_menu(self) -> Control:
        return ui.menu("Method", METHOD_NAMES, self.method, self.sets("method"))

    def damping_and_seed(self, methods: Collection[Method]) -> list[Control]:
        """Those of the two controls that these methods use."""
        shown: list[Control] = []
        if "loopy" in methods:
            values = sorted({0, 0.3, 0.5, 0.7, 0.9, self.damping or 0})
            options = {None: "Damping: as needed"} | {d: f"Damping {d:g}" for d in values}
            shown.append(ui.menu("Damping", options, self.damping, self.sets("damping")))
        if any(method != "loopy" for method in methods):
            shown.append(ui.number("Seed", self.seed, self.sets("seed"), min=0, max=10**9))
        return shown
