"""The server's end of the channel to one browser page.

Streamlit drops events that come fast. So the browser numbers its events and sends all that are
not yet acknowledged, and each is applied here exactly once, in order.
"""

from dataclasses import asdict
from typing import Any
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from bnviz.document.document import Document
from bnviz.drawing.json_data import Json
from bnviz.formats import native
from bnviz.screens.events import handle
from bnviz.screens.learn.state import learning_choices
from bnviz.screens.lessons.position import LessonPosition
from bnviz.screens.session.host import Host
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.step_through.playback import Playback
from bnviz.wording import counted


class _Outbox(BaseModel):
    session: str
    page: str
    first: int  # the number of the first event
    events: list[dict[str, Any]]
    holds: dict[str, int]  # the revision of each cached payload that the browser has


class Channel:
    """One session's workspace, and the count of the events that have been applied to it."""

    def __init__(self, host: Host = Host()) -> None:  # noqa: B008 (a tuple)
        self.workspace = Workspace(host)
        self.session = uuid4().hex
        self._page: str | None = None
        self._applied = 0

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
        self.workspace.payloads.held = outbox.holds
        for number, event in enumerate(outbox.events, outbox.first):
            if number == self._applied + 1:
                self._applied = number
                handle(self.workspace, event)

    def status(self) -> Json:
        """The acknowledgement, with the document for the browser to store."""
        workspace = self.workspace
        launch, cached = workspace.host.launch, workspace.payloads.cached
        status = {
            "session": self.session,
            "page": self._page,
            "applied": self._applied,
            "launch": launch and {"digest": launch.digest, "run": launch.run},
            "busyPort": workspace.host.busy_port,
        }
        if not self.resumed:
            return status
        network = cached("network", workspace.document.network, native.write_network)
        return status | {
            "notice": workspace.notices.latest and asdict(workspace.notices.latest),
            "left": workspace.left and cached("left", workspace.left, _closed),
            "document": _entry(workspace.stored.id, workspace.document, workspace.stored.disposable)
            | {"unchangedLink": workspace.stored.unchanged_link},
            "network": network,
            "view": _view(workspace),
            "unopened": workspace.unopened,
            "job": workspace.jobs.status(),
            "learning": learning_choices(workspace),
            "lesson": _lesson(workspace),
            "destination": workspace.document_state(Playback).destination,
            "delivery": workspace.delivery and cached("delivery", workspace.delivery, dict),
        }


def _view(workspace: Workspace) -> list[Json]:
    """The events that choose the same nodes and rows in a new session. Some edits act on those."""
    node = workspace.selected_node()
    given = workspace.table_view.of(workspace.document.network, node).given if node else {}
    filters = ({"kind": "Filter", "parent": p, "state": state} for p, state in given.items())
    return [{"kind": "Select", "nodes": workspace.selected}, *filters]


def _lesson(workspace: Workspace) -> Json:
    lesson, at = workspace.document.lesson, workspace.document_state(LessonPosition).stop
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
