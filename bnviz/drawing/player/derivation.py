"""Variable elimination as a derivation: the whole product, and how each step rewrites it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bnviz.drawing.player.notation import MOST_FACTORS, MOST_SUMMED, Line, Notation, sign
from bnviz.inference.planning.plan import Term
from bnviz.inference.trace import EliminationTrace


class Rewriting(NamedTuple):
    """The product with one sum moved inward to its factors, and then with their message."""

    gathered: Line
    replaced: Line


def opening(trace: EliminationTrace, notation: Notation, most: int = MOST_FACTORS) -> Line:
    answer = notation.number[trace.steps[-1].step]
    return [answer, *_front(trace, notation, 0, most), *notation.product(trace.plan.sources, most)]


def rewritings(
    trace: EliminationTrace, notation: Notation, most: int = MOST_FACTORS
) -> Iterator[Rewriting]:
    """One for each step but the last. A line shows at most `most` of the factors left alone."""
    pool: dict[Term, None] = dict.fromkeys(trace.plan.sources)
    for done, step in enumerate(trace.steps[:-1], 1):
        for term in step.inputs:
            del pool[term]
        others: Line = [notation.number[term] for term in islice(reversed(pool), most)]
        others.reverse()
        if len(pool) > most:
            others.insert(0, sign(f"({len(pool) - most:,} more) …"))
        outside = [*_front(trace, notation, done, most), *others]
        inside = [*notation.sum(step.eliminated), *notation.product(step.inputs, most)]
        pool[step.step] = None
        yield Rewriting(
            [*outside, sign("["), *inside, sign("]")], [*outside, notation.number[step.step]]
        )


def _front(trace: EliminationTrace, notation: Notation, done: int, most: int) -> Line:
    """The relation, and the sums still to do with the next one innermost."""
    order = trace.order
    waiting = order[done:] if len(order) - done <= most else (order[done], *order[-most:])
    return [
        sign("∝" if trace.given and trace.steps[-1].normalises else "="),
        *notation.sum(waiting[::-1], most if most > MOST_FACTORS else MOST_SUMMED),
    ]
