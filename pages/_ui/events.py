"""What the browser can ask for: the engine's edits, and a few commands for the workspace."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

import bnviz
from bnviz import editing
from bnviz.errors import InvalidEdit
from bnviz.formats import files
from bnviz.model.document import Document
from bnviz.model.node import Position
from bnviz.views.cards import tidy_positions
from pages._ui.launch import launch_file
from pages._ui.workspace import Workspace

FIRST_EXAMPLE = "asia"


class Command(ABC):
    @abstractmethod
    def run(self, workspace: Workspace) -> None: ...


@dataclass(frozen=True)
class Restore(Command):
    """Open a document that the browser stored."""

    id: str
    text: str
    title: str = ""
    disposable: bool = False

    def run(self, workspace: Workspace) -> None:
        workspace.openings += 1
        file = f"The stored copy of {self.title}{files.NATIVE.extension}"
        opened = files.from_bytes(self.text.encode(errors="replace"), file, mend=True)
        workspace.open(opened.document, id=self.id, disposable=self.disposable)
        workspace.tell(opened.notices)


@dataclass(frozen=True)
class Resume(Command):
    """A page's first event: its stored work, the command line's file, or else an example."""

    stored: Restore | None = None
    launch: bool = False

    def run(self, workspace: Workspace) -> None:
        workspace.open(Document(bnviz.example(FIRST_EXAMPLE)), disposable=True)
        if self.launch and (file := launch_file()):
            workspace.open_file(file.data, file.name)
        elif self.stored:
            self.stored.run(workspace)


@dataclass(frozen=True)
class Select(Command):
    nodes: list[str]

    def run(self, workspace: Workspace) -> None:
        workspace.select(self.nodes)


@dataclass(frozen=True)
class Undo(Command):
    def run(self, workspace: Workspace) -> None:
        workspace.undo()


@dataclass(frozen=True)
class Redo(Command):
    def run(self, workspace: Workspace) -> None:
        workspace.redo()


@dataclass(frozen=True)
class Tidy(Command):
    def run(self, workspace: Workspace) -> None:
        workspace.edit(editing.Move(tidy_positions(workspace.document.network)))


@dataclass(frozen=True)
class Copy(Command):
    nodes: list[str]

    def run(self, workspace: Workspace) -> None:
        workspace.clipboard = workspace.document, self.nodes


@dataclass(frozen=True)
class PasteAt(Command):
    """Paste the copied nodes with their middle at a point."""

    position: Position

    def run(self, workspace: Workspace) -> None:
        if not workspace.clipboard or not workspace.clipboard[1]:
            raise InvalidEdit("There is nothing to paste. Select some nodes and copy them first.")
        source, names = workspace.clipboard
        xs, ys = zip(*(source.network[name].position or (0, 0) for name in names), strict=True)
        x, y = self.position
        offset = x - (min(xs) + max(xs)) / 2, y - (min(ys) + max(ys)) / 2
        workspace.edit(editing.Paste(source, names, offset))


@dataclass(frozen=True)
class Fetch(Command):
    """Ask for the player's frames around a step."""

    step: NonNegativeInt

    def run(self, workspace: Workspace) -> None:
        workspace.playback.playhead = self.step


_REQUESTS: tuple[type[Command | editing.Edit], ...] = (
    *Command.__subclasses__(),
    editing.AddNode,
    editing.RenameNode,
    editing.Move,
    editing.Describe,
    editing.DescribeNode,
    editing.Remove,
    editing.AddArrow,
    editing.ReverseArrow,
    editing.AddState,
    editing.RenameState,
    editing.MoveState,
    editing.MergeStates,
    editing.RemoveState,
    editing.UseStates,
    editing.ToggleFinding,
    editing.Withdraw,
)
_KINDS = {kind.__name__: kind for kind in _REQUESTS}


def handle(workspace: Workspace, event: Mapping[str, Any]) -> None:
    """Carry out one event. Whatever is wrong with it becomes a notice."""
    with workspace.reporting():
        try:
            request = _adapter(event["kind"]).validate_python(event)
        except (KeyError, TypeError, ValidationError):
            raise InvalidEdit(
                "The browser sent an edit that bnviz does not understand. Reload the page."
            ) from None
        if isinstance(request, Command):
            request.run(workspace)
        else:
            workspace.edit(request)


@cache
def _adapter(kind: str) -> TypeAdapter[Command | editing.Edit]:
    return TypeAdapter(_KINDS[kind])
