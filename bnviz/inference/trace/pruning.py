"""The tables that cannot change an answer, and why."""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal

from bnviz.graph.dag import ancestral_set
from bnviz.model.evidence import Evidence
from bnviz.model.network import Network

Reason = Literal["barren", "separated"]


def irrelevant(network: Network, targets: Collection[str], given: Evidence) -> dict[str, Reason]:
    """The nodes whose tables can be left out.

    A barren node is not asked about, not observed, and no ancestor of a node that is: its table
    sums to 1. A separated one shares no unobserved variable with the tables that lead to the
    targets: it only scales the answer, which normalising undoes.
    """
    needed = ancestral_set(network.parents, [*targets, *given])
    fixed = {name for name in given if isinstance(given[name], str) and name not in targets}
    tables_over = defaultdict(list)
    for name in needed:
        for variable in network[name].family:
            tables_over[variable].append(name)
    reached, frontier = set(), list(targets)
    while frontier:
        for name in tables_over.pop(frontier.pop(), ()):
            reached.add(name)
            frontier += [variable for variable in network[name].family if variable not in fixed]
    return {
        name: "separated" if name in needed else "barren"
        for name in network.names
        if name not in reached
    }
