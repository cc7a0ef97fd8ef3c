"""Leaving out the factors that cannot change an answer."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from typing import Literal

from bnviz.graph.dag import ancestral_set
from bnviz.inference.compile import Model, compile_model
from bnviz.inference.factor_graph import FactorGraph
from bnviz.model.evidence import Evidence

Reason = Literal["barren", "separated"]


def prune(
    graph: FactorGraph,
    targets: Collection[str],
    observed: Iterable[str],
    *,
    separators: Container[str] | None = None,
) -> FactorGraph:
    """The subgraph that P(targets, evidence) depends on, when there is evidence on `observed`.

    A conditional is barren if its child is no target, is not observed, and is in no other factor
    that stays. It sums to 1, so it is left out. A factor that is not a conditional is never barren.

    `separators` are variables whose state is known. If they are given, the factors that they cut
    off from the targets go too. That changes P(targets, evidence) by a constant, and so keeps only
    the posterior.
    """
    kept = ancestral_set(graph.parents, [*targets, *observed, *graph.unnormalised])
    if separators is not None:
        kept = _connected(graph.subgraph(kept), targets, separators)
    return graph if len(kept) == len(graph.parents) else graph.subgraph(kept)


def _connected(graph: FactorGraph, targets: Iterable[str], separators: Container[str]) -> set[str]:
    """The factors that a path joins to a target without passing a separator."""
    mentioning = defaultdict(list)
    for factor in graph.factors.values():
        for variable in factor.variables:
            mentioning[variable].append(factor)
    reached, frontier = set(), list(targets)
    while frontier:
        for factor in mentioning.pop(frontier.pop(), ()):
            reached.add(factor.name)
            frontier += [variable for variable in factor.variables if variable not in separators]
    return reached


def irrelevant(model: Model, targets: Collection[str], given: Evidence) -> dict[str, Reason]:
    """The factors that the posterior of the targets does not need, each with the reason."""
    graph = compile_model(model)
    known = {name for name in given if isinstance(given[name], str) and name not in targets}
    not_barren = prune(graph, targets, given).factors
    needed = prune(graph, targets, given, separators=known).factors
    return {
        name: "separated" if name in not_barren else "barren"
        for name in graph.factors
        if name not in needed
    }
