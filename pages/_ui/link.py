"""The server's end of the link with one browser page.

Streamlit drops events that come fast. So the browser numbers its events and sends all that are
not yet acknowledged, and each is applied here exactly once, in order.
"""

from collections.abc import Callable
from dataclasses import asdict
from itertools import count
from typing import Any, TypeVar
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from bnviz.errors import counted
from bnviz.formats import native
from bnviz.model.document import Document
from bnviz.views.scene import Json
from pages._ui import events
from pages._ui.launch import busy_port, launch_file
from pages._ui.workspace import Workspace

Subject = TypeVar("Subject")


class _Outbox(BaseModel):
    session: str
    page: str
    first: int  # the number of the first event
    events: list[dict[str, Any]]
    holds: dict[str, int]  # the revision of each parcel that the browser has


class Link:
    def __init__(self) -> None:
        self.workspace = Workspace()
        self.session = uuid4().hex
        self._page: str | None = None
        self._applied = 0
        self._holds: dict[str, int] = {}
        self._parcels: dict[str, tuple[object, int, object]] = {}
        self._revisions = count(1)

    @property
    def resumed(self) -> bool:
        return self._applied > 0

    def receive(self, message: object) -> None:
        try:
            outbox = _Outbox.model_validate(message)
        except ValidationError:
            return
        if outbox.session != self.session:
            return  # meant for a server that has since restarted; the browser will start over
        if outbox.page != self._page:
            self._page, self._applied = outbox.page, 0
        self._holds = outbox.holds
        for number, event in enumerate(outbox.events, outbox.first):
            if number == self._applied + 1:
                self._applied = number
                events.handle(self.workspace, event)

    def parcel(self, name: str, subject: Subject, make: Callable[[Subject], object]) -> Json:
        """Bulky data about `subject`: made once, and sent until the browser says that it has it."""
        if name not in self._parcels or self._parcels[name][0] is not subject:
            self._parcels[name] = subject, next(self._revisions), make(subject)
        _, revision, value = self._parcels[name]
        held = self._holds.get(name) == revision
        return {"name": name, "revision": revision, "value": None if held else value}

    def status(self) -> Json:
        """The acknowledgement, with the document for the browser to store."""
        launch, workspace = launch_file(), self.workspace
        status = {
            "session": self.session,
            "page": self._page,
            "applied": self._applied,
            "launch": launch and {"digest": launch.digest, "run": launch.run},
            "busyPort": busy_port(),
        }
        if not self.resumed:
            return status
        network = self.parcel("network", workspace.document.network, native.write_network)
        return status | {
            "notice": workspace.notice and asdict(workspace.notice),
            "left": workspace.left and self.parcel("left", workspace.left, _closed),
            "document": _entry(workspace.id, workspace.document, workspace.disposable)
            | {"unchangedLink": workspace.unchanged_link},
            "network": network,
            "view": _view(workspace),
            "unopened": workspace.unopened,
            "learning": workspace.learning_choices(),
            "lesson": _lesson(workspace),
            "destination": workspace.playback.destination,
            "delivery": workspace.delivery and self.parcel("delivery", workspace.delivery, dict),
        }


def _view(workspace: Workspace) -> list[Json]:
    """The events that choose the same nodes and rows in a new session. Some edits act on those."""
    node = workspace.selected_node()
    given = workspace.table_view.of(workspace.document.network, node).given if node else {}
    filters = ({"kind": "Filter", "parent": p, "state": state} for p, state in given.items())
    return [{"kind": "Select", "nodes": workspace.selected}, *filters]


def _lesson(workspace: Workspace) -> Json:
    lesson, at = workspace.document.lesson, workspace.stop
    if at is None or at >= len(lesson.stops):
        return {"title": lesson.title, "count": len(lesson.stops), "at": None, "caption": ""}
    caption = lesson.stops[at].caption
    return {"title": lesson.title, "count": len(lesson.stops), "at": at, "caption": caption}


def _entry(id: str, document: Document, disposable: bool) -> Json:
    """All that the browser stores of a document but its network's text."""
    findings = f", {counted(len(document.findings), 'finding')}" if document.findings else ""
    return {
        "id": id,
        "title": document.network.name or "Untitled",
        "summary": counted(len(document.network), "node") + findings,
        "empty": not document.network,
        "disposable": disposable,
        "work": native.write_work(document),
    }


def _closed(left: tuple[str, Document]) -> Json:
    id, document = left
    network = native.write_network(document.network)
    return {"document": _entry(id, document, disposable=False), "network": network}
