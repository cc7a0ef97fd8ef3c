"""What the films of all the methods are made from."""

import math

from bnviz.analysis.racing import opening
from bnviz.document.document import Document
from bnviz.document.settings import Race
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import decimal, distribution
from bnviz.graph.dag import children
from bnviz.inference.approximate.estimate import MOVES_KEPT, Move
from bnviz.model.evidence import describe
from bnviz.model.rows import Floats
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, picture, table, words
from bnviz.wording import shorten

NODES_SHOWN = 60  # of one sample
_STATES_SHOWN = 30


def log_pane(
    title: str,
    label: str,
    head: list[str],
    rows: list[Json],
    *,
    numbers: int,
    across: int = 3,
    least: int = 7,
) -> Pane:
    """The moves so far, in up to `across` tables side by side. One holds `least` rows or more."""
    wrap = max(least, math.ceil(len(rows) / across))
    return Pane(title, [table(label, head, rows, numbers, reveal=True, wrap=wrap)], 10)


class Walkthrough:
    """The opening rounds of a real run. `case` has the states as of the latest slide."""

    def __init__(self, document: Document, now: Race) -> None:
        self.network, self.given, self.now = document.network, document.findings, now
        self.rounds, start = opening(self.network, self.given, now.trial(now.method))
        self.case = dict(zip(self.network.names, start, strict=False))
        self.picture = picture(self.network, self.given)
        self.target = describe(now.node or "", now.state or "")
        self.children = children(self.network.parents)

    def moves(self) -> list[tuple[int, Move]]:
        moves = [(number, move) for number, each in enumerate(self.rounds, 1) for move in each]
        return moves[:MOVES_KEPT]

    def blanket(self, name: str, tags: dict[str, str]) -> Graph:
        tables = [self.network[each] for each in (name, *self.children[name])]
        marks = {member: "involved" for node in tables for member in node.family} | {name: "busy"}
        arrows = {(parent, node.name): "active" for node in tables for parent in node.parents}
        shown = (
            tags if len(self.network) <= NODES_SHOWN else {n: tags[n] for n in marks if n in tags}
        )
        return Graph(self.picture, marks, shown, arrows, {"involved": "Markov blanket"})

    def introduction(
        self, idea: str, log: Pane, arrows: dict[tuple[str, str], str] | None = None
    ) -> Slide:
        graph = Graph(self.picture, tags=self.tags(), arrows=arrows or {})
        hint = words("Press Space to play, or → for one step.", "note")
        return self.slide("The idea", idea, graph, [hint], log)

    def slide(
        self,
        title: str,
        said: str,
        graph: Graph,
        blocks: list[Json],
        log: Pane,
        warning: bool = False,
    ) -> Slide:
        return Slide(title, said, [graph], [Pane("This step", blocks, 10), log], warning)

    def table(self, move: Move, columns: dict[str, Floats]) -> Json:
        states = self.network[move.node].states
        *factors, shares = columns.values()
        texts = [*([decimal(value) for value in each] for each in factors), distribution(shares)]
        rows = (
            row(
                state,
                state + " ✓" * (at == move.state),
                *(each[at] for each in texts),
                mark="chosen" * (at == move.state),
                bar=float(shares[at]),
            )
            for at, state in enumerate(states)
            if at < _STATES_SHOWN or at == move.state
        )
        return table("This step", [move.node, *columns], rows, 1)

    def state(self, move: Move) -> str:
        return self.network[move.node].states[move.state or 0]

    def tags(self) -> dict[str, str]:
        return {
            name: shorten(self.network[name].states[state], 16) for name, state in self.case.items()
        }
