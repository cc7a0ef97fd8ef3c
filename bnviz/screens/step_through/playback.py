"""What the Step through page has worked out for the question in hand."""

from dataclasses import replace
from uuid import uuid4

from bnviz.document import answering
from bnviz.document.document import Document
from bnviz.document.lesson import Moment
from bnviz.document.question import Question
from bnviz.drawing.json_data import Json
from bnviz.drawing.player import (
    Notation,
    answer_in_words,
    elimination_script,
    next_choices,
    tree_script,
    working,
)
from bnviz.errors import InvalidQuery
from bnviz.export.reports.report import answer_warning
from bnviz.inference.trace import EliminationTrace, TreeTrace
from bnviz.screens.session.memo import Memo
from bnviz.screens.widgets.scenes import NO_NODES

TablePage = tuple[int, int, int]

_AHEAD = 8  # frames whose tables go out with a new script


class TraceView:
    """A trace with its script, and the pages of tables that were last asked for.

    `warning` says so if the answer rests on rows that were never filled in.
    """

    def __init__(self, trace: EliminationTrace | TreeTrace, question: Question) -> None:
        self.trace = trace
        self.warning = answer_warning(trace)
        self._notation = Notation(trace)
        self._pages: dict[TablePage, Json] = {}
        if isinstance(trace, TreeTrace):
            self.script = tree_script(trace, self._notation)
            return
        plain = question.algorithm == "elimination"
        self.script = elimination_script(trace, self._notation, pruning=question.prune and plain)
        if plain and question.mode == "pick":
            done = len(set(question.order.first).intersection(trace.order))
            self.script["picking"] = {"done": done, "choices": next_choices(trace, done)}
        if plain and question.mode == "compare":
            rival = answering.eliminate(trace.network, question, trace.given, question.rival)
            self.script["rival"] = TraceView(rival, replace(question, mode="watch")).script
            for script, each in ((self.script, trace), (self.script["rival"], rival)):
                last = script["cues"][-1]
                last["words"] = answer_in_words(each) or last["words"]

    def summed_at(self, moment: Moment) -> tuple[str, ...] | None:
        """The nodes that this step sums out: none for the answer, and None for any other frame."""
        steps = self.trace.steps
        if not isinstance(moment, int) or not 1 <= moment <= len(steps):
            return None
        return () if moment == len(steps) else steps[moment - 1].eliminated or None

    def step_summing(self, summed: tuple[str, ...], near: int) -> int:
        """The number of the step that `summed_at` would describe so, or `near` if there is none."""
        found = (
            number
            for number in range(1, len(self.trace.steps) + 1)
            if (nodes := self.summed_at(number)) is not None and set(nodes) == set(summed)
        )
        return min(found, key=lambda number: abs(number - near), default=near)

    def pages_from(self, moment: Moment) -> list[TablePage]:
        cues = self.script["cues"]
        start = next((at for at, cue in enumerate(cues) if cue["moment"] == moment), 0)
        near = cues[start : start + _AHEAD]
        numbers = (n for cue in near for n in (*cue["tables"], cue["term"]) if n is not None)
        return [(number, 0, 0) for number in numbers]

    def tables(self, pages: list[TablePage]) -> Json:
        known = [page for page in pages if page[0] < len(self._notation.symbols)]
        self._pages = {p: self._pages.get(p) or working(self._notation, *p) for p in known}
        return {",".join(map(str, page)): shown for page, shown in self._pages.items()}


class Playback:
    """`wanted` holds the pages of tables that the browser last asked for.

    The browser moves through the frames by itself. `destination` tells it once where to go.
    """

    def __init__(self) -> None:
        self.wanted: list[TablePage] = []
        self.destination: Json = {"id": uuid4().hex, "step": "question"}
        self._jumped = False
        self._summed: tuple[str, ...] | None = None
        self._messenger = answering.Messenger()
        self._memo = Memo()

    def jump(self, step: Moment, summed: tuple[str, ...] | None = None) -> None:
        """Go to a step. If `summed` is known, it decides, as the step's number may be outdated."""
        self._summed = summed
        self.destination, self._jumped = {"id": uuid4().hex, "step": step}, True

    def show(self, document: Document, question: Question) -> TraceView:
        earlier = answering.reusable(document, question.earlier)
        document, question = document.in_effect, replace(question, earlier=earlier, sent_for=None)
        asked = document.network, dict(document.findings), question

        def make() -> TraceView:
            self.wanted = []
            return TraceView(self._trace(document, question), question)

        shown = self._memo.keep("show", asked, make)
        if self._summed is not None and isinstance(step := self.destination["step"], int):
            self.jump(shown.step_summing(self._summed, step))
        if self._jumped or not self.wanted:
            self.wanted = shown.pages_from(self.destination["step"] if self._jumped else "question")
            self._jumped = False
        return shown

    def _trace(self, document: Document, question: Question) -> EliminationTrace | TreeTrace:
        network = document.network
        if not network:
            raise InvalidQuery(NO_NODES)
        if question.algorithm == "junction-tree":
            return self._messenger.trace(network, question, document.findings)
        self._messenger = answering.Messenger()  # its messages would take up the allowance
        return answering.eliminate(network, question, document.findings, question.order)
