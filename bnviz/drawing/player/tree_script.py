"""The frames of the junction tree: building it, and passing its messages."""

from collections.abc import Iterator

from bnviz.drawing.json_data import Json
from bnviz.drawing.player.construction import construction
from bnviz.drawing.player.costs import cost_view
from bnviz.drawing.player.frames import Frame, ending
from bnviz.drawing.player.notation import Notation
from bnviz.inference.planning.clique_tree import Chain
from bnviz.inference.planning.plan import Step
from bnviz.inference.trace import TraceStep, TreeTrace
from bnviz.inference.trace.costs import Cost, total
from bnviz.wording import in_words


def tree_script(trace: TreeTrace, notation: Notation) -> Json:
    built = construction(trace, notation)
    picture = len(built.pictures) - 1
    return {
        "symbols": notation.symbols,
        "pictures": built.pictures,
        "lines": [*built.lines, *(notation.equation(notation.number[s.step]) for s in trace.steps)],
        "cues": [
            vars(cue) for cue in (*built.cues, *_steps(trace, notation, picture, len(built.lines)))
        ],
        "cost": cost_view(trace, *_saving(trace)),
    }


def _steps(trace: TreeTrace, notation: Notation, picture: int, start: int) -> Iterator[Frame]:
    for index, step in enumerate(trace.steps):
        inward = index < len(trace.tree.cliques) - 1
        title, words = _sending(trace, step, inward) if step.edge else _reading(trace, step)
        at, to = step.edge or (trace.home, None)
        yield Frame(
            index + 1,
            title,
            words,
            lines=(start, start + index + 1),
            picture=picture,
            at=at,
            to=to,
            term=notation.number[step.step],
            reused=step.reused,
        )


def _sending(trace: TreeTrace, step: TraceStep, inward: bool) -> tuple[str, str]:
    assert step.edge is not None
    sender, receiver = (clique + 1 for clique in step.edge)
    way, words = "Inward" if inward else "Outward", _multiplying(step, sender)
    if isinstance(trace.tree, Chain):
        time = min(sender, receiver)
        hidden = trace.tree.slices[time - 1].hidden
        way = "Forward" if sender < receiver else "Backward"
        words = (
            f"α is the probability of {hidden} together with the findings up to time {time}."
            if sender < receiver
            else f"β is the probability of the findings after time {time}, given {hidden}."
        )
    if step.reused:
        words = "Reused: nothing on the sender's side has changed since an earlier question."
    return f"{way}: clique {sender} to {receiver}", words


def _multiplying(step: TraceStep, sender: int) -> str:
    shared = in_words(step.step.variables, most=5) or "nothing"
    heard = sum(isinstance(term, Step) for term in step.inputs)
    parts = ["its tables"] if len(step.inputs) > heard else []
    parts += ["the messages from its other neighbours"] if heard else []
    start = f"multiplies {in_words(parts)}" if parts else "has no factor, so it starts from 1"
    return f"Clique {sender} {start}, then sums down to what the two share: {shared}."


def _reading(trace: TreeTrace, step: TraceStep) -> tuple[str, str]:
    if isinstance(trace.tree, Chain) and set(step.scope) != trace.tree.cliques[trace.home]:
        return ending(step, "Multiply α, which holds the past, by β, which holds the future.")
    words = f"Multiply the tables of clique {trace.home + 1} and all the messages into it."
    return ending(step, words + (f" Sum out {in_words(step.eliminated)}." * bool(step.eliminated)))


def _saving(trace: TreeTrace) -> list[tuple[str, Cost]]:
    if not (reused := [step for step in trace.steps if step.reused]):
        return []
    label = f"Saved: {len(reused):,} of {len(trace.steps) - 1:,} reused"
    return [(label, total(step.cost for step in reused))]
