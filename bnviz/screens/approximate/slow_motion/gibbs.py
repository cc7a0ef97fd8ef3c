"""The moves of a Gibbs chain, each with its Markov blanket."""

from collections.abc import Iterator

import numpy as np

from bnviz.model.rows import Floats
from bnviz.screens.approximate.slow_motion.walkthrough import Walkthrough, log_pane
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Slide, words
from bnviz.wording import shorten

_CHILDREN_SHOWN = 4
_IDEA = (
    "Start from any case that agrees with the findings. Then redraw one node at a time, "
    "given all the others. This is the first of the chains."
)


def chain(walkthrough: Walkthrough) -> Iterator[Slide]:
    moves = walkthrough.moves()
    rows = [
        row(at, str(sweep), move.node, walkthrough.state(move), at=at, since=at)
        for at, (sweep, move) in enumerate(moves, 1)
    ]
    log = log_pane("Moves", "Moves", ["Sweep", "Node", "Drawn"], rows, numbers=3)
    yield walkthrough.introduction(_IDEA, log)
    for _, move in moves:
        name, was = move.node, walkthrough.network[move.node].states[walkthrough.case[move.node]]
        tables = [name, *walkthrough.children[name]]
        columns = {
            f"p({shorten(each, 14)}{' | …' * bool(walkthrough.network[each].parents)})": _along(
                walkthrough, each, name
            )
            for each in tables[: _CHILDREN_SHOWN + 1]
        }
        shown = [walkthrough.table(move, columns | {"Product, rescaled": move.shares})]
        if hidden := tables[_CHILDREN_SHOWN + 1 :]:
            shown.append(words(f"The product has {len(hidden):,} more children's tables.", "note"))
        walkthrough.case[name] = move.state or 0
        said = (
            "Only its Markov blanket matters: multiply its own table by its children's. It "
            f"{'stays' if walkthrough.state(move) == was else f'moves from {was} to'} "
            f"{walkthrough.state(move)}."
        )
        if np.count_nonzero(move.shares) == 1:
            said = f"Its Markov blanket leaves it no choice, so it stays {was}."
        yield walkthrough.slide(
            f"Redraw {name}", said, walkthrough.blanket(name, walkthrough.tags()), shown, log
        )


def _along(walkthrough: Walkthrough, owner: str, name: str) -> Floats:
    node = walkthrough.network[owner]
    values: Floats = node.table[
        tuple(slice(None) if each == name else walkthrough.case[each] for each in node.family)
    ]
    return values
