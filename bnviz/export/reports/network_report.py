"""The report of a network: its description, evidence, beliefs, notes and tables."""

from collections.abc import Iterator
from itertools import product

from bnviz.document.beliefs import Beliefs
from bnviz.document.document import Document
from bnviz.drawing import cards
from bnviz.drawing.caveats import number_caveats
from bnviz.drawing.grid import remarks_in_words
from bnviz.drawing.numbers import cell, distribution, from_log
from bnviz.drawing.player.notation import NetworkNotation
from bnviz.export.reports.blocks import Heading, ReportBlock, ReportFormula, ReportTable
from bnviz.model.evidence import describe
from bnviz.model.network import Network


def tables_report(network: Network) -> Iterator[ReportBlock]:
    yield Heading(network.name or "Tables", level=1)
    yield from node_tables(network)
    yield from _paragraphs(network.source)


def network_report(document: Document, beliefs: Beliefs | None) -> Iterator[ReportBlock]:
    """All that goes under the title and the picture."""
    network = document.network
    yield from _paragraphs("\n".join([network.note, *(box.text for box in network.texts)]))
    yield from _paragraphs(number_caveats(document))
    if pairs := [f"{a} and {b}" for a, b in network.undecided]:
        yield f"The direction of the arrow is undecided between {'; '.join(pairs)}."
    yield Heading("Evidence")
    yield ", ".join(describe(*finding) for finding in document.findings.items()) or "None."
    if beliefs and beliefs.problem:
        yield f"There are no beliefs. {beliefs.problem}"
    elif beliefs and document.findings:
        yield f"The probability of the evidence is {from_log(beliefs.log_probability)}."
    for node, table in zip(network, node_tables(network), strict=True):
        yield Heading(cards.title(node))
        yield from _paragraphs(node.note)
        yield from _paragraphs(node.source and f"Source: {node.source}")
        yield from remarks_in_words(node)
        if beliefs and not beliefs.problem:
            posterior = distribution(beliefs.marginals[node.name].values)
            yield ReportTable(["State", "Belief"], list(zip(node.states, posterior, strict=True)))
        yield table
    if network.source:
        yield Heading("Source")
        yield from _paragraphs(network.source)


def node_tables(network: Network) -> Iterator[ReportTable]:
    """Each node's table, with a row for each combination of its parents' states."""
    writing = NetworkNotation(network)
    for node in network:
        cases = product(*(network[parent].states for parent in node.parents))
        numbers = node.table.reshape(-1, len(node.states)).tolist()
        head: list[str | ReportFormula] = [ReportFormula([writing.table(node.name)]), *node.parents]
        head += [describe(node.name, state) for state in node.states]
        rows = zip(cases, numbers, node.unfilled.ravel().tolist(), strict=True)
        yield ReportTable(
            head,
            [["not filled in" if mark else "", *case, *map(cell, row)] for case, row, mark in rows],
        )


def _paragraphs(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]
