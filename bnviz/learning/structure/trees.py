"""Chow-Liu trees, naive Bayes, and tree-augmented naive Bayes (TAN)."""

import numpy as np

from bnviz.data.cases import Cases
from bnviz.errors import InvalidQuery
from bnviz.learning.options import Search
from bnviz.learning.structure.constraints import Constraints, Graph
from bnviz.learning.structure.independence import information
from bnviz.learning.structure.moves import Pair, SearchRecord
from bnviz.model.rows import Floats
from bnviz.tasks import Task


def learn_tree(
    cases: Cases, rules: Constraints, search: Search, record: SearchRecord
) -> Task[None]:
    """Weigh each pair by its mutual information. The score is the log-likelihood gained."""
    names, graph, total = rules.names, np.zeros_like(rules.required), 0.0
    rows, given = cases.times.sum(), []
    allowed, required = rules.allowed.copy(), rules.required.copy()

    def weight(*among: str) -> float:
        """The rows that are missing count as showing no dependence, so chance cannot win."""
        return information(cases.count(among)).nats

    def add(parent: int, child: int, gain: float) -> None:
        nonlocal total
        graph[parent, child], total = True, total + gain
        record.note(f"Add {rules.arrow(parent, child)}", graph, total)

    record.note("Start", graph, total)
    if search.method != "chow-liu":
        if search.class_node is None:
            raise InvalidQuery("Naive Bayes and TAN need a class node: the one to predict.")
        root, given = rules.index(search.class_node), [search.class_node]
        for child in np.flatnonzero(allowed[root] & (rules.most_parents > 0)).tolist():
            add(root, child, weight(search.class_node, names[child]))
            yield None
        allowed[root] = allowed[:, root] = required[root] = False
    if search.method != "naive-bayes":
        allowed &= graph.sum(axis=0) < rules.most_parents
        weights = np.zeros(graph.shape)
        for one in range(len(names)):
            for other in np.flatnonzero((allowed | allowed.T)[one, :one]).tolist():
                weights[one, other] = weights[other, one] = weight(names[one], names[other], *given)
                yield None
        tree = yield from _maximum_spanning_tree(weights.round(7), allowed, required, rows)
        for parent, child in tree:
            add(parent, child, weights[parent, child])
    for parent, child in np.argwhere(rules.required & ~graph).tolist():
        raise InvalidQuery(f"This method cannot have the arrow {rules.arrow(parent, child)} too.")
    record.best = graph


def _maximum_spanning_tree(
    weights: Floats, allowed: Graph, required: Graph, rows: float
) -> Task[list[Pair]]:
    """Prim's algorithm. Where some directions are not allowed, every root is tried."""
    allowed = allowed & (required | ~required.any(axis=0))
    gains = np.where(allowed, weights + required * (weights.sum() + rows), -np.inf)
    roots = np.flatnonzero(allowed.any(axis=1)).tolist()
    trees = []
    for root in roots[:1] if (allowed == allowed.T).all() else roots:
        trees.append(_prim(gains, root))
        yield None
    return max(trees, key=lambda tree: round(sum(gains[arrow] for arrow in tree), 6), default=[])


def _prim(gains: Floats, node: int) -> list[Pair]:
    size = len(gains)
    best, parents, outside = np.full(size, -np.inf), np.zeros(size, int), np.ones(size, np.bool_)
    arrows = []
    for _ in range(size - 1):
        outside[node] = False
        parents[gains[node] > best] = node
        best = np.where(outside, np.maximum(best, gains[node]), -np.inf)
        if best.max() > -np.inf:
            node = int(best.argmax())
            arrows.append((int(parents[node]), node))
        else:  # start another tree, from the node that the fewest arrows could reach
            node = int(np.where(outside, (gains[outside] > -np.inf).sum(axis=0), size).argmin())
    return arrows
