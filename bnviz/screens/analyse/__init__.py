"""The Analyse page: a module for each tab, with its `controls` and its `slides`."""

from dataclasses import replace
from itertools import chain
from types import ModuleType

from bnviz.document.answering import worth_asking
from bnviz.document.document import Document
from bnviz.document.settings import Inquiry
from bnviz.graph.dag import ancestors, children
from bnviz.model.evidence import Do
from bnviz.model.unfilled import unfilled_warning
from bnviz.screens.analyse import (
    checks,
    doing,
    explanation,
    information,
    scenarios,
    sensitivity,
    table,
    why,
)

TABS: dict[str, tuple[str, ModuleType]] = {
    "why": ("Why", why),
    "next": ("Observe next", information),
    "sensitivity": ("Sensitivity", sensitivity),
    "explanation": ("Explanation", explanation),
    "table": ("Table", table),
    "scenarios": ("Scenarios", scenarios),
    "doing": ("See or do", doing),
    "checks": ("Checks", checks),
}


def choices_on_show(now: Inquiry) -> tuple[str, ...]:
    """The settings that this tab shows, among those that `settled` may choose."""
    if now.tab == "doing":
        return "cause", "lever"
    if now.tab == "checks" and now.relation.startswith("never"):
        return "node", "state", "cause"
    return () if now.tab == "explanation" else ("node", "state")


def warning(document: Document, now: Inquiry) -> str:
    """A sentence if this tab's results rest on rows never filled in."""
    network, given = document.in_effect.network, document.in_effect.findings
    if not now.node:
        return ""
    if now.tab == "sensitivity":
        return unfilled_warning(network, [now.node], given)
    # These two also show what leaving out a finding does, or the probability of the findings.
    if now.tab == "why":
        return unfilled_warning(network, [now.node, *given])
    if now.tab == "table":
        return unfilled_warning(network, [*now.nodes, *now.each, *given])
    if now.tab == "explanation":
        return unfilled_warning(network, now.explained or network.names, given)
    if now.tab == "next":
        return unfilled_warning(network, network.names, given)
    names = {
        "scenarios": chain(now.nodes, given, *(each.findings for each in document.scenarios)),
        "checks": chain.from_iterable(
            (each.node, each.cause or each.node, *each.given) for each in document.expectations
        ),
    }
    return unfilled_warning(document.network, list(names.get(now.tab, network.names)))


def settled(document: Document) -> Inquiry:
    """The document's settings, with a choice made wherever they have none."""
    network, now = document.network, document.settings.analyse
    if not network:
        return now
    node = network[now.node or worth_asking(document)[0]]
    cause, lever = now.cause, now.lever
    if cause is None:
        done = [name for name, finding in document.findings.items() if isinstance(finding, Do)]
        above, below = ancestors(network.parents, node.name), children(network.parents)
        # Seeing and doing differ only for a node that has causes of its own.
        telling = [n.name for n in network if n.parents and below[n.name] and n.name in above]
        others = (name for name in (*node.parents, *network.names) if name != node.name)
        cause = next(iter([*done, *telling, *others]), node.name)
    if lever is None:
        finding = document.findings.get(cause)
        lever = finding.do if isinstance(finding, Do) else network[cause].states[0]
    nodes = tuple(dict.fromkeys(now.nodes)) or (node.name,)
    return replace(
        now,
        node=node.name,
        state=now.state if now.node and now.state else node.states[0],
        nodes=nodes,
        each=tuple(name for name in dict.fromkeys(now.each) if name not in nodes),
        explained=tuple(dict.fromkeys(now.explained)),
        cause=cause,
        lever=lever,
    )
