"""D-separation, by the Bayes ball algorithm."""

from collections.abc import Collection, Iterable

from bnviz.graph.dag import Parents, children


def d_connected(parents: Parents, sources: Iterable[str], observed: Collection[str]) -> set[str]:
    """The unobserved nodes that an active trail reaches from the sources (Shachter's Bayes ball).

    >>> sorted(d_connected({"A": [], "B": [], "C": ["A", "B"]}, ["A"], observed={"C"}))
    ['A', 'B']
    """
    return {node for node, _ in _visits(parents, sources, observed) if node not in observed}


def requisite(parents: Parents, targets: Iterable[str], observed: Collection[str]) -> set[str]:
    """The nodes whose tables can change the posterior of the targets (Shachter, 1998).

    >>> sorted(requisite({"A": [], "B": ["A"], "C": ["B"], "D": ["C"]}, ["C"], observed={"B"}))
    ['C']
    """
    visits = _visits(parents, targets, observed)
    return {node for node, from_child in visits if from_child != (node in observed)}


def _visits(
    parents: Parents, sources: Iterable[str], observed: Collection[str]
) -> set[tuple[str, bool]]:
    """Each node that the ball reaches, and whether it came from a child."""
    children_of = children(parents)
    visited: set[tuple[str, bool]] = set()
    frontier = [(node, True) for node in sources]
    while frontier:
        node, from_child = visit = frontier.pop()
        if visit in visited:
            continue
        visited.add(visit)
        if node not in observed:
            frontier += [(child, False) for child in children_of[node]]
        # An unobserved node passes the ball on up; an observed one bounces it back up.
        if from_child != (node in observed):
            frontier += [(parent, True) for parent in parents[node]]
    return visited
