"""Rejection sampling and likelihood weighting, node by node."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from bnviz.drawing.numbers import decimal, from_log
from bnviz.inference.approximate.estimate import NodeUpdate
from bnviz.model.evidence import likelihoods
from bnviz.model.rows import row_name
from bnviz.screens.approximate.walkthroughs.walkthrough import NODES_SHOWN, Walkthrough, step
from bnviz.screens.widgets.blocks import table
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import GraphPane, Pane, Slide
from bnviz.wording import shorten

_SLIDES = 240
_REJECTING = (
    "Sample each node from its table, parents first. Reject the sample if it disagrees with the "
    "evidence, and count only the samples that are kept."
)
_WEIGHTING = (
    "Sample each node from its table, parents first, but fix the observed nodes. Weight the sample "
    "by the likelihood of the evidence."
)


def slides(run: Walkthrough) -> Iterator[Slide]:
    rejecting = run.tab.method == "rejection"
    samples = run.rounds[: max(_SLIDES // (len(run.network) + 1), 2)]
    shown = [_moves_shown(moves, rejecting) for moves in samples]
    tally = _tally(run, samples, list(accumulate(len(each) + 1 for each in shown)), rejecting)
    yield run.introduction(_REJECTING if rejecting else _WEIGHTING, tally)
    for number, (moves, first) in enumerate(zip(samples, shown, strict=True), 1):
        run.case = {}
        for move in first:
            yield _draw(run, number, move, rejecting, tally)
        lost = moves[-1].score == -math.inf
        if not (lost and rejecting):
            run.case = {move.node: move.state or 0 for move in moves}
        if not rejecting:
            result = f"has weight {from_log(moves[-1].score)}"
            text = "Its weight is the likelihood of the evidence, given the sampled states."
        elif lost:
            result, text = "is rejected", "It disagrees with the evidence, so it is not counted."
        else:
            result, text = "is kept", "It agrees with all the evidence, so it is counted."
        graph = GraphPane(run.picture, tags=run.tags())
        yield step(f"Sample {number} {result}", text, graph, tally, warning=lost)


def _moves_shown(moves: Sequence[NodeUpdate], rejecting: bool) -> Sequence[NodeUpdate]:
    """A sample's first moves, up to the one at which it is rejected."""
    ends = (at for at, move in enumerate(moves, 1) if rejecting and move.score == -math.inf)
    return moves[: min(next(ends, len(moves)), NODES_SHOWN)]


def _tally(
    run: Walkthrough, samples: Sequence[Sequence[NodeUpdate]], ends: list[int], rejecting: bool
) -> Pane:
    """The samples with the running estimate. Each appears at its slide in `ends`."""
    (node, wanted), rows = run.tab.target, []
    log_total = log_hits = -math.inf
    for number, (moves, end) in enumerate(zip(samples, ends, strict=True), 1):
        state = next(run.state(move) for move in moves if move.node == node)
        log_weight = moves[-1].score
        log_total, lost = np.logaddexp(log_total, log_weight), log_weight == -math.inf
        if state == wanted:
            log_hits = np.logaddexp(log_hits, log_weight)
        weight = ("rejected" if lost else "kept") if rejecting else from_log(log_weight)
        so_far = decimal(math.exp(log_hits - log_total), 3) if log_total > -math.inf else "–"
        cells = str(number), "–" if lost else state, weight, so_far
        rows.append(row(number, *cells, at=end, since=end))
    head = ["Sample", node, "Result" if rejecting else "Weight", f"{run.tab.target_name} so far"]
    return Pane("Samples", [table("Samples", head, rows, 2, reveal=True)], 10)


def _draw(run: Walkthrough, number: int, move: NodeUpdate, rejecting: bool, tally: Pane) -> Slide:
    node, state = run.network[move.node], run.state(move)
    given = [run.network[parent].states[run.case[parent]] for parent in node.parents]
    run.case[node.name] = move.state or 0
    text = (
        f"Sample {node.name} from {'the row for its parents' if given else 'its table'}: {state}."
    )
    lost = rejecting and move.score == -math.inf
    if node.name in run.given and rejecting:
        text += f" That {'disagrees' if lost else 'agrees'} with the evidence."
    elif node.name in run.given:
        factor = decimal(float(move.probabilities @ likelihoods(run.network, run.given)[node.name]))
        text = (
            f"{node.name} is observed, so set it to {state}. Multiply the weight by the "
            f"probability of that, {factor}. The weight is now {from_log(move.score)}."
        )
    marks = dict.fromkeys(node.parents, "involved") | {node.name: "blocked" if lost else "busy"}
    graph = GraphPane(
        run.picture, marks, run.tags(), {(p, node.name): "active" for p in node.parents}
    )
    title = shorten(row_name(node.name, node.parents, given), 70)
    shown = run.table(move, (title, move.probabilities))
    return step(f"Sample {number}: {node.name}", text, graph, tally, shown, warning=lost)
