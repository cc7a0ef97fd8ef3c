"""Commands from the grid of the selected node's table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bnviz.editing import DiscardDrafts, FillRest, Normalise, TypeCells
from bnviz.errors import InvalidEdit
from bnviz.model.network import Network
from bnviz.screens.session.command import Command
from bnviz.screens.session.workspace import Workspace


@dataclass(frozen=True)
class Cell:
    """The text for P(state | given)."""

    given: dict[str, str]
    state: str
    text: str


@dataclass(frozen=True)
class TypeInGrid(Command):
    """Type in the grid. Rows are matched by name, since the grid may be sorted or out of date."""

    node: str
    cells: list[Cell]

    def run(self, workspace: Workspace) -> None:
        network = workspace.document.network
        cells = [(_row(network, self.node, c.given), c.state, c.text) for c in self.cells]
        workspace.edit(TypeCells(self.node, cells))


@dataclass(frozen=True)
class MendDrafts(Command):
    node: str
    how: Literal["fill", "normalise", "discard"]

    def run(self, workspace: Workspace) -> None:
        if self.node not in workspace.document.drafts:
            workspace.notices.tell(["This table has no draft rows. Type a number in a row first."])
        elif self.how == "discard":
            workspace.edit(DiscardDrafts(self.node))
        else:
            workspace.edit(FillRest(self.node) if self.how == "fill" else Normalise(self.node))


def _row(network: Network, name: str, given: Mapping[str, str]) -> int:
    parents = network[name].parents
    if set(given) != set(parents):
        raise InvalidEdit(f"The parents of {name} have changed. Type that number again.")
    return network.row_number(name, tuple(network[p].index(given[p]) for p in parents))
