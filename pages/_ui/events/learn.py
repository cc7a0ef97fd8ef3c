"""Commands from the Learn page."""

from dataclasses import dataclass
from typing import Literal

from pages._ui.events.command import Command
from pages._ui.workspace import Workspace


@dataclass(frozen=True)
class Choose(Command):
    """A click on the row with this key in one of the page's tables, or on a cell of it."""

    what: Literal["column", "value", "node", "cell"]
    key: str
    column: int = 0

    def run(self, workspace: Workspace) -> None:
        lab = workspace.lab
        if self.what == "node":
            lab.set(node=self.key)
        lab.chosen[self.what] = self.key, self.column
