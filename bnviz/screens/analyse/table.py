"""The joint or conditional table of any nodes, and the probability of the findings."""

from itertools import product

from bnviz import limits
from bnviz.analysis.dependence import joint_of
from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal, distribution, from_log, probability_of
from bnviz.inference.exact.queries import log_probability
from bnviz.model.evidence import Evidence, describe
from bnviz.model.network import Network
from bnviz.screens.widgets import controls as ui
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Pane, Slide, deck, table, words

_ACROSS = 8  # cases
_FACTORS = 40


def controls(document: Document, now: Inquiry) -> list[Json]:
    return [
        ui.nodes("Nodes", now.nodes, ui.toggles("nodes")),
        ui.nodes("for each state of", now.each, ui.toggles("each")),
    ]


def slides(document: Document, now: Inquiry) -> Json:
    network, given = document.in_effect.network, document.in_effect.findings
    factor = joint_of(network, [*now.each, *now.nodes], limits.JOINT_ROWS, given).given(*now.each)
    outer, inner = (
        list(product(*part))
        for part in (factor.states[: len(now.each)], factor.states[len(now.each) :])
    )
    values = factor.values.reshape(len(outer), len(inner))
    texts = [distribution(each) if each.any() else ["cannot occur"] * len(inner) for each in values]
    if now.each and len(inner) <= _ACROSS:
        head = [*now.each, *(", ".join(map(describe, now.nodes, case)) for case in inner)]
        rows = (
            row(at, *case, *texts[at], bar=values[at].tolist()) for at, case in enumerate(outer)
        )
        shown = table("Table", head, rows, len(now.each))
    else:
        cells = product(enumerate(outer), enumerate(inner))
        rows = (
            row((i, j), *a, *b, texts[i][j], bar=float(values[i, j])) for (i, a), (j, b) in cells
        )
        shown = table(
            "Table",
            [*factor.variables, "P"],
            rows,
            len(factor.variables),
            wrap=18 * (values.size > 18),
        )
    name = probability_of(now.nodes, {**dict.fromkeys(now.each), **given})
    right = [Pane("The findings", _evidence(network, given))]
    return deck(
        "table",
        [
            Slide(
                "Conditional table" if now.each else "Joint table",
                name,
                [Pane("Table", [shown])],
                right,
            )
        ],
        split=68,
    )


def _evidence(network: Network, given: Evidence) -> list[Json]:
    total = from_log(log_probability(network, given))
    seen = {name: state for name, state in given.items() if isinstance(state, str)}
    if len(seen) < len(network):
        hint = "With a finding on every node, this is the probability of that full assignment."
        return [words(f"P(evidence) = {total}", "strong"), words(hint, "note")]
    cells = [
        decimal(node.table[tuple(network[n].index(seen[n]) for n in node.family)])
        for node in network.nodes[:_FACTORS]
    ]
    spelt = " × ".join(cells + ["…"] * (len(network) > _FACTORS))
    return [
        words(f"P(full assignment) = {total}", "strong"),
        words(f"One number from each table: {spelt}", "note"),
    ]
