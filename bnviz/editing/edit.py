"""What an edit is, and the working copy that it is made on."""

import re
from abc import ABC, abstractmethod
from collections.abc import Container
from itertools import chain, count
from typing import NamedTuple

from bnviz.editing import origins
from bnviz.errors import in_words
from bnviz.model import attempt
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.spelling import Spelling


class Outcome(NamedTuple):
    """The document after an edit, and what the user must be told about it."""

    document: Document
    notices: list[str]


class Edit(ABC):
    """A frozen dataclass that describes one change."""

    @abstractmethod
    def make(self, change: "Change") -> None:
        """Carry the edit out on a working copy."""


class Change:
    """A working copy of a document. `before` stays as it was, for edits that need its numbers.

    Findings, the question, the lesson and the homework follow the new names in `renamed` and
    `restated`.
    """

    def __init__(self, before: Document) -> None:
        self.plates = list(before.network.plates)
        self._restatings: list[dict[tuple[str, str], str]] = []
        self._start(before)

    def _start(self, before: Document) -> None:
        self.before = before
        self.network = before.network
        self.nodes = {node.name: node for node in before.network}
        self.findings = dict(before.findings)
        self.drafts = {name: dict(rows) for name, rows in before.drafts.items()}
        self.lesson = before.lesson
        self.homework = before.homework
        self.renamed: dict[str, str] = {}
        self.restated: dict[tuple[str, str], str] = {}
        self._restatings.append(self.restated)
        self.about: dict[str, str] = {}
        self.notices: list[str] = []

    def follow(self, edit: Edit) -> None:
        """Finish what is done so far, then make another edit on top of it."""
        plates, self.plates = self.plates, []  # the copies may differ until the end
        document, notices = self.outcome()
        self.plates = plates
        self._start(document)
        self.notices = notices
        edit.make(self)

    def became(self, name: str, state: str) -> str:
        """What a state is called by now, through all the edits followed."""
        for restated in self._restatings:
            state = restated.get((name, state), state)
        return state

    def withdraw_lost(self, name: str, states: Container[str]) -> None:
        """Withdraw the node's finding if its state is not among those left."""
        state = self.findings.get(name)
        if state is not None and self.restated.get((name, state), state) not in states:
            del self.findings[name]
            self.notices.append(f"Withdrew the finding {name}={state}.")

    def children(self, name: str) -> list[Node]:
        return [node for node in self.nodes.values() if name in node.parents]

    def remove(self, name: str) -> None:
        for by_name in (self.nodes, self.findings, self.drafts):
            by_name.pop(name, None)

    def outcome(self) -> Outcome:
        network, nodes = self.network, tuple(self.nodes.values())
        notices = self.notices
        if self.about or nodes != network.nodes or tuple(self.plates) != network.plates:
            changes = network, self.nodes, self.renamed, self.restated
            tallies, dropped = origins.tallies(*changes)
            about = {"name": network.name, "note": network.note, "source": network.source}
            readings, notices = origins.readings(*changes), [*notices, *dropped]
            network = Network(
                nodes,
                readings=readings,
                tallies=tallies,
                plates=self.plates,
                **(about | self.about),
            )
        spelling = Spelling(network, self.renamed, self.restated)
        findings = spelling.findings(self.findings)
        spelling.check()
        lesson, homework = self.lesson.respelt(spelling), attempt.respelt(self.homework, spelling)
        lost = [name if state is None else f"{name}={state}" for name, state in spelling.lost]
        if lost:
            gone = in_words(list(dict.fromkeys(lost)))
            words = f"The lesson or homework mentioned {gone}. Check that its steps still fit."
            notices = [*notices, words]
        question = self.before.question.respelt(spelling)
        settings = self.before.settings.respelt(spelling)
        return Outcome(
            Document(network, findings, self.drafts, question, lesson, homework, settings), notices
        )


def free_name(wanted: str, taken: Container[str]) -> str:
    """The name itself or, if that is taken, the name with the next free number.

    >>> free_name("Test 2", ["Test", "Test 2"])
    'Test 3'
    """
    stem = re.sub(r" \d{1,9}$", "", wanted)
    numbered = (f"{stem} {number}" for number in count(2))
    return next(name for name in chain([wanted], numbered) if name not in taken)
