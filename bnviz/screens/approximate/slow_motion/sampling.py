"""Samples drawn node by node, and then rejected or weighted."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from bnviz.drawing.numbers import decimal, from_log
from bnviz.inference.approximate.estimate import Move
from bnviz.model.evidence import likelihoods
from bnviz.model.rows import row_name
from bnviz.screens.approximate.slow_motion.walkthrough import NODES_SHOWN, Walkthrough
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Pane, Slide, table
from bnviz.wording import shorten

_SLIDES = 240
_REJECTING = (
    "Draw each node from its table, parents first. Throw the sample away if it disagrees "
    "with a finding, and count among the rest."
)
_WEIGHTING = (
    "Draw each node from its table, parents first, but set the observed ones. Weight the "
    "sample by how likely those were."
)


def samples(walkthrough: Walkthrough) -> Iterator[Slide]:
    rejecting = walkthrough.now.method == "rejection"
    rounds = walkthrough.rounds[: max(_SLIDES // (len(walkthrough.network) + 1), 2)]
    walks = [_walk(moves, rejecting) for moves in rounds]
    ends = np.cumsum([len(walk) + 1 for walk in walks]).tolist()
    rows, logs, hits = [], [], []
    for number, (moves, end) in enumerate(zip(rounds, ends, strict=True), 1):
        state = next(walkthrough.state(move) for move in moves if move.node == walkthrough.now.node)
        logs.append(moves[-1].figure)
        hits.append(logs[-1] if state == walkthrough.now.state else -math.inf)
        total, lost = np.logaddexp.reduce(logs), logs[-1] == -math.inf
        weight = ("rejected" if lost else "kept") if rejecting else from_log(logs[-1])
        so_far = (
            decimal(math.exp(np.logaddexp.reduce(hits) - total), 3) if total > -math.inf else "–"
        )
        rows.append(
            row(number, str(number), "–" if lost else state, weight, so_far, at=end, since=end)
        )
    head = [
        "Sample",
        walkthrough.now.node or "",
        "Is" if rejecting else "Weight",
        f"P({walkthrough.target}) so far",
    ]
    tally = Pane("Samples", [table("Samples", head, rows, 2, reveal=True)], 10)

    yield walkthrough.introduction(_REJECTING if rejecting else _WEIGHTING, tally)
    for number, (moves, walk) in enumerate(zip(rounds, walks, strict=True), 1):
        walkthrough.case = {}
        for move in walk:
            yield _draw(walkthrough, number, move, rejecting, tally)
        lost = moves[-1].figure == -math.inf
        if not (lost and rejecting):
            walkthrough.case = {move.node: move.state or 0 for move in moves}
        said = (
            "It disagrees with a finding, so the work is wasted."
            if lost
            else "It agrees with every finding, so it counts."
        )
        title = f"Sample {number} is {'rejected' if lost else 'kept'}"
        if not rejecting:
            title = f"Sample {number} weighs {from_log(moves[-1].figure)}"
            said = (
                "It counts in proportion to the likelihood of the findings, given what was drawn."
            )
        yield walkthrough.slide(
            title,
            said,
            Graph(walkthrough.picture, tags=walkthrough.tags()),
            [],
            tally,
            warning=lost,
        )


def _walk(moves: Sequence[Move], rejecting: bool) -> Sequence[Move]:
    ends = (at for at, move in enumerate(moves, 1) if rejecting and move.figure == -math.inf)
    return moves[: min(next(ends, len(moves)), NODES_SHOWN)]


def _draw(walkthrough: Walkthrough, number: int, move: Move, rejecting: bool, tally: Pane) -> Slide:
    node, state = walkthrough.network[move.node], walkthrough.state(move)
    given = [
        walkthrough.network[parent].states[walkthrough.case[parent]] for parent in node.parents
    ]
    walkthrough.case[node.name] = move.state or 0
    said = f"Draw {node.name} from {'the row for its parents' if given else 'its table'}: {state}."
    lost = rejecting and move.figure == -math.inf
    if node.name in walkthrough.given and rejecting:
        said += " The finding says otherwise." if lost else " That agrees with the finding."
    elif node.name in walkthrough.given:
        factor = decimal(
            float(move.shares @ likelihoods(walkthrough.network, walkthrough.given)[node.name])
        )
        said = (
            f"{node.name} is observed, so set it to {state}. Multiply the weight by the "
            f"chance of that, {factor}: it is now {from_log(move.figure)}."
        )
    marks = dict.fromkeys(node.parents, "involved") | {node.name: "blocked" if lost else "busy"}
    arrows = {(parent, node.name): "active" for parent in node.parents}
    shown = walkthrough.table(
        move, {shorten(row_name(node.name, node.parents, given), 70): move.shares}
    )
    graph = Graph(walkthrough.picture, marks, walkthrough.tags(), arrows)
    return walkthrough.slide(
        f"Sample {number}: {node.name}", said, graph, [shown], tally, warning=lost
    )
