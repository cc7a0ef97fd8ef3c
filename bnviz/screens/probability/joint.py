"""The joint table of some nodes: its events, its marginals and its conditionals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from bnviz import limits
from bnviz.analysis.dependence import joint_of, marginal
from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal, distribution, probability_of
from bnviz.inference.exact.queries import log_probability
from bnviz.model.evidence import Evidence, describe
from bnviz.model.factor import Factor
from bnviz.screens.probability import bayes
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, deck, table, tools, words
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
    "A column for each variable, then one for the probability, and a row for each outcome. Paste "
    "from a spreadsheet, or put commas between the cells. It opens as a new network."
)
_SAMPLE = "Rain, Wet grass, P\nyes, yes, 0.18\nyes, no, 0.02\nno, yes, 0.08\nno, no, 0.72\n"
OWN_TABLE = ui.dialog(
    "Your own table", "edit_note", _HOW, _SAMPLE, "Use this table", ui.send("OpenJoint")
)


def controls(document: Document, now: Exploration) -> list[Json]:
    which = ui.nodes("Nodes", now.nodes, ui.toggles("nodes", event=[], dropped=[]))
    if now.operation == "bayes":
        which = ui.node("Hypothesis", now.node, ui.sets("node"))
    return [
        ui.tabs("Operation", _OPERATIONS, now.operation, ui.sets("operation")),
        which,
        OWN_TABLE,
    ]


def slides(document: Document, now: Exploration) -> Json:
    if now.operation == "bayes":
        return bayes.slides(document, now)
    network, findings = document.network, document.findings
    log_probability(network, findings)
    inside = {
        name: state
        for name, state in findings.items()
        if name in now.nodes and isinstance(state, str)
    }
    outside = {name: finding for name, finding in findings.items() if name not in inside}
    shown = _Shown(joint_of(network, now.nodes, limits.JOINT_ROWS, outside), outside)
    made = {
        "event": lambda: _event(shown, now.event),
        "marginal": lambda: _marginal(shown, now.kept),
        "conditional": lambda: _conditional(shown, inside),
    }[now.operation]()
    return deck((now.operation, now.nodes, now.kept, inside), made, split=66)


@dataclass(frozen=True)
class _Shown:
    """Findings on nodes outside the table are `given` throughout."""

    joint: Factor
    given: Evidence

    @property
    def cases(self) -> list[tuple[str, ...]]:
        return list(product(*self.joint.states))

    @property
    def texts(self) -> list[str]:
        return distribution(self.joint.values)

    def name(self, what: Iterable[str]) -> str:
        return probability_of(what, self.given)

    def pane(self, rows: Iterable[Json], *more: str) -> list[Pane]:
        names = self.joint.variables
        shown = table("Joint table", [*names, "P", *more], rows, len(names), wrap=_WRAP)
        return [Pane("Joint table", [words(self.name(names), "strong"), shown])]

    def sum(self, rows: Sequence[int]) -> str:
        values = self.joint.values.ravel()
        parts = [decimal(values[at]) for at in rows[:_SUMMANDS]]
        parts += [f"({len(rows) - _SUMMANDS:,} more)"] * (len(rows) > _SUMMANDS)
        inside = values[list(rows)].sum()
        total = distribution(np.array([inside, np.delete(values, rows).sum()]))[0]
        return f"{' + '.join(parts)} = {total}" if parts[1:] else total


def _event(shown: _Shown, event: Sequence[int]) -> Iterator[Slide]:
    cases = shown.cases
    chosen = sorted({at for at in event if 0 <= at < len(cases)})
    rows = (
        row(
            at,
            *case,
            text,
            mark="chosen" * (at in chosen),
            event=ui.valued(ui.toggles("event", nodes=shown.joint.variables), at),
        )
        for at, (case, text) in enumerate(zip(cases, shown.texts, strict=True))
    )
    working = [
        words(f"All {counted(len(cases), 'row')} sum to {decimal(shown.joint.values.sum())}.")
    ]
    if chosen:
        working += [
            words(f"The event of {counted(len(chosen), 'row')}:"),
            words(f"{shown.name(['event'])} = {shown.sum(chosen)}", "strong"),
            tools(ui.button("Clear the event", "backspace", ui.setting(event=[]))),
        ]
    else:
        working.append(words("Click rows to make an event of them.", "note"))
    said = (
        "A row is an outcome, and a column is a random variable. An event is a set of rows, and "
        "its probability is their sum."
    )
    yield Slide("The sample space", said, shown.pane(rows), [Pane("Working", working)])


def _marginal(shown: _Shown, kept: Sequence[str]) -> Iterator[Slide]:
    joint, small = shown.joint, marginal(shown.joint, kept)
    axes = [joint.variables.index(name) for name in kept]
    slide_of = {case: at for at, case in enumerate(product(*small.states), 1)}
    slides = [slide_of[tuple(case[axis] for axis in axes)] for case in shown.cases]
    left = shown.pane(
        row(at, *case, text, at=slide)
        for at, (case, text, slide) in enumerate(zip(shown.cases, shown.texts, slides, strict=True))
    )
    sums = zip(slide_of.items(), distribution(small.values), strict=True)
    rows = [row(at, *case, text, at=at) for (case, at), text in sums]
    keep = (
        ui.button(name, "", ui.valued(ui.toggles("kept"), name), pressed=name in kept)
        for name in joint.variables
    )
    result = Pane(
        "Marginal",
        [
            tools(ui.note("Keep"), *keep),
            table("Marginal", [*kept, "P"], rows, len(kept), reveal=True, wrap=_WRAP),
        ],
        15,
    )

    gone = [name for name in joint.variables if name not in kept]
    said = "Rows that agree on the nodes to keep are added up. Step forward, or click a row."
    title = f"Sum out {in_words(gone, most=3)}" if gone else "Nothing to sum out"
    yield Slide(title, said, left, [result, Pane("Working", [], 5)])
    for case, at in slide_of.items():
        members = [index for index, slide in enumerate(slides) if slide == at]
        what = list(map(describe, kept, case))
        working = words(f"{shown.name(what)} = {shown.sum(members)}", "strong")
        said = f"Add up the {counted(len(members), 'row')} with {in_words(what)}."
        yield Slide(title, said, left, [result, Pane("Working", [working], 5)])


def _conditional(shown: _Shown, findings: dict[str, str]) -> Iterator[Slide]:
    joint, cases, texts = shown.joint, shown.cases, shown.texts
    axes = {joint.variables.index(name): state for name, state in findings.items()}
    agree = np.array([all(case[axis] == state for axis, state in axes.items()) for case in cases])
    left_in = np.flatnonzero(agree).tolist()

    def pane(marks: tuple[str, str], *columns: Sequence[str]) -> list[Pane]:
        rows = (
            row(at, *case, texts[at], *(each[at] for each in columns), mark=marks[int(agree[at])])
            for at, case in enumerate(cases)
        )
        return shown.pane(rows, *["Rescaled"] * len(columns))

    if not findings:
        said = f"Add a finding on {in_words(joint.variables, 'or')}, and step forward."
        yield Slide("Condition on what?", said, pane(("", "")), [Pane("Working", [])])
        return
    what = [describe(*finding) for finding in findings.items()]
    yield Slide(
        "The joint", f"We learn that {in_words(what)}.", pane(("", "")), [Pane("Working", [])]
    )
    gone = words(f"Struck out: {counted(len(cases) - len(left_in), 'row')}.")
    said = "A row that disagrees with a finding is impossible now."
    yield Slide("Strike out", said, pane(("struck", "")), [Pane("Working", [gone])])
    total = words(f"{shown.name(what)} = {shown.sum(left_in)}", "strong")
    said = (
        "The rows that are left no longer sum to 1. Their sum is the probability of the findings."
    )
    yield Slide(
        "Add up the rest", said, pane(("struck", "chosen")), [Pane("Working", [gone, total])]
    )

    values = joint.values.ravel() * agree
    shares, divisor = distribution(values / values.sum()), decimal(values.sum())
    given, divisions = {**findings, **shown.given}, []
    for at in left_in[:8]:
        rest = [
            describe(n, s)
            for n, s in zip(joint.variables, cases[at], strict=True)
            if n not in findings
        ]
        name = probability_of(rest or what, given)
        divisions.append(words(f"{name} = {texts[at]} / {divisor} = {shares[at]}"))
    column = [share if kept else "" for share, kept in zip(shares, agree, strict=True)]
    said = "Divide each by that sum. They keep their proportions, and sum to 1 again."
    yield Slide(
        "Rescale", said, pane(("struck", "chosen"), column), [Pane("Working", [total, *divisions])]
    )
