"""The moves of a Gibbs chain, each with its Markov blanket."""

from collections.abc import Iterator

import numpy as np

from bnviz.screens.approximate.walkthroughs.walkthrough import Walkthrough, log_pane, step
from bnviz.screens.widgets.blocks import words
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Slide
from bnviz.wording import shorten

_CHILDREN_SHOWN = 4
_IDEA = (
    "Start from any assignment that agrees with the evidence. Then resample one node at a time, "
    "given all the others. These slides show the first chain."
)


def slides(run: Walkthrough) -> Iterator[Slide]:
    moves = run.moves()
    rows = [
        row(at, str(sweep), move.node, run.state(move), at=at, since=at)
        for at, (sweep, move) in enumerate(moves, 1)
    ]
    log = log_pane("Moves", ["Sweep", "Node", "Sampled"], rows, 3)
    yield run.introduction(_IDEA, log)
    for _, move in moves:
        name, now = move.node, run.state(move)
        was, tables = run.network[name].states[run.case[name]], [name, *run.children[name]]
        columns = []
        for node in (run.network[each] for each in tables[: _CHILDREN_SHOWN + 1]):
            index = tuple(slice(None) if each == name else run.case[each] for each in node.family)
            title = f"p({shorten(node.name, 14)}{' | …' if node.parents else ''})"
            columns.append((title, node.table[index]))
        blocks = [run.table(move, *columns, ("Product, normalised", move.probabilities))]
        if hidden := tables[_CHILDREN_SHOWN + 1 :]:
            blocks.append(words(f"The product has {len(hidden):,} more children's tables.", "note"))
        run.case[name] = move.state or 0
        text = "Only its Markov blanket matters: multiply its own table by its children's tables."
        text += f" It stays {was}." if now == was else f" It changes from {was} to {now}."
        if np.count_nonzero(move.probabilities) == 1:
            text = f"Given its Markov blanket, only one state is possible, so it stays {was}."
        yield step(f"Resample {name}", text, run.blanket(name, run.tags()), log, *blocks)
