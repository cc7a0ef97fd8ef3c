"""The PC-stable algorithm, whose result does not depend on the order of the variables."""

import math
from functools import lru_cache
from itertools import combinations, islice

import numpy as np

from bnviz import limits
from bnviz.data.cases import Cases
from bnviz.graph.equivalence import PartiallyDirectedGraph
from bnviz.learning.structure.constraints import Constraints, Graph
from bnviz.learning.structure.independence import Information, information
from bnviz.learning.structure.moves import Pair, SearchRecord
from bnviz.learning.structure.scores import parents_in
from bnviz.model.rows import Floats
from bnviz.tasks import Task
from bnviz.wording import counted, in_words

ConditioningSet = tuple[int, ...]

MOST_GIVEN = 4
MOST_SETS = 500  # of one size, for one edge
_TESTS_KEPT = 50_000


def pc(cases: Cases, rules: Constraints, alpha: float, record: SearchRecord) -> Task[None]:
    """Find the skeleton, then orient it. Each test uses all the rows that have its variables."""
    names, edges = rules.names, rules.allowed | rules.allowed.T
    record.note("Start with every pair joined", edges)
    separating: dict[Pair, ConditioningSet] = {}
    strength = np.full(edges.shape, np.inf)

    @lru_cache(_TESTS_KEPT)
    def test(a: int, b: int, given: ConditioningSet) -> Information:
        return information(cases.count([names[each] for each in (a, b, *given)]))

    def sets(graph: Graph, a: int, b: int, size: int) -> list[ConditioningSet]:
        found = _sets(graph, a, b, size)
        cells = (math.prod(rules.sizes[each] for each in (a, b, *given)) for given in found)
        return [s for s, n in zip(found, cells, strict=True) if not s or n <= limits.FAMILY_CELLS]

    for size in range(MOST_GIVEN + 1):
        before = edges.copy()
        for a, b in np.argwhere(np.triu(before & ~rules.required & ~rules.required.T)).tolist():
            for given in sets(before, a, b, size):
                yield None
                strength[a, b] = strength[b, a] = min(strength[a, b], test(a, b, given).nats)
                if (p := test(a, b, given).p_value) > alpha:
                    edges[a, b] = edges[b, a] = False
                    separating[a, b] = given
                    when = f" given {in_words([names[each] for each in given])}" if given else ""
                    words = f"{names[a]} and {names[b]} seem independent{when} (p = {p:.2g})"
                    record.note(words, edges)
                    break
            yield None
    # The first set that separates two nodes may do so by chance, so colliders go by the best one.
    surest = []
    for (a, b), first in separating.items():
        if (edges[a] & edges[b]).any():
            found = []
            for given in [first, *(s for size in range(3) for s in sets(edges, a, b, size))]:
                if given == first or test(a, b, given).freedom:
                    found.append((round(test(a, b, given).p_value, 9), given))
                yield None
            p, given = max(found)
            surest.append((-p, (a, b), given))
    yield from _orient(edges, {pair: given for _, pair, given in sorted(surest)}, rules, record)
    yield from _trim(strength, rules, record)


def _sets(edges: Graph, a: int, b: int, size: int) -> list[ConditioningSet]:
    around = ([n for n in np.flatnonzero(edges[end]).tolist() if n not in (a, b)] for end in (a, b))
    sets = (given for near in around for given in islice(combinations(near, size), MOST_SETS))
    return list(dict.fromkeys(sets))


def _orient(
    edges: Graph, separating: dict[Pair, ConditioningSet], rules: Constraints, record: SearchRecord
) -> Task[None]:
    names, graph = rules.names, edges.copy()
    pattern = PartiallyDirectedGraph(
        names, [(names[a], names[b]) for a, b in np.argwhere(edges).tolist()]
    )

    def show(parent: str, child: str, why: str) -> None:
        graph[rules.index(child), rules.index(parent)] = False
        record.note(f"{parent} → {child}: {why}", graph)

    def orient(a: int, b: int, why: str) -> None:
        if rules.allowed[a, b] and pattern.orient(names[a], names[b]):
            show(names[a], names[b], why)

    for a, b in (*np.argwhere(rules.required), *np.argwhere(edges & ~rules.allowed.T)):
        orient(a, b, "the constraints require it")
        yield None
    for (a, b), given in separating.items():
        for child in np.flatnonzero(edges[a] & edges[b]).tolist():
            if child not in given:
                for parent, other in ((a, b), (b, a)):
                    orient(parent, child, f"it forms a v-structure with {names[other]}")
                yield None
    # An edge that the constraints direct one way, and a cycle the other, cannot stay.
    for a, b in np.argwhere(edges & ~rules.allowed).tolist():
        if (names[a], names[b]) in pattern.open:
            pattern.open -= {(names[a], names[b]), (names[b], names[a])}
            graph[a, b] = graph[b, a] = False
            record.note(f"{names[a]} and {names[b]} cannot be joined within the constraints", graph)
    while True:
        for arrow in pattern.close():
            show(*arrow, "the other direction makes a cycle or a new v-structure")
            yield None
        if not pattern.open:
            return
        record.unforced = record.unforced or sorted(
            (rules.index(a), rules.index(b)) for a, b in pattern.open
        )
        a, b = map(rules.index, min(pattern.open))
        for ends in ((a, b), (b, a)):
            orient(*ends, "both directions fit the data")
        yield None


def _trim(strength: Floats, rules: Constraints, record: SearchRecord) -> Task[None]:
    """Where a node has too many parents, keep those that were furthest from independent."""
    graph, dropped = record.graph.copy(), 0
    for child in range(len(graph)):
        parents = sorted(parents_in(graph, child), key=lambda parent: -strength[parent, child])
        while not rules.has_room(child, parents) and not rules.required[parents[-1], child]:
            graph[parent := parents.pop(), child], dropped = False, dropped + 1
            record.note(f"Remove {rules.arrow(parent, child)}: too many parents", graph)
        yield None
    if dropped:
        record.notices.append(f"Left out the {counted(dropped, 'weakest arrow')} to limit parents.")
    record.best = graph
