"""The cost of variable elimination, in multiplications and additions."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from bnviz import limits
from bnviz.inference.compile import Model, compile_model


class Cost(NamedTuple):
    """Counts of operations. `largest` is the number of cells in the largest table."""

    multiplications: int = 0
    additions: int = 0
    largest: int = 0

    @classmethod
    def of(cls, factors: int, cells: int) -> "Cost":
        """k factors over N cells count as k·N multiplications and N additions."""
        return cls(factors * cells, cells, cells)

    @property
    def operations(self) -> int:
        return self.multiplications + self.additions


def total(costs: Iterable[Cost]) -> Cost:
    multiplications, additions, largest = zip(Cost(), *costs, strict=True)
    return Cost(sum(multiplications), sum(additions), max(largest))


def naive(network: Model) -> Cost:
    """The cost of enumeration: one step that multiplies every factor over the whole joint."""
    graph = compile_model(network)
    return Cost.of(len(graph.factors), math.prod(len(v.states) for v in graph.variables.values()))


class Candidate(NamedTuple):
    """The cost of eliminating a variable next. `fill` counts the fill-in edges that it adds."""

    variable: str
    scope: frozenset[str]
    fill: int
    cost: Cost


def candidates(
    scopes: Sequence[Collection[str]], sizes: Mapping[str, int], keep: Collection[str]
) -> list[Candidate]:
    """The cost of each variable that could go next, when factors over `scopes` are left."""
    touched: dict[str, list[Collection[str]]] = {variable: [] for variable in sizes}
    for scope in scopes:
        for variable in scope:
            touched[variable].append(scope)
    cliques = {v: frozenset[str]().union(*touched[v]) for v in sizes if touched[v]}

    def candidate(variable: str) -> Candidate:
        clique = cliques[variable]
        joined = sum(len(clique & cliques[member]) - 1 for member in clique) // 2
        cost = Cost.of(len(touched[variable]), math.prod(sizes[member] for member in clique))
        return Candidate(variable, clique, math.comb(len(clique), 2) - joined, cost)

    return [candidate(variable) for variable in cliques if variable not in keep]


def cheapest_order(
    scopes: Sequence[Collection[str]],
    sizes: Mapping[str, int],
    first: Sequence[str],
    keep: Collection[str],
) -> list[str]:
    """The order that starts with `first` and needs the fewest operations of all.

    The factors that are left depend on which variables are gone, and not on their order. So this
    is a shortest path through the sets of variables.
    """
    rest = [variable for variable in sizes if variable not in keep and variable not in first]
    limits.check_cheapest(len(rest))
    start = list(map(frozenset, scopes))
    for variable in first:
        start, _ = _without(start, variable, sizes)
    queue: list[tuple[int, list[str], list[frozenset[str]]]] = [(0, [], start)]
    settled = set()
    while len((best := heappop(queue))[1]) < len(rest):
        spent, order, pool = best
        if (gone := frozenset(order)) not in settled:
            settled.add(gone)
            for variable in rest:
                if variable not in gone and gone | {variable} not in settled:
                    left, cost = _without(pool, variable, sizes)
                    heappush(queue, (spent + cost.operations, [*order, variable], left))
    return [*first, *best[1]]


def _without(
    pool: Sequence[frozenset[str]], variable: str, sizes: Mapping[str, int]
) -> tuple[list[frozenset[str]], Cost]:
    left = [scope for scope in pool if variable not in scope]
    clique = frozenset[str]().union(*(scope for scope in pool if variable in scope))
    cost = Cost.of(len(pool) - len(left), math.prod(map(sizes.__getitem__, clique)))
    return [*left, clique - {variable}], cost
