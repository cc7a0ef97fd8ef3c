"""Commands from the selected node's table."""

from dataclasses import dataclass, replace

from bnviz.editing import TypeCells, UseGate
from pages._ui.events.command import Command
from pages._ui.table_view import Kind
from pages._ui.workspace import Workspace


@dataclass(frozen=True)
class ShowTable(Command):
    """Only the choice of a noisy gate changes the node."""

    shown: Kind | None = None
    tools: bool | None = None

    def run(self, workspace: Workspace) -> None:
        if node := workspace.selected_node():
            view = workspace.table_view.of(workspace.document.network, node)
            tools = view.tools if self.tools is None else self.tools
            workspace.table_view = replace(
                view, kind=self.shown or view.kind, tools=tools, wanted=None
            )
            if self.shown == "noisy" and not node.gate:
                workspace.edit(UseGate(node.name))


@dataclass(frozen=True)
class Filter(Command):
    """Show only the rows with this state of a parent. With no parent, show them all."""

    parent: str | None = None
    state: str | None = None

    def run(self, workspace: Workspace) -> None:
        if node := workspace.selected_node():
            view = workspace.table_view.of(workspace.document.network, node)
            given = {**view.given, self.parent: self.state} if self.parent else {}
            workspace.table_view = replace(view, given={p: s for p, s in given.items() if s})


@dataclass(frozen=True)
class TypeCell(Command):
    node: str
    row: int
    state: str
    text: str

    def run(self, workspace: Workspace) -> None:
        workspace.edit(TypeCells(self.node, [(self.row, self.state, self.text)]))
