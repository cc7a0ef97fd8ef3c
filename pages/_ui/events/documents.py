"""Commands that open a document, or make a link to one."""

from dataclasses import dataclass, field, replace
from typing import Any, get_args

from pydantic import NonNegativeInt, PositiveInt

import bnviz
from bnviz.formats import files, link, native
from bnviz.model.document import Document
from bnviz.model.lesson import Setup
from pages._ui.events.command import Command
from pages._ui.launch import launch_file
from pages._ui.workspace import Workspace

_RESTORED = (
    "The server was restarted, or out of reach for a while. Your work is restored from this "
    "browser. Undo starts afresh."
)
_NO_COUNTS = (
    "The link leaves out the counts behind the learned tables, since they can disclose the data. "
    "The .bnviz.json file keeps them."
)
FIRST_EXAMPLE = "asia"
PAGES = (
    "editor",
    "step-through",
    "probability",
    "approximate",
    "analyse",
    "homework",
    "learn",
    "lessons",
)


@dataclass(frozen=True)
class Place:
    """Where a reader is in a document: the player's step, and the lesson's stop.

    A link's place may be mistyped, and then its document opens at the start.
    """

    step: PositiveInt | str = "question"
    stop: NonNegativeInt | None = None

    def go(self, workspace: Workspace, *, keep_learning: bool = False) -> None:
        """With `keep_learning`, the choices on the Learn page stay and the stop's are not used."""
        named = [name for name in get_args(Setup) if name == self.step] or ["question"]
        workspace.playback.jump(self.step if isinstance(self.step, int) else named[0])
        stops, workspace.stop = workspace.document.lesson.stops, None
        if self.stop is not None and self.stop < len(stops):
            workspace.stop = self.stop
            if stops[self.stop].page == "learn" and not keep_learning:
                workspace.lab.restore(stops[self.stop].study)


@dataclass(frozen=True)
class Restore(Command):
    """Open a document that the browser stored, and apply the events that it does not include."""

    id: str
    text: str
    title: str = ""
    disposable: bool = False
    unsaved: list[dict[str, Any]] = field(default_factory=list)

    def run(self, workspace: Workspace) -> None:
        self.open(workspace)
        self.catch_up(workspace)

    def open(self, workspace: Workspace) -> None:
        """The limit on a file's size does not apply: whatever was held must come back."""
        workspace.openings += 1
        workspace.unopened = self.id
        file = f"The stored copy of {self.title}{files.NATIVE.extension}"
        opened = native.read(self.text.encode(errors="replace").decode(), file, mend=True)
        workspace.open(opened.document, id=self.id, disposable=self.disposable)
        workspace.unopened = None
        workspace.tell(opened.notices)

    def catch_up(self, workspace: Workspace) -> None:
        from pages._ui.events import handle  # it imports this module

        for event in self.unsaved:
            handle(workspace, event)


@dataclass(frozen=True)
class Resume(Command):
    """A page's first event: its stored work, the command line's file, or else an example.

    It comes `again` when the server has forgotten a page that is still open.
    """

    stored: Restore | None = None
    again: bool = False
    learning: str = ""
    launch: bool = False
    place: Place = field(default_factory=Place)

    def run(self, workspace: Workspace) -> None:
        workspace.kept_choices = self.learning
        workspace.open(Document(bnviz.example(FIRST_EXAMPLE)), disposable=True)
        if self.launch and (file := launch_file()):
            workspace.open_file(file.data, file.name)
        elif self.stored:
            self.stored.open(workspace)
            self.place.go(workspace, keep_learning=bool(self.learning))
            if self.again:
                workspace.tell([_RESTORED])
            self.stored.catch_up(workspace)


@dataclass(frozen=True)
class OpenLink(Command):
    """Open a link's document as a new one. The reader's own stays among the recent.

    A link made on the Lessons page plays the lesson from its start.
    """

    data: str
    page: str = ""
    place: Place = field(default_factory=Place)

    def run(self, workspace: Workspace) -> None:
        document, notices = link.read(self.data)
        workspace.open_beside(document, notices, own=True)
        workspace.unchanged_link = True
        self.place.go(workspace)
        if self.page == "lessons" and document.lesson.stops:
            workspace.visit(0)
        elif self.page in PAGES:
            workspace.wanted_page = self.page


@dataclass(frozen=True)
class MakeLink(Command):
    """Nobody can see into a link before sharing it, so it carries no counts from data."""

    def run(self, workspace: Workspace) -> None:
        document = replace(workspace.document, question=workspace.question)
        if document.network.tallies:
            document = replace(document, network=replace(document.network, tallies={}))
            workspace.tell([_NO_COUNTS])
        workspace.deliver("link", data=link.write(document))
