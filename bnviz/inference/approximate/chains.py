"""Markov chains that redraw each node given its Markov blanket, all chains at once."""

from collections.abc import Iterator

import numpy as np

from bnviz.inference.approximate.packed import Cases, PackedGraph, log
from bnviz.inference.support import Indices
from bnviz.model.rows import Floats

# Stands for the log of 0. A chain in an impossible case then works its way out, and none goes in.
_NEVER = -1e9


class _Team:
    """Nodes with equally many states and no table in common, with a link for each table of each."""

    def __init__(self, packed: PackedGraph, nodes: Indices) -> None:
        self.nodes, size = nodes, int(packed.sizes[nodes[0]])
        links = [
            (at, table, packed.strides(table)[packed.scopes[table].index(node)])
            for at, node in enumerate(nodes)
            for table in packed.tables_of[node]
        ]
        self.whose, self.tables, strides = np.array(links).T
        self.strides = strides[:, None]
        self.steps = np.arange(size)[:, None, None] * self.strides
        self.first = np.searchsorted(self.whose, np.arange(len(nodes)))
        self.found = log(packed.likelihood[packed.spans(nodes, size)]).T[..., None]


class Chains:
    """`cases` is where the chains stand."""

    def __init__(self, packed: PackedGraph, cases: Cases, random: np.random.Generator) -> None:
        self._packed, self._random = packed, random
        self.move_to(cases)
        self._logs = np.maximum(packed.logs, _NEVER)
        self._teams = [
            _Team(packed, nodes[packed.sizes[nodes] == size])
            for nodes in packed.colour_classes()
            for size in np.unique(packed.sizes[nodes])
        ]

    def move_to(self, cases: Cases) -> None:
        self.cases: Cases = cases.copy()
        self._cells = self._packed.cells(cases)

    def sweep(self) -> None:
        for team in self._teams:
            self._move(team)

    def watched_sweep(self) -> Iterator[tuple[int, Floats]]:
        """The same, telling each node's number and what the first chain drew it from."""
        for team in self._teams:
            weights = self._move(team)[..., 0]
            yield from zip(team.nodes.tolist(), (weights / weights.sum(axis=0)).T, strict=True)

    def _move(self, team: _Team) -> Floats:
        base = self._cells[team.tables] - self.cases[team.nodes[team.whose]] * team.strides
        logs = np.add.reduceat(self._logs.take(base + team.steps), team.first, axis=1) + team.found
        weights: Floats = np.exp(logs - logs.max(axis=0))
        edges = weights.cumsum(axis=0)
        states = (self._random.random(edges.shape[1:]) * edges[-1] >= edges[:-1]).sum(axis=0)
        self.cases[team.nodes] = states
        self._cells[team.tables] = base + states[team.whose] * team.strides
        return weights
