"""Elimination orders, chosen greedily on the moral graph."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations
from random import Random
from typing import NamedTuple

from bnviz import limits
from bnviz.errors import TooLarge, unknown_name

HEURISTICS = ("min-fill", "weighted-min-fill", "min-degree")

_NOISE = 0.15, 0.35
_MOST_ATTEMPTS = 60
_CELLS_PER_VARIABLE = 5_000  # ordering one variable takes as long as running this many cells
_PATIENCE = 8_000  # variables ordered in vain before a network counts as too large


class Elimination(NamedTuple):
    """A variable and its neighbours when it goes. Together they are its elimination clique."""

    variable: str
    neighbours: frozenset[str]
    cells: int


def triangulate(
    scopes: Iterable[Collection[str]],
    sizes: Mapping[str, int],
    heuristic: str = "min-fill",
    *,
    first: Sequence[str] = (),
    keep: Collection[str] = (),
    last: Collection[str] = (),
    noise: Mapping[str, float] | None = None,
    at_any_cost: bool = False,
) -> list[Elimination]:
    """Remove the variables in `first`, then always the cheapest one, until only `keep` is left.

    Unless `at_any_cost`, it gives up with TooLarge at the first clique past the memory budget.
    Those in `last` wait for all the others. `noise` multiplies the variables' scores.

    >>> chain = triangulate(["AB", "BC"], {"A": 2, "B": 2, "C": 2}, keep="C")
    >>> [step.variable for step in chain]
    ['A', 'B']
    """
    if heuristic not in HEURISTICS:
        raise unknown_name("There is no heuristic", heuristic, HEURISTICS)
    graph = _Graph(scopes, sizes, heuristic, noise or {})
    budget = None if at_any_cost else limits.memory_budget()
    order = [graph.remove(variable, budget)[0] for variable in first]
    scores = {v: graph.score(v) for v in graph.neighbours if v not in keep}
    queue = [(variable in last, score, variable) for variable, score in scores.items()]
    heapify(queue)
    while scores:
        _, score, variable = heappop(queue)
        if scores.get(variable) != score:
            continue
        del scores[variable]
        elimination, rescored = graph.remove(variable, budget)
        order.append(elimination)
        for other in rescored:
            if other in scores:
                scores[other] = graph.score(other)
                heappush(queue, (other in last, scores[other], other))
    return order


def cheapest_triangulation(
    scopes: Sequence[Collection[str]],
    sizes: Mapping[str, int],
    keep: Collection[str] = (),
    last: Collection[str] = (),
) -> list[Elimination]:
    """The best of several greedy orders. It tries for about as long as running the best would take.

    On the densest networks a little seeded noise in the scores often finds an order that needs a
    third of the memory.
    """
    best: list[Elimination] | None = None
    attempt = 0
    while True:
        chance, spread = Random(attempt), _NOISE[attempt // 2 % 2] if attempt > 1 else 0
        noise = {variable: chance.lognormvariate(0, spread) for variable in sizes if spread}
        heuristic = "min-fill" if attempt % 2 else "weighted-min-fill"
        effort = (attempt + 1) * len(sizes)
        try:
            order = triangulate(scopes, sizes, heuristic, keep=keep, last=last, noise=noise)
            best = order if best is None else min(best, order, key=total_cells)
        except TooLarge:
            if best is None and (attempt >= _MOST_ATTEMPTS or effort > _PATIENCE):
                raise
        if best is not None and (
            attempt >= _MOST_ATTEMPTS or total_cells(best) <= _CELLS_PER_VARIABLE * effort
        ):
            return best
        attempt += 1


def total_cells(order: Iterable[Elimination]) -> int:
    return sum(step.cells for step in order)


class _Graph:
    """An undirected graph that keeps each node's fill-in up to date as edges come and go.

    Counting afresh would be cubic in the children of a naive Bayes model.
    """

    def __init__(
        self,
        scopes: Iterable[Collection[str]],
        sizes: Mapping[str, int],
        heuristic: str,
        noise: Mapping[str, float],
    ) -> None:
        self._noise = noise
        self.neighbours: dict[str, set[str]] = {variable: set() for variable in sizes}
        self._sizes = sizes
        self._by_degree = heuristic == "min-degree"
        self._weight = sizes if heuristic == "weighted-min-fill" else dict.fromkeys(sizes, 1)
        self._rank = {variable: rank for rank, variable in enumerate(sizes)}
        # Whole numbers, so that equal cliques tie exactly.
        self._bits = {v: round(math.log2(size) * 2**20) for v, size in sizes.items()}
        self._clique_bits = dict(self._bits)
        self._around = dict.fromkeys(sizes, 0)  # the total weight of a node's neighbours
        self._fill = dict.fromkeys(sizes, 0)  # the weight of the edges missing among them
        for scope in scopes:
            self._join(scope)

    def score(self, variable: str) -> tuple[float, int, int]:
        cost = len(self.neighbours[variable]) if self._by_degree else self._fill[variable]
        return (
            cost * self._noise.get(variable, 1),
            self._clique_bits[variable],
            self._rank[variable],
        )

    def remove(self, variable: str, budget: int | None) -> tuple[Elimination, set[str]]:
        """Join the node's neighbours and take it out. Also says whose score changed."""
        around = frozenset(self.neighbours[variable])
        cells = self._sizes[variable] * math.prod(self._sizes[other] for other in around)
        if budget is None:
            limits.check_plan_width(len(around) + 1)
        else:
            limits.check_computation(cells, len(around) + 1, budget)
        rescored = self._join(around) if self._fill[variable] else set()
        weight = self._weight[variable]
        for other in around:
            self.neighbours[other].remove(variable)
            self._around[other] -= weight
            self._clique_bits[other] -= self._bits[variable]
            shared = self._around[variable] - self._weight[other]
            self._fill[other] -= weight * (self._around[other] - shared)
        del self.neighbours[variable]
        return Elimination(variable, around, cells), rescored | around

    def _join(self, variables: Collection[str]) -> set[str]:
        rescored: set[str] = set()
        for a, b in combinations(variables, 2):
            if b in self.neighbours[a]:
                continue
            common = self.neighbours[a] & self.neighbours[b]
            shared = 0
            for other in common:
                self._fill[other] -= self._weight[a] * self._weight[b]
                shared += self._weight[other]
            for end, new in ((a, b), (b, a)):
                self._fill[end] += self._weight[new] * (self._around[end] - shared)
                self._around[end] += self._weight[new]
                self._clique_bits[end] += self._bits[new]
                self.neighbours[end].add(new)
            rescored |= common
        return rescored
