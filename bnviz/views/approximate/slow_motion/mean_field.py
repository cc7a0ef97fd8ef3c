"""The updates of mean field, with the bound that they raise."""

from collections.abc import Iterator

import numpy as np

from bnviz.errors import shorten
from bnviz.views.approximate.slow_motion.film import Film, log_pane
from bnviz.views.deck import Slide
from bnviz.views.listing import row
from bnviz.views.numbers import decimal

_IDEA = (
    "Take every node to be independent, with a belief q of its own. Start certain of one "
    "case, then improve one q at a time."
)


def updates(film: Film) -> Iterator[Slide]:
    moves = film.moves()
    rows = [
        row(at, move.node, f"{move.figure:.4f}", at=at, since=at)
        for at, (_, move) in enumerate(moves, 1)
    ]
    log = log_pane("The bound (ELBO)", "ELBO", ["After", "ELBO"], rows, numbers=1)
    yield film.introduction(_IDEA, log)
    q = {name: np.eye(len(film.network[name].states))[state] for name, state in film.case.items()}
    tags = film.tags()
    for _, move in moves:
        shown = film.table(move, {"q before": q[move.node], "q now": move.shares})
        q[move.node] = move.shares
        best = int(move.shares.argmax())
        state = shorten(film.network[move.node].states[best], 12)
        tags = tags | {move.node: f"{state} {decimal(move.shares[best], 2)}"}
        said = (
            "Average the logs of its tables over its neighbours' q, and rescale. That can "
            "only raise the ELBO, a lower bound on log P(evidence)."
        )
        yield film.slide(f"Update {move.node}", said, film.blanket(move.node, tags), [shown], log)
