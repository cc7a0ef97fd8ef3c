"""The record of a search."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bnviz.learning.structure.rules import Graph

Pair = tuple[int, int]


class Move(NamedTuple):
    """A change to the graph. An edge that has no direction yet is an arrow each way."""

    words: str
    added: list[Pair]
    removed: list[Pair]
    score: float | None


@dataclass
class Record:
    """`graph` is the latest, and `best` the one to keep if the search ends here.

    `unforced` has the edges that PC's tests gave no direction, both ways round.
    """

    graph: Graph
    best: Graph
    moves: list[Move] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    unforced: list[Pair] = field(default_factory=list)

    @classmethod
    def of(cls, required: Graph) -> "Record":
        return cls(np.zeros_like(required), required.copy())

    def note(self, words: str, graph: Graph, score: float | None = None) -> None:
        added, removed = _pairs(graph & ~self.graph), _pairs(self.graph & ~graph)
        self.moves.append(Move(words, added, removed, score))
        self.graph = graph.copy()


def _pairs(graph: Graph) -> list[Pair]:
    return [divmod(at, len(graph)) for at in np.flatnonzero(graph).tolist()]
