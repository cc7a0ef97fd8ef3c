"""The first moves of a method, one slide each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bnviz.analysis.racing import opening
from bnviz.errors import shorten
from bnviz.graph.dag import children
from bnviz.graph.trails import shortest_loop
from bnviz.inference.approximate.estimate import MOVES_KEPT, Move
from bnviz.model.document import Document
from bnviz.model.evidence import describe, likelihoods
from bnviz.model.rows import Floats, row_name
from bnviz.model.settings import Race
from bnviz.views import controls as ui
from bnviz.views.deck import Graph, Pane, Slide, deck, picture, table, tools, words
from bnviz.views.listing import row
from bnviz.views.numbers import decimal, distribution, from_log
from bnviz.views.scene import Json

_NODES_SHOWN = 60  # of one sample
_SLIDES = 240
_CHILDREN_SHOWN = 4
_STATES_SHOWN = 30
_INTRODUCTIONS = {
    "rejection": (
        "Draw each node from its table, parents first. Throw the sample away if it disagrees "
        "with a finding, and count among the rest."
    ),
    "likelihood-weighting": (
        "Draw each node from its table, parents first, but set the observed ones. Weight the "
        "sample by how likely those were."
    ),
    "gibbs": (
        "Start from any case that agrees with the findings. Then redraw one node at a time, "
        "given all the others. This is the first of the chains."
    ),
    "loopy": (
        "In each round, every node sends a message along every arrow, both ways, as if the graph "
        "were a tree. We follow one piece of news."
    ),
    "mean-field": (
        "Take every node to be independent, with a belief q of its own. Start certain of one "
        "case, then improve one q at a time."
    ),
}


def slides(document: Document, now: Race) -> Json:
    film = _Film(document, now)
    made = {"gibbs": film.chain, "loopy": film.messages, "mean-field": film.updates}
    shown = list(made.get(now.method, film.samples)())
    onward = tools(ui.button("Full speed", "fast_forward", ui.setting(tab="fast"), primary=True))
    last = replace(
        shown[-1], title="And so on", words="The run goes on like this, far faster.", warning=False
    )
    shown.append(replace(last, right=[Pane("This step", [onward], 10), *last.right[1:]]))
    return deck(("slow", now.method, now.seed, document.findings), shown, split=48)


def _log(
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


class _Film:
    def __init__(self, document: Document, now: Race) -> None:
        self.network, self.given, self.now = document.network, document.findings, now
        self.rounds, start = opening(self.network, self.given, now.trial(now.method))
        self.case = dict(zip(self.network.names, start, strict=False))
        self.picture = picture(self.network, self.given)
        self.target = describe(now.node or "", now.state or "")
        self._children = children(self.network.parents)

    def samples(self) -> Iterator[Slide]:
        rejecting = self.now.method == "rejection"
        rounds = self.rounds[: max(_SLIDES // (len(self.network) + 1), 2)]
        walks = [self._walk(moves, rejecting) for moves in rounds]
        ends = np.cumsum([len(walk) + 1 for walk in walks]).tolist()
        rows, logs, hits = [], [], []
        for number, (moves, end) in enumerate(zip(rounds, ends, strict=True), 1):
            state = next(self._state(move) for move in moves if move.node == self.now.node)
            logs.append(moves[-1].figure)
            hits.append(logs[-1] if state == self.now.state else -math.inf)
            total, lost = np.logaddexp.reduce(logs), logs[-1] == -math.inf
            weight = ("rejected" if lost else "kept") if rejecting else from_log(logs[-1])
            so_far = (
                decimal(math.exp(np.logaddexp.reduce(hits) - total), 3)
                if total > -math.inf
                else "–"
            )
            rows.append(
                row(number, str(number), "–" if lost else state, weight, so_far, at=end, since=end)
            )
        head = [
            "Sample",
            self.now.node or "",
            "Is" if rejecting else "Weight",
            f"P({self.target}) so far",
        ]
        tally = Pane("Samples", [table("Samples", head, rows, 2, reveal=True)], 10)

        yield self._introduction(tally)
        for number, (moves, walk) in enumerate(zip(rounds, walks, strict=True), 1):
            self.case = {}
            for move in walk:
                yield self._draw(number, move, rejecting, tally)
            lost = moves[-1].figure == -math.inf
            if not (lost and rejecting):
                self.case = {move.node: move.state or 0 for move in moves}
            said = (
                "It disagrees with a finding, so the work is wasted."
                if lost
                else "It agrees with every finding, so it counts."
            )
            title = f"Sample {number} is {'rejected' if lost else 'kept'}"
            if not rejecting:
                title = f"Sample {number} weighs {from_log(moves[-1].figure)}"
                said = (
                    "It counts in proportion to the likelihood of the findings, given what was "
                    "drawn."
                )
            yield self._slide(
                title, said, Graph(self.picture, tags=self._tags()), [], tally, warning=lost
            )

    @staticmethod
    def _walk(moves: Sequence[Move], rejecting: bool) -> Sequence[Move]:
        ends = (at for at, move in enumerate(moves, 1) if rejecting and move.figure == -math.inf)
        return moves[: min(next(ends, len(moves)), _NODES_SHOWN)]

    def _draw(self, number: int, move: Move, rejecting: bool, tally: Pane) -> Slide:
        node, state = self.network[move.node], self._state(move)
        given = [self.network[parent].states[self.case[parent]] for parent in node.parents]
        self.case[node.name] = move.state or 0
        said = (
            f"Draw {node.name} from {'the row for its parents' if given else 'its table'}: {state}."
        )
        lost = rejecting and move.figure == -math.inf
        if node.name in self.given and rejecting:
            said += " The finding says otherwise." if lost else " That agrees with the finding."
        elif node.name in self.given:
            factor = decimal(float(move.shares @ likelihoods(self.network, self.given)[node.name]))
            said = (
                f"{node.name} is observed, so set it to {state}. Multiply the weight by the "
                f"chance of that, {factor}: it is now {from_log(move.figure)}."
            )
        marks = dict.fromkeys(node.parents, "involved") | {node.name: "blocked" if lost else "busy"}
        arrows = {(parent, node.name): "active" for parent in node.parents}
        shown = self._table(
            move, {shorten(row_name(node.name, node.parents, given), 70): move.shares}
        )
        graph = Graph(self.picture, marks, self._tags(), arrows)
        return self._slide(
            f"Sample {number}: {node.name}", said, graph, [shown], tally, warning=lost
        )

    def chain(self) -> Iterator[Slide]:
        moves = self._moves()
        rows = [
            row(at, str(sweep), move.node, self._state(move), at=at, since=at)
            for at, (sweep, move) in enumerate(moves, 1)
        ]
        log = _log("Moves", "Moves", ["Sweep", "Node", "Drawn"], rows, numbers=3)
        yield self._introduction(log)
        for _, move in moves:
            name, was = move.node, self.network[move.node].states[self.case[move.node]]
            tables = [name, *self._children[name]]
            columns = {
                f"p({shorten(each, 14)}{' | …' * bool(self.network[each].parents)})": self._along(
                    each, name
                )
                for each in tables[: _CHILDREN_SHOWN + 1]
            }
            shown = [self._table(move, columns | {"Product, rescaled": move.shares})]
            if hidden := tables[_CHILDREN_SHOWN + 1 :]:
                shown.append(
                    words(f"The product has {len(hidden):,} more children's tables.", "note")
                )
            self.case[name] = move.state or 0
            said = (
                "Only its Markov blanket matters: multiply its own table by its children's. It "
                f"{'stays' if self._state(move) == was else f'moves from {was} to'} "
                f"{self._state(move)}."
            )
            if np.count_nonzero(move.shares) == 1:
                said = f"Its Markov blanket leaves it no choice, so it stays {was}."
            yield self._slide(f"Redraw {name}", said, self._blanket(name, self._tags()), shown, log)

    def messages(self) -> Iterator[Slide]:
        loop = shortest_loop(self.network.parents)
        moves = [move for each in self.rounds for move in each]
        route = {(move.sender or "", move.node): "ahead" for move in moves}
        rows = [
            row(
                at,
                str(at),
                f"{move.sender} to {move.node}",
                ", ".join(decimal(p, 3) for p in move.shares[:4]),
                at=at,
                since=at,
            )
            for at, move in enumerate(moves, 1)
        ]
        head = ["Round", "From", "Message"]
        log = _log("Messages", "Messages", head, rows, numbers=2, across=2, least=6)
        yield self._introduction(log, route)
        before: dict[tuple[str, str], Floats] = {}
        for at, move in enumerate(moves, 1):
            sender, edge = move.sender or "", (move.sender or "", move.node)
            down = sender in self.network[move.node].parents
            letter, about = ("π", sender) if down else ("λ", move.node)
            columns = ({"A lap ago": before[edge]} if edge in before else {}) | {
                f"{letter} now": move.shares
            }
            said = (
                f"{sender} tells its child what it believes, leaving out what that child told it."
            )
            if not down:
                said = (
                    f"{sender} tells its parent how well each state explains the rest of what it "
                    "has heard."
                )
            if edge in before:
                said += " This news has been round the loop, so it is counted again."
            elif not loop:
                said += " With no loop, no news comes back, and the answer is exact."
            before[edge] = move.shares
            graph = Graph(
                self.picture,
                {sender: "busy", move.node: "involved"},
                arrows=route | {edge: "active"},
                send=(*edge, letter),
            )
            shown = self._table(move._replace(node=about), columns)
            yield self._slide(f"Round {at}: {letter}", said, graph, [shown], log)

    def updates(self) -> Iterator[Slide]:
        moves = self._moves()
        rows = [
            row(at, move.node, f"{move.figure:.4f}", at=at, since=at)
            for at, (_, move) in enumerate(moves, 1)
        ]
        log = _log("The bound (ELBO)", "ELBO", ["After", "ELBO"], rows, numbers=1)
        yield self._introduction(log)
        q = {
            name: np.eye(len(self.network[name].states))[state] for name, state in self.case.items()
        }
        tags = self._tags()
        for _, move in moves:
            shown = self._table(move, {"q before": q[move.node], "q now": move.shares})
            q[move.node] = move.shares
            best = int(move.shares.argmax())
            state = shorten(self.network[move.node].states[best], 12)
            tags = tags | {move.node: f"{state} {decimal(move.shares[best], 2)}"}
            said = (
                "Average the logs of its tables over its neighbours' q, and rescale. That can "
                "only raise the ELBO, a lower bound on log P(evidence)."
            )
            yield self._slide(
                f"Update {move.node}", said, self._blanket(move.node, tags), [shown], log
            )

    def _moves(self) -> list[tuple[int, Move]]:
        moves = [(number, move) for number, each in enumerate(self.rounds, 1) for move in each]
        return moves[:MOVES_KEPT]

    def _blanket(self, name: str, tags: dict[str, str]) -> Graph:
        tables = [self.network[each] for each in (name, *self._children[name])]
        marks = {member: "involved" for node in tables for member in node.family} | {name: "busy"}
        arrows = {(parent, node.name): "active" for node in tables for parent in node.parents}
        shown = (
            tags if len(self.network) <= _NODES_SHOWN else {n: tags[n] for n in marks if n in tags}
        )
        return Graph(self.picture, marks, shown, arrows, {"involved": "Markov blanket"})

    def _along(self, owner: str, name: str) -> Floats:
        node = self.network[owner]
        values: Floats = node.table[
            tuple(slice(None) if each == name else self.case[each] for each in node.family)
        ]
        return values

    def _introduction(self, log: Pane, arrows: dict[tuple[str, str], str] | None = None) -> Slide:
        graph = Graph(self.picture, tags=self._tags(), arrows=arrows or {})
        hint = words("Press Space to play, or → for one step.", "note")
        return self._slide("The idea", _INTRODUCTIONS[self.now.method], graph, [hint], log)

    def _slide(
        self,
        title: str,
        said: str,
        graph: Graph,
        blocks: list[Json],
        log: Pane,
        warning: bool = False,
    ) -> Slide:
        return Slide(title, said, [graph], [Pane("This step", blocks, 10), log], warning)

    def _table(self, move: Move, columns: dict[str, Floats]) -> Json:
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

    def _state(self, move: Move) -> str:
        return self.network[move.node].states[move.state or 0]

    def _tags(self) -> dict[str, str]:
        return {
            name: shorten(self.network[name].states[state], 16) for name, state in self.case.items()
        }
