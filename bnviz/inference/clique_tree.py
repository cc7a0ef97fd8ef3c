"""The tree of maximal cliques that an elimination order leaves behind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bnviz.inference.orders import Elimination
from bnviz.inference.plan import Source

# Shafer-Shenoy is quadratic in a clique's neighbours. Past this many with the same separator,
# the rest hang off one another.
_FAN_OUT = 4


class CliqueTree:
    """Cliques, numbered from 0, in which those that hold any one variable are connected.

    Separate parts of a network are joined by empty separators, so there is always one tree.
    """

    def __init__(self, order: Sequence[Elimination]) -> None:
        self.cliques: list[frozenset[str]] = []
        self.neighbours: list[list[int]] = []
        self._turn = {step.variable: turn for turn, step in enumerate(order)}
        self._homes: list[int] = []
        # By turn, the cliques whose message goes to that turn's clique, with their separators.
        waiting: dict[int, list[tuple[int, frozenset[str]]]] = defaultdict(list)
        cliques = [(step.neighbours | {step.variable}, step.neighbours) for step in order]
        for turn, (clique, separator) in enumerate([*cliques, (frozenset(), frozenset())]):
            home = self._place(clique, waiting.pop(turn, []))
            self._homes.append(home)
            waiting[self._first_turn(separator)].append((home, separator))

    def home(self, variables: Iterable[str]) -> int:
        """A clique that holds all these variables, which must have shared a scope."""
        return self._homes[self._first_turn(variables)]

    def assign(self, sources: Iterable[Source]) -> list[list[Source]]:
        """For each clique, the factors that make its potential."""
        assigned: list[list[Source]] = [[] for _ in self.cliques]
        for source in sources:
            assigned[self.home(source.variables)].append(source)
        return assigned

    def separator(self, one: int, other: int) -> frozenset[str]:
        return self.cliques[one] & self.cliques[other]

    def edges_from(self, root: int) -> list[tuple[int, int]]:
        """Every edge as (nearer to the root, further from it), depth first."""
        edges = []
        stack = [(root, child) for child in reversed(self.neighbours[root])]
        while stack:
            parent, child = edge = stack.pop()
            edges.append(edge)
            stack += [(child, each) for each in reversed(self.neighbours[child]) if each != parent]
        return edges

    def _first_turn(self, variables: Iterable[str]) -> int:
        return min((self._turn[variable] for variable in variables), default=len(self._turn))

    def _place(self, clique: frozenset[str], senders: list[tuple[int, frozenset[str]]]) -> int:
        """Add an elimination clique, unless a sender holds all of it, and attach the senders."""
        home = next((sender for sender, separator in senders if separator == clique), None)
        if home is None:
            home = len(self.cliques)
            self.cliques.append(clique)
            self.neighbours.append([])
        hosts: dict[frozenset[str], list[int]] = defaultdict(lambda: [home])
        for sender, separator in senders:
            if sender != home:
                host = hosts[separator][(len(hosts[separator]) - 1) // _FAN_OUT]
                hosts[separator].append(sender)
                self.neighbours[host].append(sender)
                self.neighbours[sender].append(host)
        return home
