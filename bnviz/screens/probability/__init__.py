"""The Probability page: a module for each tab, with its `controls` and its `slides`."""

from dataclasses import replace
from types import ModuleType

from bnviz.document.document import Document
from bnviz.document.settings import Exploration
from bnviz.drawing.json_data import Json
from bnviz.screens.probability import chain, explorer, independence, joint, relatives, storage
from bnviz.screens.widgets import controls as ui

TABS: dict[str, tuple[str, ModuleType]] = {
    "joint": ("Joint table", joint),
    "chain": ("Chain rule", chain),
    "relatives": ("Relatives", relatives),
    "independence": ("Independence", independence),
    "storage": ("Storage", storage),
    "explorer": ("Explorer", explorer),
}
_FIRST_ROWS = 36
_FIRST_NODES = 5


def beside_tabs(document: Document, now: Exploration) -> list[Json]:
    """Only the joint table heeds the findings."""
    return [ui.findings(document)] * (now.tab == "joint")


def choices_on_show(now: Exploration) -> tuple[str, ...]:
    """The settings that this tab shows, among those that `settled` chooses by the findings."""
    if now.tab == "joint" and now.operation == "bayes":
        return ("node",)
    return ("nodes",) if now.tab in ("joint", "chain") else ()


def settled(document: Document) -> Exploration:
    """The document's settings, with a choice made wherever they have none."""
    network, now = document.network, document.settings.probability
    nodes, rows = list[str](), 1
    for name in dict.fromkeys([*document.findings, *network.order]):
        rows *= len(network[name].states)
        if not nodes or (rows <= _FIRST_ROWS and len(nodes) < _FIRST_NODES):
            nodes.append(name)
    chosen = tuple(dict.fromkeys(now.nodes)) or tuple(n for n in network.order if n in nodes)
    kept = tuple(name for name in chosen if name in now.kept) or chosen[:1]

    taken = (
        document.findings
        if now.tab == "joint"
        else now.observed
        if now.tab == "independence"
        else ()
    )
    free = [name for name in network.order if name not in taken] or list(network.order)
    if now.tab == "joint":  # a hypothesis is best a direct cause of what was seen
        causes = [
            parent
            for name in reversed([*taken])
            for parent in network[name].parents
            if parent not in taken
        ]
        free = [*causes, *free]
    node = now.node if now.node in free else next(iter(free), None)
    if now.tab == "joint":  # Bayes' rule leaves out a finding on the hypothesis itself
        node = now.node or node
    others = [
        name for name in (now.other, *reversed(free), *network.order) if name not in (None, node)
    ]
    other = next(iter(others), None)
    observed = tuple(name for name in dict.fromkeys(now.observed) if name not in (node, other))
    if now.tab != "independence":
        other, observed = now.other, now.observed
    return replace(now, nodes=chosen, kept=kept, node=node, other=other, observed=observed)
