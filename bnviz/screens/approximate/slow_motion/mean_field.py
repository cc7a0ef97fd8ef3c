"""The updates of mean field, with the bound that they raise."""

from collections.abc import Iterator

import numpy as np

from bnviz.drawing.numbers import decimal
from bnviz.screens.approximate.slow_motion.walkthrough import Walkthrough, log_pane
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Slide
from bnviz.wording import shorten

_IDEA = (
    "Take every node to be independent, with a belief q of its own. Start certain of one "
    "case, then improve one q at a time."
)


def updates(walkthrough: Walkthrough) -> Iterator[Slide]:
    moves = walkthrough.moves()
    rows = [
        row(at, move.node, f"{move.figure:.4f}", at=at, since=at)
        for at, (_, move) in enumerate(moves, 1)
    ]
    log = log_pane("The bound (ELBO)", "ELBO", ["After", "ELBO"], rows, numbers=1)
    yield walkthrough.introduction(_IDEA, log)
    q = {
        name: np.eye(len(walkthrough.network[name].states))[state]
        for name, state in walkthrough.case.items()
    }
    tags = walkthrough.tags()
    for _, move in moves:
        shown = walkthrough.table(move, {"q before": q[move.node], "q now": move.shares})
        q[move.node] = move.shares
        best = int(move.shares.argmax())
        state = shorten(walkthrough.network[move.node].states[best], 12)
        tags = tags | {move.node: f"{state} {decimal(move.shares[best], 2)}"}
        said = (
            "Average the logs of its tables over its neighbours' q, and rescale. That can "
            "only raise the ELBO, a lower bound on log P(evidence)."
        )
        yield walkthrough.slide(
            f"Update {move.node}", said, walkthrough.blanket(move.node, tags), [shown], log
        )
