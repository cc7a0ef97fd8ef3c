"""A trace written out for reading on paper: headings, sentences, formulas and whole tables."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import cell, distribution, from_log
from bnviz.drawing.player import Notation, derivation, elimination_script, tree_script
from bnviz.drawing.player.notation import Line, Writing
from bnviz.errors import TooLarge
from bnviz.inference.trace import EliminationTrace, Trace, TraceStep, TreeTrace
from bnviz.inference.trace.costs import Cost, naive
from bnviz.limits import amount
from bnviz.model.evidence import describe
from bnviz.model.network import Network
from bnviz.model.unfilled import unfilled_warning
from bnviz.wording import counted, in_words

ROWS_PRINTED = 64
_WHOLE_UP_TO = 60  # factors in a line


class Heading(NamedTuple):
    text: str
    level: int = 2


class Formula(NamedTuple):
    """Symbols, sums and signs, as in a `Line` but with no factor given by its number."""

    parts: Sequence[Json]


class Table(NamedTuple):
    head: Sequence[str | Formula]
    rows: Sequence[Sequence[str]]


class Blank(NamedTuple):
    """Room to write in, under a label."""

    label: str
    lines: int = 1


Block = Heading | str | Formula | Table | Blank


def answer_warning(trace: Trace) -> str:
    """A sentence if the trace's answer rests on rows that were never filled in, or else ""."""
    return unfilled_warning(trace.network, trace.targets, trace.given)


def derivation_report(trace: EliminationTrace | TreeTrace, title: str = "") -> Iterator[Block]:
    notation = Notation(trace)

    def formula(line: Line) -> Formula:
        return Formula([notation.symbols[p] if isinstance(p, int) else p for p in line])

    yield Heading(title or trace.network.name or "Inference", level=1)
    yield question_in_words(trace)
    if warning := answer_warning(trace):
        yield warning
    if isinstance(trace, EliminationTrace):
        script = elimination_script(trace, notation, pruning=bool(trace.pruned))
        yield f"Variable elimination, in the order {', '.join(trace.order) or '(none needed)'}."
        if trace.pruned:
            yield f"Left out as irrelevant: the tables of {', '.join(trace.pruned)}."
        yield Heading("The derivation")
        yield formula(derivation.opening(trace, notation, _WHOLE_UP_TO))
        for rewriting in derivation.rewritings(trace, notation, _WHOLE_UP_TO):
            yield from map(formula, rewriting)
    else:
        script = tree_script(trace, notation)
        yield Heading("The cliques and their potentials")
        yield f"Shafer-Shenoy message passing, with clique {trace.root + 1} as the root."
        yield from map(formula, script["lines"][1 : 1 + len(trace.tree.cliques)])
    for cue in (each for each in script["cues"] if isinstance(each["moment"], int)):
        yield Heading(f"Step {cue['moment']}. {cue['title']}")
        if cue["settles"]:
            yield cue["words"]
            continue
        step = trace.steps[cue["moment"] - 1]
        yield f"{cue['words']} It counts as {_operations(step.cost)}."
        yield formula(notation.equation(cue["term"], _WHOLE_UP_TO))
        yield from _result(step, formula([cue["term"]]))
    yield Heading("The cost")
    cost = trace.cost
    yield f"In all, {_operations(cost)}. The largest table has {amount(cost.largest)} cells."
    yield f"The naive sum takes {_operations(naive(trace.network))}."
    if trace.network.source:
        yield trace.network.source


def question_in_words(trace: Trace) -> str:
    findings = ", ".join(describe(*finding) for finding in trace.given.items())
    given = f", given {findings}" if findings else ""
    what = "distribution" if trace.steps[-1].normalises else "most probable states"
    return f"Find the {what} of {in_words(trace.targets, most=100)}{given}."


def node_tables(network: Network) -> Iterator[Table]:
    """Each node's table, with a row for each combination of its parents' states."""
    writing = Writing(network)
    for node in network:
        cases = product(*(network[parent].states for parent in node.parents))
        numbers = node.table.reshape(-1, len(node.states)).tolist()
        head: list[str | Formula] = [Formula([writing.table(node.name)]), *node.parents]
        head += [describe(node.name, state) for state in node.states]
        rows = zip(cases, numbers, node.unfilled.ravel().tolist(), strict=True)
        yield Table(
            head,
            [["not filled in" if mark else "", *case, *map(cell, row)] for case, row, mark in rows],
        )


def _result(step: TraceStep, name: Formula) -> Iterator[Block]:
    try:
        table = step.table
    except TooLarge:
        yield "This step is too costly to run."
        return
    variables, size = step.step.variables, table.values.size
    texts: Iterable[str] = (from_log(table.log_at(index)) for index in range(size))
    if step.normalises:
        texts = distribution(table.proportions(), slice(ROWS_PRINTED))
        if step.trace.given:
            yield f"The total to divide by is {from_log(table.log_total())}."
    cases = islice(product(*(step.trace.network[v].states for v in variables)), ROWS_PRINTED)
    yield Table([*variables, name], [[*c, text] for c, text in zip(cases, texts, strict=False)])
    if size > ROWS_PRINTED:
        yield f"These are the first {ROWS_PRINTED} of {counted(size, 'row')}."


def _operations(cost: Cost) -> str:
    return f"{amount(cost.multiplications)} multiplications and {amount(cost.additions)} additions"
