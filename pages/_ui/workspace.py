"""One visitor's open document, with all that the pages remember about it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from bnviz.analysis import answering
from bnviz.analysis.beliefs import Beliefs
from bnviz.analysis.checks import Verdict
from bnviz.editing import AddArrow, Edit, ShowCopy, apply
from bnviz.editing.carrying import carried
from bnviz.editing.history import History
from bnviz.errors import BnvizError, DirectedCycle, InvalidEdit
from bnviz.formats import files
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.question import Question
from bnviz.model.settings import Settings
from bnviz.views.cards import with_positions
from bnviz.views.plates import stand_in
from bnviz.views.scene import Json
from bnviz.views.verdicts import finding_of
from pages._ui.job import Job
from pages._ui.memo import Memo
from pages._ui.playback import Playback
from pages._ui.reckoner import Reckoner
from pages._ui.table_view import TableView

if TYPE_CHECKING:
    from pages._ui.learn.lab import Lab


@dataclass(frozen=True)
class Notice:
    """Something to tell the user once. `cycle` is the cycle that a refused arrow would close."""

    lines: list[str]
    is_error: bool = False
    cycle: tuple[str, ...] = ()
    id: str = field(default_factory=lambda: uuid4().hex)


class Workspace:
    """`id` tells the browser one opened document from the next.

    A `disposable` document, such as an untouched example, is not worth a place among the recent.
    An `unchanged_link` has one, but a new tab opens the user's own work before it.
    `unopened` is the id of the last stored document that could not be opened.
    `left` is the last edited document that was closed, with its id: its final edit may not have
    reached the browser yet. `stop` is the lesson's stop on show, and `delivery` the last thing made
    for the browser to hand to the user. `running` holds the unfinished jobs that the page shows.
    """

    def __init__(self) -> None:
        self.notice: Notice | None = None
        self.clipboard: tuple[Document, list[str]] | None = None
        self.kept_choices = ""
        self.wide_table = False
        self.openings = 0
        self.wanted: tuple[Network, bool] | None = None
        self.unopened: str | None = None
        self.left: tuple[str, Document] | None = None
        self.wanted_page: str | None = None
        self.delivery: Json | None = None
        self.running: list[Job[Any]] = []
        self._edited = False
        self.open(Document(), disposable=True)

    def open(self, document: Document, *, id: str | None = None, disposable: bool = False) -> None:
        """Turn to another document. The browser keeps the one before among the recent."""
        if self._edited:
            self.left, self._edited = (self.id, self.document), False
        self.history = History(replace(document, network=with_positions(document.network)))
        self.openings += 1
        self.id: str = id or uuid4().hex
        self.disposable = disposable
        self.unchanged_link = False
        self.selected: list[str] = []
        self.playback, self.homework = Playback(), Playback()
        self.stop: int | None = None
        self.revealed: tuple[str, str] | None = None
        self.notice = None
        self.memo = Memo()
        self.tuning: tuple[Document, str] | None = None
        self.pending_do: tuple[str, str] | None = None  # it waits for an arrow's direction
        self.table_view = TableView()
        self._reckoner = Reckoner(self.memo, self.running)

    def open_beside(self, document: Document, notices: list[str], *, own: bool = False) -> None:
        """Open something else, and say where the work in hand has gone. An `own` one is kept."""
        if not self.disposable:
            name = self.document.network.name or "Untitled"
            notices = [*notices, f"Your own work, {name}, is kept under Open in the Editor."]
        self.open(document, disposable=not own)
        self.tell(notices)

    def want(self, network: Network, *, own: bool = False) -> None:
        """Ask for a network, to open after any edit sent with the click. An `own` one is kept."""
        self.wanted = network, own

    def open_wanted(self) -> None:
        if self.wanted is not None:
            network, own = self.wanted
            self.open(Document(network), disposable=not own)
            self.wanted = None

    def open_file(self, data: bytes, file: str, encoding: str | None = None) -> None:
        """Open a file's content. If it cannot be read, say why and leave the document as it is."""
        self.openings += 1
        with self.reporting():
            document, notices = files.from_bytes(data, file, mend=True, encoding=encoding)
            network = document.network
            network = with_positions(network, spread=not files.drawn_by_bnviz(data, file))
            name = network.name or PurePath(file).name.split(".")[0]
            self.open(replace(document, network=replace(network, name=name)))
            self.tell(notices)

    @property
    def document(self) -> Document:
        return self.history.current

    @cached_property
    def lab(self) -> "Lab":
        """It outlives the document, and is loaded only for those who use it."""
        from pages._ui.learn import choices
        from pages._ui.learn.lab import Lab

        return Lab(lambda: self.document.network, self.running, choices.read(self.kept_choices))

    def learning_choices(self) -> str:
        """For the browser to keep, and to hand back as `kept_choices`."""
        if "lab" not in vars(self):
            return self.kept_choices
        from pages._ui.learn import choices

        return choices.write(self.lab.choices)

    @property
    def question(self) -> Question:
        return answering.settled(self.document, self.selected)

    def ask(self, question: Question) -> None:
        """A question is saved with the document, but is no edit and no step to undo."""
        if question not in (self.document.question, self.question):
            self._keep()
        self.history.amend(replace(self.document, question=question))

    def set(self, settings: Settings) -> None:
        """Like the question, they are saved but not undone."""
        if settings != self.document.settings:
            self._keep()
        self.history.amend(replace(self.document, settings=settings))

    def _keep(self) -> None:
        """The document now holds work of the user's own."""
        self.disposable, self.unchanged_link, self._edited = False, False, True

    def visit(self, at: int | None) -> None:
        """Go to a stop of the lesson. Undo brings back the findings that it replaces."""
        stops = self.document.lesson.stops
        if at is not None:
            if at >= len(stops):
                raise InvalidEdit(f"The lesson has no stop {at + 1}.")
            stop = stops[at]
            self.history.record(replace(self.document, findings=stop.findings))
            if stop.page == "step-through":
                self.history.amend(replace(self.document, question=stop.question))
            if stop.page == "learn":
                self.lab.restore(stop.study)
            if hasattr(stop.settings, stop.page):
                shown = {stop.page: getattr(stop.settings, stop.page)}
                settings = replace(self.document.settings, **shown)
                self.history.amend(replace(self.document, settings=settings))
            if len(stop.cycle) == 2:
                with self.reporting():
                    apply(self.document, AddArrow(*stop.cycle))
            if stop.page != "editor":
                self.playback.jump(stop.step, stop.summed)
            self.select(list(stop.selected))
            self.wanted_page = stop.page
        self.stop = at

    def deliver(self, kind: str, **content: object) -> None:
        self.delivery = {"id": uuid4().hex, "kind": kind, **content}

    def exact_beliefs(self) -> Beliefs:
        return self._reckoner.exact_beliefs(self.document)

    def beliefs(self) -> Beliefs:
        return self._reckoner.beliefs(self.document)

    def verdicts(self) -> list[Verdict]:
        return self._reckoner.verdicts(self.document)

    @property
    def just_tuned(self) -> str:
        """The step to undo in words, if it is a change made from the Sensitivity tab."""
        return self.tuning[1] if self.tuning and self.tuning[0] is self.history.previous else ""

    def reveal(self, name: str) -> None:
        """Turn to the editor, with this node selected and in view."""
        if (copy := self.document.network.copies.get(name)) and copy.plate.shown:
            self.edit(ShowCopy(copy.plate.name, copy.number))
        self.select([name])
        self.revealed, self.wanted_page = (uuid4().hex, name), "editor"

    def selected_node(self) -> Node | None:
        return self.document.network[self.selected[0]] if len(self.selected) == 1 else None

    def select(self, names: list[str]) -> None:
        network = self.document.network
        self.selected = [
            *dict.fromkeys(stand_in(network, name) for name in names if name in network)
        ]
        if node := self.selected_node():  # so that typing cannot change the kind of view
            self.table_view = self.table_view.of(network, node)

    def edit(self, edit: Edit) -> None:
        with self.reporting(), self._changing():
            document, notices = apply(self.document, edit)
            held = [each.holds for each in self.verdicts()]
            self.history.record(document)
            if len(held) == len(verdicts := self.verdicts()):
                broken = (
                    each
                    for each, before in zip(verdicts, held, strict=True)
                    if before and not each.holds
                )
                notices += [f"This breaks an expectation. {finding_of(each)}" for each in broken]
            self.tell(notices)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _travel(self, step: Callable[[], None]) -> None:
        was = self.document
        with self._changing():
            step()
        self.history.amend(carried(was, self.document))

    def tell(self, lines: list[str]) -> None:
        if lines:
            self.notice = Notice(lines)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn what the user's input made go wrong into a notice."""
        try:
            yield
        except BnvizError as error:
            cycle = error.cycle if isinstance(error, DirectedCycle) else ()
            self.notice = Notice([str(error)], is_error=True, cycle=cycle)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Select the nodes that appear by adding, pasting or renaming."""
        before = self.document
        yield
        if self.document is not before:
            self._keep()
            appeared = [name for name in self.document.network.names if name not in before.network]
            copies = self.document.network.copies
            once = {
                copies[name].stem if name in copies else name: name for name in reversed(appeared)
            }
            self.select([*reversed(once.values())] or self.selected)
