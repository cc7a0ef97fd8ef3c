"""Commands from the selected node's table."""

from dataclasses import dataclass, replace

from bnviz.editing import FillRows, PickOutcome, RemarkOn, TypeCells, TypeGate, UseGate
from bnviz.errors import InvalidEdit
from pages._ui.events.command import NOT_UNDERSTOOD, Command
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
class FillShown(Command):
    node: str
    text: str

    def run(self, workspace: Workspace) -> None:
        workspace.edit(FillRows(self.node, _filter(workspace, self.node), self.text))


@dataclass(frozen=True)
class PickForShown(Command):
    node: str
    state: str

    def run(self, workspace: Workspace) -> None:
        workspace.edit(PickOutcome(self.node, _filter(workspace, self.node), self.state))


@dataclass(frozen=True)
class RemarkOnShown(Command):
    node: str
    text: str | None = None
    source: str | None = None

    def run(self, workspace: Workspace) -> None:
        workspace.edit(RemarkOn(self.node, _filter(workspace, self.node), self.text, self.source))


def _filter(workspace: Workspace, name: str) -> dict[str, str]:
    """It is not sent along, because a control may have been drawn before the latest `Filter`."""
    if not (node := workspace.selected_node()) or node.name != name:
        raise InvalidEdit(f"{name} is no longer selected, so its rows were left as they are.")
    return workspace.table_view.of(workspace.document.network, node).given


@dataclass(frozen=True)
class TypeCell(Command):
    """`row` is a table's by its number, or a gate's as (parent, state)."""

    node: str
    row: int | tuple[int, int]
    state: str
    text: str

    def run(self, workspace: Workspace) -> None:
        Together([self]).run(workspace)


@dataclass(frozen=True)
class Together(Command):
    """The cells of one table that were pasted at once, as one edit."""

    events: list[TypeCell]

    def run(self, workspace: Workspace) -> None:
        if len({(each.node, type(each.row)) for each in self.events}) != 1:
            raise InvalidEdit(NOT_UNDERSTOOD)
        node = self.events[0].node
        rows = [(e.row, e.state, e.text) for e in self.events if isinstance(e.row, int)]
        causes = [(e.row, e.state, e.text) for e in self.events if isinstance(e.row, tuple)]
        # Otherwise the cell that was gone to would take the cursor back.
        workspace.table_view = replace(workspace.table_view, wanted=None)
        workspace.edit(TypeCells(node, rows) if rows else TypeGate(node, causes))
