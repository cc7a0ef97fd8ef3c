"""Hill climbing over graphs, with a tabu list and restarts."""

import numpy as np

from bnviz.learning.structure.constraints import Graph
from bnviz.learning.structure.moves import SearchRecord
from bnviz.learning.structure.scores import FamilyScores, parents_in
from bnviz.tasks import Task

_PATIENCE = 6  # moves that find nothing better, before a climb ends
_GAIN = 1e-6


def climb(scores: FamilyScores, record: SearchRecord, restarts: int | None) -> Task[None]:
    """Hill climbing from the record's best graph. The record is updated after each move."""
    if restarts is None:
        nodes = len(record.best)
        restarts = min(2 * nodes, max(12, 2 * nodes // 5))
    climber = _Climber(scores, record)
    yield from climber.start()
    yield from climber.ascend()
    for _ in range(restarts):
        yield from climber.restart()
        yield from climber.ascend()
    if (record.graph != record.best).any():
        record.note("Go back to the best graph found", record.best, climber.best)


class _Climber:
    def __init__(self, scores: FamilyScores, record: SearchRecord) -> None:
        self._scores, self._record, self._rules = scores, record, scores.rules
        self._graph = np.zeros_like(record.best)
        self._gains = np.zeros(self._graph.shape)  # of adding or removing each arrow
        self._families = [0.0] * len(self._graph)
        self._visited: set[int] = set()
        self._tried = np.zeros(len(self._graph))
        self.best = -np.inf

    def start(self) -> Task[None]:
        record = self._record
        yield from self._jump(record.best.copy(), everything=True)
        self.best = self._score
        start = "Fill in the missing values again" if record.moves else "Start"
        record.note(start, self._graph, self._score)

    @property
    def _score(self) -> float:
        return sum(self._families)

    def _jump(self, graph: Graph, everything: bool = False) -> Task[None]:
        changed = np.flatnonzero(everything | (graph != self._graph).any(axis=0))
        self._graph = graph
        for child in changed.tolist():
            yield from self._refresh(child)
            yield None

    def _refresh(self, child: int) -> Task[None]:
        parents, rules = parents_in(self._graph, child), self._rules
        may = rules.allowed[:, child] & ~rules.required[:, child]
        if len(parents) >= rules.most_parents:
            may &= self._graph[:, child]
        self._families[child], gains = yield from self._scores.changes(child, parents)
        self._gains[:, child] = np.where(may, gains, -np.inf)

    def ascend(self) -> Task[None]:
        """Tabu search: take the best move to an unvisited graph, until moves stop gaining."""
        idle, peak = 0, self._score
        while idle < _PATIENCE and (words := (yield from self._step())):
            idle = 0 if self._score > peak + _GAIN else idle + 1
            peak = max(peak, self._score)
            self._note(words)
            yield None

    def _step(self) -> Task[str]:
        graph, size = self._graph, len(self._graph)
        self._visited.add(hash(graph.tobytes()))
        below = _descendants(graph)
        toggles = np.where(below.T > 0, -np.inf, self._gains)
        turnable = graph & (graph.astype(np.float32) @ below == 0)
        turns = np.where(turnable, self._gains + self._gains.T, -np.inf)
        # Equivalent graphs tie, and rounding noise must not choose between them.
        ranked = np.concatenate([toggles.ravel(), turns.ravel()]).round(7)
        while ranked[move := int(ranked.argmax())] > -np.inf:
            ranked[move] = -np.inf
            turn, (parent, child) = move >= size**2, divmod(move % size**2, size)
            after = graph.copy()
            after[parent, child] ^= True
            after[child, parent] |= turn
            if hash(after.tobytes()) not in self._visited:
                self._graph = after
                for changed in (child, parent)[: 1 + turn]:
                    yield from self._refresh(changed)
                verb = "Reverse" if turn else "Remove" if graph[parent, child] else "Add"
                return f"{verb} {self._rules.arrow(parent, child)}"
        return ""

    def restart(self) -> Task[None]:
        """Turn a node of the best graph into the one parent of its neighbours, or into their child.

        An arrow that points the wrong way is patched up with triangles, so nodes in many go first.
        """
        graph, rules = self._record.best.copy(), self._rules
        edges = (graph | graph.T).astype(np.float32)
        priority = ((edges @ edges) * edges).sum(axis=0) + 0.3 * graph.sum(axis=0) + 0.01
        node = int((priority / (1 + self._tried) ** 2).argmax())
        near, turned = edges[node] > 0, np.zeros_like(graph)
        if self._tried[node] % 2:
            turned[:, node] = graph[node]
            graph[node] = graph[:, node] = False
        else:
            turned[node] = near
            graph[:, near] = graph[:, node] = False
        self._tried[node] += 1
        graph |= rules.required
        wanted = graph | (turned & rules.allowed)
        children = np.flatnonzero(turned.any(axis=0)).tolist()
        fits = all(rules.has_room(child, parents_in(wanted, child)) for child in children)
        yield from self._jump(wanted if fits and not _descendants(wanted).trace() else graph)
        self._note(f"Restart from the best graph, with the arrows at {rules.names[node]} reversed")

    def _note(self, words: str) -> None:
        self._record.note(words, self._graph, self._score)
        if self._score > self.best + _GAIN:
            self.best, self._record.best = self._score, self._graph.copy()


def _descendants(graph: Graph) -> np.typing.NDArray[np.float32]:
    """1 where a path leads from the row's variable to the column's."""
    below = graph.astype(np.float32)
    while ((further := np.minimum(below + below @ below, 1)) > below).any():
        below = further
    return below
