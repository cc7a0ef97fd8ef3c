"""The Undo and Redo commands, which several pages offer."""

from dataclasses import dataclass

from bnviz.screens.session.command import Command
from bnviz.screens.session.workspace import Workspace


@dataclass(frozen=True)
class Undo(Command):
    def run(self, workspace: Workspace) -> None:
        workspace.undo()


@dataclass(frozen=True)
class Redo(Command):
    def run(self, workspace: Workspace) -> None:
        workspace.redo()
