"""The messages of loopy belief propagation, followed around one loop."""

from collections.abc import Iterator

from bnviz.drawing.numbers import decimal
from bnviz.graph.trails import shortest_loop
from bnviz.model.rows import Floats
from bnviz.screens.approximate.walkthroughs.walkthrough import Walkthrough, log_pane, step
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import GraphPane, Slide

_IDEA = (
    "In each round, every node sends a message along each of its arrows, as if the graph were a "
    "tree. These slides follow one path of messages."
)


def slides(run: Walkthrough) -> Iterator[Slide]:
    loop = shortest_loop(run.network.parents)
    moves = [move for each in run.rounds for move in each]
    route = {(move.sender or "", move.node): "ahead" for move in moves}
    rows = []
    for at, move in enumerate(moves, 1):
        message = ", ".join(decimal(p, 3) for p in move.probabilities[:4])
        rows.append(row(at, str(at), f"{move.sender} to {move.node}", message, at=at, since=at))
    log = log_pane("Messages", ["Round", "From", "Message"], rows, 2, across=2, least=6)
    yield run.introduction(_IDEA, log, route)
    before: dict[tuple[str, str], Floats] = {}
    for at, move in enumerate(moves, 1):
        sender, edge = move.sender or "", (move.sender or "", move.node)
        if sender in run.network[move.node].parents:
            letter, about = "π", sender
            text = f"{sender} sends its child its own belief, without that child's message."
        else:
            letter, about = "λ", move.node
            text = f"{sender} sends its parent the likelihood of each of the parent's states."
        columns = [(f"{letter} now", move.probabilities)]
        if edge in before:
            columns.insert(0, ("Last time", before[edge]))
            text += " This information has gone around the loop, so it is counted twice."
        elif not loop:
            text += " With no loop, no information returns, and the answer is exact."
        before[edge] = move.probabilities
        marks = {sender: "busy", move.node: "involved"}
        graph = GraphPane(run.picture, marks, arrows=route | {edge: "active"}, send=(*edge, letter))
        shown = run.table(move._replace(node=about), *columns)
        yield step(f"Round {at}: {letter}", text, graph, log, shown)
