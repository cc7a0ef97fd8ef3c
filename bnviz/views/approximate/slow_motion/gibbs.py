"""The moves of a Gibbs chain, each with its Markov blanket."""

from collections.abc import Iterator

import numpy as np

from bnviz.errors import shorten
from bnviz.model.rows import Floats
from bnviz.views.approximate.slow_motion.film import Film, log_pane
from bnviz.views.deck import Slide, words
from bnviz.views.listing import row

_CHILDREN_SHOWN = 4
_IDEA = (
    "Start from any case that agrees with the findings. Then redraw one node at a time, "
    "given all the others. This is the first of the chains."
)


def chain(film: Film) -> Iterator[Slide]:
    moves = film.moves()
    rows = [
        row(at, str(sweep), move.node, film.state(move), at=at, since=at)
        for at, (sweep, move) in enumerate(moves, 1)
    ]
    log = log_pane("Moves", "Moves", ["Sweep", "Node", "Drawn"], rows, numbers=3)
    yield film.introduction(_IDEA, log)
    for _, move in moves:
        name, was = move.node, film.network[move.node].states[film.case[move.node]]
        tables = [name, *film.children[name]]
        columns = {
            f"p({shorten(each, 14)}{' | …' * bool(film.network[each].parents)})": _along(
                film, each, name
            )
            for each in tables[: _CHILDREN_SHOWN + 1]
        }
        shown = [film.table(move, columns | {"Product, rescaled": move.shares})]
        if hidden := tables[_CHILDREN_SHOWN + 1 :]:
            shown.append(words(f"The product has {len(hidden):,} more children's tables.", "note"))
        film.case[name] = move.state or 0
        said = (
            "Only its Markov blanket matters: multiply its own table by its children's. It "
            f"{'stays' if film.state(move) == was else f'moves from {was} to'} "
            f"{film.state(move)}."
        )
        if np.count_nonzero(move.shares) == 1:
            said = f"Its Markov blanket leaves it no choice, so it stays {was}."
        yield film.slide(f"Redraw {name}", said, film.blanket(name, film.tags()), shown, log)


def _along(film: Film, owner: str, name: str) -> Floats:
    node = film.network[owner]
    values: Floats = node.table[
        tuple(slice(None) if each == name else film.case[each] for each in node.family)
    ]
    return values
