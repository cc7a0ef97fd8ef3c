"""Trails: ways through a graph that may go with the arrows or against them."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal, NamedTuple

from bnviz.graph.dag import Parents, ancestral_set, children

Trail = tuple[str, ...]

_PATIENCE = 20_000  # partial trails


class Junction(NamedTuple):
    """How the two arrows of a trail meet at a node."""

    node: str
    kind: Literal["chain", "fork", "collider"]
    blocks: bool


def junctions(parents: Parents, trail: Trail, observed: Collection[str]) -> list[Junction]:
    """A collider blocks unless it or a descendant is observed. Any other blocks if it is observed.

    >>> junctions({"A": [], "B": [], "C": ["A", "B"]}, ("A", "C", "B"), observed=[])
    [Junction(node='C', kind='collider', blocks=True)]
    """
    opened, found = ancestral_set(parents, observed), []
    for before, node, after in zip(trail, trail[1:], trail[2:], strict=False):
        heads = (before in parents[node]) + (after in parents[node])
        if heads == 2:
            found.append(Junction(node, "collider", node not in opened))
        else:
            found.append(Junction(node, "chain" if heads else "fork", node in observed))
    return found


def written(parents: Parents, trail: Trail) -> str:
    """
    >>> written({"A": [], "B": [], "C": ["A", "B"]}, ("A", "C", "B"))
    'A → C ← B'
    """
    steps = [f"{'→' if a in parents[b] else '←'} {b}" for a, b in pairwise(trail)]
    return " ".join([trail[0], *(steps if len(steps) <= 10 else [*steps[:4], "…", *steps[-4:]])])


def active_trail(parents: Parents, start: str, end: str, observed: Collection[str]) -> Trail:
    """A shortest trail that nothing blocks, or () if the two are d-separated."""
    below, opened = children(parents), ancestral_set(parents, observed)
    came: dict[tuple[str, bool], tuple[str, bool] | None] = {(start, False): None}
    frontier = deque(came)
    while frontier:
        node, by_head = visit = frontier.popleft()
        if node == end:
            trail, step = [node], came[visit]
            while step:
                trail.append(step[0])
                step = came[step]
            return tuple(reversed(trail))
        passes = node not in observed or node == start
        onward = [(child, True) for child in below[node] if passes]
        if node in opened if by_head else passes:
            onward += [(parent, False) for parent in parents[node]]
        for step in onward:
            if step not in came and step[0] != start:
                came[step] = visit
                frontier.append(step)
    return ()


def trails(parents: Parents, start: str, end: str) -> Iterator[Trail | None]:
    """The trails between two nodes, shortest first. A last None says that the search gave up."""
    near = _neighbours(parents)
    distance = _Ways(near, end).distance
    queue: list[tuple[int, Trail]] = [(0, (start,))] if start in distance else []
    for _ in range(_PATIENCE):
        if not queue:
            return
        _, trail = heappop(queue)
        if trail[-1] == end:
            yield trail
            continue
        for node in near[trail[-1]]:
            if node not in trail:
                heappush(queue, (len(trail) + distance[node], (*trail, node)))
        if len(queue) > _PATIENCE:
            break
    yield None


def shortest_loop(parents: Parents) -> Trail:
    """The shortest loop through the first arrow that closes one, or () in a polytree."""
    near: dict[str, list[str]] = {node: [] for node in parents}
    part = {node: [node] for node in parents}
    for child, its_parents in parents.items():
        for parent in its_parents:
            if part[parent] is part[child]:
                return (*_Ways(near, parent).to(child), parent)
            small, large = sorted((part[parent], part[child]), key=len)
            large += small
            part |= dict.fromkeys(small, large)
            near[parent].append(child)
            near[child].append(parent)
    return ()


def longest_trail(parents: Parents) -> Trail:
    """In a polytree, the longest trail in the part that has the first arrow."""
    near, trail = _neighbours(parents), tuple(node for node in parents if parents[node])[:1]
    for _ in range(2 * len(trail)):
        ways = _Ways(near, trail[-1])
        trail = ways.to(next(reversed(ways.distance)))
    return trail


def _neighbours(parents: Parents) -> dict[str, list[str]]:
    return {node: [*parents[node], *below] for node, below in children(parents).items()}


class _Ways:
    """A shortest way from a start to each node that can be reached, the nearest first."""

    def __init__(self, near: Mapping[str, Sequence[str]], start: str) -> None:
        self.distance = {start: 0}
        self._came: dict[str, str] = {}
        for node in (frontier := [start]):
            for other in near[node]:
                if other not in self.distance:
                    self.distance[other], self._came[other] = self.distance[node] + 1, node
                    frontier.append(other)

    def to(self, end: str) -> Trail:
        way = [end]
        while way[-1] in self._came:
            way.append(self._came[way[-1]])
        return tuple(reversed(way))
