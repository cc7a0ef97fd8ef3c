"""The Joint table tab: events, marginalisation, conditioning and Bayes' rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Annotated, Literal, Self

import numpy as np

from bnviz import limits
from bnviz.analysis.chain_rule import ChainRule
from bnviz.analysis.dependence import joint_of
from bnviz.document.document import Document
from bnviz.document.settings import RowsRef, Settings
from bnviz.drawing.numbers import decimal, distribution, probability_of
from bnviz.inference.exact.queries import log_probability
from bnviz.model.evidence import Evidence, describe
from bnviz.model.factor import Factor
from bnviz.screens.probability import bayes
from bnviz.screens.probability.tab import ProbabilityTab
from bnviz.screens.session.command import Command
from bnviz.screens.session.workspace import Workspace
from bnviz.screens.tabs.settings import NodeNames, StoredAs
from bnviz.screens.tabs.tab import open_tab
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.blocks import SlideBlock, table, tools, words
from bnviz.screens.widgets.listing import ListingRow, row
from bnviz.screens.widgets.slideshow import Pane, Slide, Slideshow, slideshow
from bnviz.wording import counted, in_words

_OPERATIONS = {
    "event": "Event",
    "marginal": "Marginalise",
    "conditional": "Condition",
    "bayes": "Bayes' rule",
}
_SUMMANDS = 18
_WRAP = 18
_HOW = (
    "Give a column for each variable, a last column for the probability, and a row for each "
    "outcome. Paste from a spreadsheet, or put commas between the cells. It opens as a new network."
)
_SAMPLE = "Rain, Wet grass, P\nyes, yes, 0.18\nyes, no, 0.02\nno, yes, 0.08\nno, no, 0.72\n"


class JointTab(ProbabilityTab):
    """`event` has row numbers, `kept` the nodes of the marginal, and `node` is the hypothesis."""

    name = "joint"
    title = "Joint table"
    position = 10

    operation: Literal["event", "marginal", "conditional", "bayes"] = "event"
    event: Annotated[tuple[int, ...], StoredAs(RowsRef, of="nodes")] = ()
    kept: NodeNames = ()

    def with_defaults(self, document: Document) -> Self:
        tab, network, seen = super().with_defaults(document), document.network, document.findings
        kept = tuple(name for name in tab.nodes if name in tab.kept) or tab.nodes[:1]
        # The best hypothesis is a direct cause of the latest observation.
        causes = [parent for name in reversed([*seen]) for parent in network[name].parents]
        unseen = (name for name in (*causes, *network.order) if name not in seen)
        return replace(tab, kept=kept, node=tab.node or next(unseen, network.order[0]))

    def pinned(self) -> tuple[str, ...]:
        return ("node",) if self.operation == "bayes" else ("nodes",)

    def header(self, document: Document) -> list[ui.Control]:
        return [ui.evidence(document)]

    def controls(self, workspace: Workspace) -> list[ui.Control]:
        subject = ui.nodes("Nodes", self.nodes, self.toggles("nodes"))
        if self.operation == "bayes":
            subject = ui.node("Hypothesis", self.node, self.sets("node"))
        operations = ui.tabs("Operation", _OPERATIONS, self.operation, self.sets("operation"))
        return [operations, subject, own_table_button()]

    def slides(self, workspace: Workspace) -> Slideshow:
        document = workspace.document.in_effect
        if self.operation == "bayes":
            return bayes.slides(document, self.node or "")
        network, evidence = document.network, document.findings
        log_probability(network, evidence)  # raises if the evidence is impossible
        inside = {n: s for n, s in evidence.items() if n in self.nodes and isinstance(s, str)}
        outside = {name: each for name, each in evidence.items() if name not in inside}
        joint = _JointTable(joint_of(network, self.nodes, limits.JOINT_ROWS, outside), outside)
        made = {
            "event": _event(joint, self.event),
            "marginal": _marginal(joint, self.kept),
            "conditional": _conditional(joint, inside),
        }[self.operation]
        return slideshow((self.operation, self.nodes, self.kept, inside), made, split=70)


def own_table_button() -> ui.Control:
    use = ui.send(OpenJoint(""))
    return ui.dialog(
        "Your own table", use, icon="edit_note", words=_HOW, value=_SAMPLE, submit="Use this table"
    )


class _JointTable:
    """A joint table as rows of text. It is conditional on the evidence outside it, `given`."""

    def __init__(self, factor: Factor, given: Evidence) -> None:
        self.factor, self.given, self.names = factor, given, factor.variables
        self.outcomes = list(product(*factor.states))
        self.values, self.texts = factor.values.ravel(), distribution(factor.values)

    def cells(self, at: int) -> tuple[str, ...]:
        return *self.outcomes[at], self.texts[at]

    def name(self, what: Iterable[str]) -> str:
        return probability_of(what, self.given)

    def pane(self, rows: Iterable[ListingRow], *more: str) -> list[Pane]:
        shown = table("Joint table", [*self.names, "P", *more], rows, len(self.names), wrap=_WRAP)
        return [Pane("Joint table", [words(self.name(self.names), "strong"), shown])]

    def sum(self, what: Iterable[str], rows: Sequence[int]) -> SlideBlock:
        """The probability of some rows, written out as a sum."""
        terms = [decimal(self.values[at]) for at in rows[:_SUMMANDS]]
        if len(rows) > _SUMMANDS:
            terms.append(f"({len(rows) - _SUMMANDS:,} more)")
        inside, outside = self.values[list(rows)].sum(), np.delete(self.values, rows).sum()
        total = distribution(np.array([inside, outside]))[0]
        working = f"{' + '.join(terms)} = {total}" if terms[1:] else total
        return words(f"{self.name(what)} = {working}", "strong")


def _event(joint: _JointTable, event: Sequence[int]) -> Iterator[Slide]:
    count, toggle = len(joint.outcomes), JointTab.toggles("event", nodes=joint.names)
    chosen = sorted({at for at in event if 0 <= at < count})
    rows = [row(at, *joint.cells(at), action=ui.valued(toggle, at)) for at in range(count)]
    for at in chosen:
        rows[at]["mark"] = "chosen"
    working = [words(f"All {counted(count, 'row')} sum to {decimal(joint.values.sum())}.")]
    if chosen:
        working += [
            words(f"The event has {counted(len(chosen), 'row')}:"),
            joint.sum(["event"], chosen),
            tools(ui.button("Clear the event", "backspace", JointTab.assigns(event=[]))),
        ]
    else:
        working.append(words("Click rows to put them in an event.", "note"))
    text = (
        "A row is an outcome, and a column is a random variable. An event is a set of rows, and "
        "its probability is their sum."
    )
    yield Slide("The sample space", text, joint.pane(rows), [Pane("Calculation", working)])


def _marginal(joint: _JointTable, kept: Sequence[str]) -> Iterator[Slide]:
    small, axes = joint.factor.marginal(*kept), [joint.names.index(name) for name in kept]
    slide_of = {case: at for at, case in enumerate(product(*small.states), 1)}
    slides = [slide_of[tuple(outcome[axis] for axis in axes)] for outcome in joint.outcomes]
    left = joint.pane(row(at, *joint.cells(at), at=slide) for at, slide in enumerate(slides))
    sums = zip(slide_of.items(), distribution(small.values), strict=True)
    rows = [row(at, *case, text, at=at) for (case, at), text in sums]
    buttons = (
        ui.button(name, "", ui.valued(JointTab.toggles("kept"), name), pressed=name in kept)
        for name in joint.names
    )
    listing = table("Marginal", [*kept, "P"], rows, len(kept), reveal=True, wrap=_WRAP)
    result = Pane("Marginal", [tools(ui.note("Keep"), *buttons), listing], 15)

    gone = [name for name in joint.names if name not in kept]
    text = "Add up the rows that agree on the nodes you keep. Click Next step, or a row."
    title = f"Sum out {in_words(gone, most=3)}" if gone else "Nothing to sum out"
    yield Slide(title, text, left, [result, Pane("Calculation", [], 5)])
    for case, at in slide_of.items():
        members = [index for index, slide in enumerate(slides) if slide == at]
        what = list(map(describe, kept, case))
        text = f"Add up the {counted(len(members), 'row')} with {in_words(what)}."
        yield Slide(title, text, left, [result, Pane("Calculation", [joint.sum(what, members)], 5)])


def _conditional(joint: _JointTable, evidence: dict[str, str]) -> Iterator[Slide]:
    axes = {joint.names.index(name): state for name, state in evidence.items()}
    agree = [all(each[axis] == state for axis, state in axes.items()) for each in joint.outcomes]
    remaining = np.flatnonzero(agree).tolist()

    def pane(out: str = "", kept: str = "", *columns: Sequence[str]) -> list[Pane]:
        rows = (
            row(at, *joint.cells(at), *(each[at] for each in columns), mark=kept if ok else out)
            for at, ok in enumerate(agree)
        )
        return joint.pane(rows, *("Normalised" for _ in columns))

    def working(*blocks: SlideBlock) -> list[Pane]:
        return [Pane("Calculation", blocks)]

    if not evidence:
        text = f"Add evidence on {in_words(joint.names, 'or')}, and go to the next step."
        yield Slide("No evidence yet", text, pane(), working())
        return
    what = [describe(*each) for each in evidence.items()]
    yield Slide("The joint distribution", f"We observe {in_words(what)}.", pane(), working())
    gone = words(f"Crossed out: {counted(len(agree) - len(remaining), 'row')}.")
    text = "A row that disagrees with the evidence is now impossible."
    yield Slide("Cross out rows", text, pane("struck"), working(gone))
    total = joint.sum(what, remaining)
    text = "The remaining rows no longer sum to 1. Their sum is the probability of the evidence."
    yield Slide("Add up the rest", text, pane("struck", "chosen"), working(gone, total))

    values = np.where(agree, joint.values, 0)
    results, divisor = distribution(values / values.sum()), decimal(values.sum())
    divisions = []
    for at in remaining[:8]:
        outcome = zip(joint.names, joint.outcomes[at], strict=True)
        rest = [describe(name, state) for name, state in outcome if name not in evidence]
        name = probability_of(rest or what, {**evidence, **joint.given})
        divisions.append(words(f"{name} = {joint.texts[at]} / {divisor} = {results[at]}"))
    column = [result if ok else "" for result, ok in zip(results, agree, strict=True)]
    text = "Divide each row by that sum. The rows keep their proportions, and sum to 1 again."
    yield Slide("Normalise", text, pane("struck", "chosen", column), working(total, *divisions))


class OpenJoint(Command):
    """Open a typed joint table as a network: the complete graph that holds it exactly."""

    value: str

    def run(self, workspace: Workspace) -> None:
        from bnviz.data.joint import read_joint  # it loads pandas and Arrow

        joint, notices = read_joint(self.value)
        network = replace(ChainRule(joint).network(), name="Your joint table")
        settings = JointTab(nodes=joint.variables).saved_in(Settings())
        settings = open_tab(workspace.document, "probability").opened_in(settings)
        workspace.open_beside(Document(network, settings=settings), notices, own=True)
