"""Commands from the Learn page."""

from dataclasses import dataclass
from typing import Literal
from uuid import uuid4

from streamlit import runtime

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


@dataclass(frozen=True)
class OfferItems(Command):
    """The browser asks where it can fetch some of the Learn page's items, to store them."""

    digests: list[str]

    def run(self, workspace: Workspace) -> None:
        addresses = {}
        for digest in self.digests:
            content = workspace.lab.items.get(digest)
            addresses[digest] = None if content is None else _address(digest, content)
        workspace.deliver("items", addresses=addresses)


def _address(digest: str, content: bytes) -> str:
    """It is served from memory for the next two runs. The random name makes it unguessable."""
    files = runtime.get_instance().media_file_mgr
    return files.add(content, "application/octet-stream", digest, uuid4().hex, True)


@dataclass(frozen=True)
class ItemsLost(Command):
    """The browser no longer has these items."""

    digests: list[str]

    def run(self, workspace: Workspace) -> None:
        workspace.lab.items.lost.update(self.digests)
