"""The moves that a structure search has made, for its replay."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bnviz.learning.structure.constraints import Graph

Pair = tuple[int, int]


class SearchMove(NamedTuple):
    """A change to the graph. An edge that has no direction yet is an arrow each way."""

    words: str
    added: list[Pair]
    removed: list[Pair]
    score: float | None


@dataclass
class SearchRecord:
    """A search so far. `graph` is the latest, and `best` the one to keep if it ends here.

    `unforced` has the edges that PC's tests gave no direction, both ways round.
    """

    graph: Graph
    best: Graph
    moves: list[SearchMove] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    unforced: list[Pair] = field(default_factory=list)

    def note(self, words: str, graph: Graph, score: float | None = None) -> None:
        added, removed = _pairs(graph & ~self.graph), _pairs(self.graph & ~graph)
        self.moves.append(SearchMove(words, added, removed, score))
        self.graph = graph.copy()


def _pairs(graph: Graph) -> list[Pair]:
    return [divmod(at, len(graph)) for at in np.flatnonzero(graph).tolist()]
