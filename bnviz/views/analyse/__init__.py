"""The Analyse page: a module for each tab, with its `controls` and its `slides`."""

from dataclasses import replace
from types import ModuleType

from bnviz.analysis.answering import worth_asking
from bnviz.graph.dag import ancestors, children
from bnviz.model.document import Document
from bnviz.model.evidence import Do
from bnviz.model.settings import Inquiry
from bnviz.views.analyse import (
    checks,
    doing,
    explanation,
    prospects,
    scenarios,
    sensitivity,
    table,
    why,
)

TABS: dict[str, tuple[str, ModuleType]] = {
    "why": ("Why", why),
    "next": ("Observe next", prospects),
    "sensitivity": ("Sensitivity", sensitivity),
    "explanation": ("Explanation", explanation),
    "table": ("Table", table),
    "scenarios": ("Scenarios", scenarios),
    "doing": ("See or do", doing),
    "checks": ("Checks", checks),
}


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
