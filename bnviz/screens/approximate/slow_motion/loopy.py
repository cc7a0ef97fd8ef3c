"""One piece of news going round a loop."""

from collections.abc import Iterator

from bnviz.drawing.numbers import decimal
from bnviz.graph.trails import shortest_loop
from bnviz.model.rows import Floats
from bnviz.screens.approximate.slow_motion.walkthrough import Walkthrough, log_pane
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import Graph, Slide

_IDEA = (
    "In each round, every node sends a message along every arrow, both ways, as if the graph "
    "were a tree. We follow one piece of news."
)


def messages(walkthrough: Walkthrough) -> Iterator[Slide]:
    loop = shortest_loop(walkthrough.network.parents)
    moves = [move for each in walkthrough.rounds for move in each]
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
    log = log_pane("Messages", "Messages", head, rows, numbers=2, across=2, least=6)
    yield walkthrough.introduction(_IDEA, log, route)
    before: dict[tuple[str, str], Floats] = {}
    for at, move in enumerate(moves, 1):
        sender, edge = move.sender or "", (move.sender or "", move.node)
        down = sender in walkthrough.network[move.node].parents
        letter, about = ("π", sender) if down else ("λ", move.node)
        columns = ({"A lap ago": before[edge]} if edge in before else {}) | {
            f"{letter} now": move.shares
        }
        said = f"{sender} tells its child what it believes, leaving out what that child told it."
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
            walkthrough.picture,
            {sender: "busy", move.node: "involved"},
            arrows=route | {edge: "active"},
            send=(*edge, letter),
        )
        shown = walkthrough.table(move._replace(node=about), columns)
        yield walkthrough.slide(f"Round {at}: {letter}", said, graph, [shown], log)
