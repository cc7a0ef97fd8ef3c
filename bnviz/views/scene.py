"""A document as the editor's canvas draws it."""

import math
from collections.abc import Iterable
from typing import Any

from bnviz.analysis.beliefs import Beliefs
from bnviz.analysis.checks import strengths
from bnviz.analysis.impact import CONFLICT
from bnviz.errors import counted, in_words, shorten
from bnviz.model.document import Document
from bnviz.model.evidence import Do, describe
from bnviz.model.network import Network
from bnviz.model.trial import METHOD_NAMES
from bnviz.model.unfilled import provisional, unfilled_rows, unfilled_warning
from bnviz.views import cards, findings, plates
from bnviz.views.numbers import from_log, trust

Json = dict[str, Any]


def drawing(network: Network) -> Json:
    """The cards and arrows: all that stays the same from one finding to the next."""
    nodes = {node.name: node for node in plates.in_view(network)}
    return {
        "header": cards.HEADER,
        "row": cards.ROW,
        "nodes": [
            {
                "name": node.name,
                "title": cards.title(node),
                "note": node.note,
                "colour": node.colour,
                "states": node.states,
                "position": plates.place(network, node),
                "size": cards.card_size(node),
                "unfilled": int(node.unfilled.sum()),
            }
            for node in nodes.values()
        ],
        "arrows": [(a, b) for a, b in cards.arrows(network) if a in nodes and b in nodes],
        "undecided": network.undecided,
        "texts": [vars(box) for box in network.texts],
        "plates": plates.drawn(network),
    }


def arrow_strengths(network: Network) -> list[tuple[str, str, float]]:
    return [
        (parent, node.name, round(most, 3))
        for node in network
        for parent, most in zip(node.parents, strengths(node), strict=True)
    ]


def readings(document: Document, beliefs: Beliefs) -> Json:
    """The bars, in the order of the nodes, with the findings and any warning about them."""
    marginals = beliefs.marginals
    return {
        "beliefs": [
            marginals[node.name].values.tolist() for node in plates.in_view(document.network)
        ]
        if marginals
        else None,
        "drafts": list(document.drafts),
        "provisional": provisional(document.in_effect.network, document.in_effect.findings),
        "approximate": bool(beliefs.estimate),
        "stale": bool(beliefs.clash),
        "evidence": _evidence_strip(document, beliefs),
    }


def _evidence_strip(document: Document, beliefs: Beliefs) -> Json:
    problem = beliefs.problem
    if beliefs.clash and beliefs.marginals:
        given = in_words([describe(*finding) for finding in beliefs.findings.items()], most=4)
        problem += f" The bars show the last good beliefs, given {given or 'no findings'}."
    caveat = f"{conflict_in_words(beliefs)} {_draft_caveat(document)}"
    if estimate := beliefs.estimate:
        problem = estimate.reason
        caveat = (
            f"Approximate (≈): {METHOD_NAMES[estimate.method].lower().replace('gibbs', 'Gibbs')}, "
            f"{trust(estimate)}. {estimate.caveat} {caveat}"
        )
    probability = (
        "0" if beliefs.clash else "" if problem or estimate else from_log(beliefs.log_probability)
    )
    return {
        "findings": findings.shown(document.findings),
        "clash": beliefs.clash,
        "probability": probability,
        "problem": problem,
        "caveat": caveat.strip(),
        "unfilled": unfilled_caveat(document) if beliefs.marginals else "",
    }


def conflict_in_words(beliefs: Beliefs) -> str:
    if beliefs.conflict <= CONFLICT or beliefs.clash:
        return ""
    times = (
        f"{math.exp(beliefs.conflict):,.1f}"
        if beliefs.conflict < 20
        else from_log(beliefs.conflict)
    )
    return f"The findings conflict: together they are {times} times rarer than if unrelated."


def number_caveats(document: Document, asked: Iterable[str] | None = None) -> str:
    """For a page that shows no cards, and so none of their marks. By default all are `asked`."""
    network = document.in_effect.network
    unfilled = unfilled_warning(
        network, network.parents if asked is None else asked, document.in_effect.findings
    )
    done = [
        describe(name, each) for name, each in document.findings.items() if isinstance(each, Do)
    ]
    cut = (
        f"With {in_words(done, most=4)}, the arrows into "
        f"{'those nodes' if done[1:] else 'that node'} are cut."
    )
    return " ".join(filter(None, [cut if done else "", _draft_caveat(document), unfilled]))


def unfilled_caveat(document: Document) -> str:
    """What the question mark after a belief means."""
    network = document.in_effect.network
    if not (rows := unfilled_rows(network, network.parents, document.in_effect.findings)):
        return ""
    return (
        f"Beliefs marked ? rest on {counted(sum(rows.values()), 'row')} not filled in, in "
        f"{in_words([shorten(name, 24) for name in rows], most=3)}."
    )


def _draft_caveat(document: Document) -> str:
    if not document.drafts:
        return ""
    rows = counted(sum(map(len, document.drafts.values())), "draft row")
    nodes = in_words(list(document.drafts), most=4)
    return f"Beliefs use the last valid numbers for {rows} in {nodes}."
