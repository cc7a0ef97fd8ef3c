"""Commands from the selected node's table."""

from dataclasses import dataclass, replace

from bnviz.editing import (
    FillRows,
    PickOutcome,
    RemarkOn,
    SwitchOff,
    TypeCells,
    TypeGate,
    UseGate,
    UseLogic,
)
from bnviz.errors import InvalidEdit
from bnviz.model.logic import Logic, as_input
from bnviz.model.node import Node
from bnviz.screens.session.command import Command
from bnviz.screens.session.table_view import Kind, TableView
from bnviz.screens.session.workspace import Workspace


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
            if self.shown:
                new = self.shown == "noisy" and not node.gate
                _fill(
                    workspace, node, replace(workspace.table_view, filling="gate" if new else None)
                )


@dataclass(frozen=True)
class ChooseRule(Command):
    """With no rule, put away the states that the last one counted."""

    node: str
    rule: Logic | None = None

    def run(self, workspace: Workspace) -> None:
        node, view = _selected(workspace, self.node)
        _fill(workspace, node, replace(view, filling=self.rule))


@dataclass(frozen=True)
class ChooseAbsent(Command):
    """The state of the node, or of a parent, that counts as "no" in its rule or gate."""

    node: str
    of: str
    state: str

    def run(self, workspace: Workspace) -> None:
        node, view = _selected(workspace, self.node)
        _fill(workspace, node, replace(view, absent={**view.absent, self.of: self.state}))
        if node.gate and not view.filling:
            workspace.edit(SwitchOff(node.name, self.of, self.state))


def _fill(workspace: Workspace, node: Node, view: TableView) -> None:
    """Apply the rule or make the gate, unless it must first be told which states count."""
    workspace.table_view, network = view, workspace.document.network
    if view.filling and all(as_input(n, network[n].states, view.absent) for n in node.family):
        if view.filling == "gate":
            workspace.table_view = replace(view, filling=None)
            workspace.edit(UseGate(node.name, view.absent))
        else:
            workspace.edit(UseLogic(node.name, view.filling, view.absent))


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
    return _selected(workspace, name)[1].given


def _selected(workspace: Workspace, name: str) -> tuple[Node, TableView]:
    if not (node := workspace.selected_node()) or node.name != name:
        raise InvalidEdit(f"{name} is no longer selected, so its rows were left as they are.")
    return node, workspace.table_view.of(workspace.document.network, node)


@dataclass(frozen=True)
class TypeCell(Command):
    """`row` is a table's by its number, or a gate's as (parent, state)."""

    node: str
    row: int | tuple[int, int]
    state: str
    text: str

    def run(self, workspace: Workspace) -> None:
        # Otherwise the cell that was gone to would take the cursor back.
        workspace.table_view = replace(workspace.table_view, wanted=None)
        if isinstance(self.row, int):
            workspace.edit(TypeCells(self.node, [(self.row, self.state, self.text)]))
        else:
            workspace.edit(TypeGate(self.node, [(self.row, self.state, self.text)]))
