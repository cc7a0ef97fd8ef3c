"""Markov equivalence: which arrows have the same direction in all equivalent graphs."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from bnviz.graph.dag import Parents, ancestral_set

Arrow = tuple[str, str]


class PartiallyDirectedGraph:
    """A partially directed acyclic graph (PDAG). Its undirected edges are `open`."""

    def __init__(self, nodes: Iterable[str], edges: Iterable[Arrow]) -> None:
        self.parents: dict[str, list[str]] = {node: [] for node in nodes}
        self.neighbours: dict[str, set[str]] = {node: set() for node in self.parents}
        self.open: set[Arrow] = set()  # both ways round
        for one, other in edges:
            self.neighbours[one].add(other)
            self.neighbours[other].add(one)
            self.open |= {(one, other), (other, one)}

    def orient(self, parent: str, child: str) -> bool:
        """Give an open edge this direction, unless that closes a cycle."""
        if (parent, child) not in self.open or child in ancestral_set(self.parents, [parent]):
            return False
        self.open -= {(parent, child), (child, parent)}
        self.parents[child].append(parent)
        return True

    def close(self) -> list[Arrow]:
        """Apply Meek's rules until none applies, and return the arrows that they direct."""
        found: list[Arrow] = []
        while new := [
            edge for edge in sorted(self.open) if self._follows(*edge) and self.orient(*edge)
        ]:
            found += new
        return found

    def _follows(self, a: str, b: str) -> bool:
        """Whether b → a would make a cycle or a new v-structure, so that a → b must hold."""
        near, parents = self.neighbours, self.parents
        beside = [c for c in parents[b] if (a, c) in self.open]
        return (
            any(c not in near[b] for c in parents[a])
            or a in ancestral_set(parents, [b])
            or any(d not in near[c] for c, d in combinations(beside, 2))
            or any(
                (a, c) in self.open and c not in near[b] and d in near[a]
                for d in parents[b]
                for c in parents[d]
            )
        )


def undecided(parents: Parents, fixed: Iterable[Arrow] = ()) -> set[Arrow]:
    """The reversible arrows: those that point the other way in some Markov equivalent graph.

    >>> undecided({"A": [], "B": [], "C": ["A", "B"], "D": ["C"], "E": ["A"]})
    {('A', 'E')}
    """
    arrows = [(parent, child) for child in parents for parent in parents[child]]
    pattern = PartiallyDirectedGraph(parents, arrows)
    for child in parents:
        for one, other in combinations(parents[child], 2):
            if other not in pattern.neighbours[one]:
                pattern.orient(one, child)
                pattern.orient(other, child)
    for arrow in fixed:
        pattern.orient(*arrow)
    pattern.close()
    return pattern.open.intersection(arrows)


def directed(
    parents: Parents, undecided: Collection[Arrow], arrow: Arrow
) -> tuple[Parents, set[Arrow]]:
    """An equivalent graph with this arrow, and the edges left undirected, in both directions.

    >>> directed({"A": [], "B": ["A"], "C": ["B"]}, [("A", "B"), ("B", "C")], ("C", "B"))
    ({'A': ['B'], 'B': ['C'], 'C': []}, set())
    """
    arrows = [(parent, child) for child in parents for parent in parents[child]]
    pattern = PartiallyDirectedGraph(parents, arrows)
    for each in [*(each for each in arrows if each not in undecided), arrow]:
        pattern.orient(*each)
    pattern.close()
    still_open = set(pattern.open)
    for each in undecided:
        if pattern.orient(*each) or pattern.orient(*each[::-1]):
            pattern.close()
    return pattern.parents, still_open


def covered_reversals(parents: Parents, wanted: Parents) -> Iterator[Arrow]:
    """The arrows to reverse in turn to reach an equivalent graph (Chickering, 1995).

    Each is covered: its ends have the same other parents, so reversing it adds no arrow.
    """
    now = {node: set(each) for node, each in parents.items()}
    left = [(a, b) for b in parents for a in parents[b] if b in wanted[a]]
    while arrow := next(((a, b) for a, b in left if now[b] == now[a] | {a}), None):
        yield arrow
        left.remove(arrow)
        parent, child = arrow
        now[child].remove(parent)
        now[parent].add(child)
