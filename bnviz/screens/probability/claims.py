"""A claim of conditional independence in symbols, and a numerical check of it."""

from collections.abc import Sequence

from bnviz.analysis.dependence import IndependenceTest
from bnviz.drawing.numbers import distribution, probability_of
from bnviz.model.evidence import describe
from bnviz.model.factor import Factor
from bnviz.model.rows import Floats, conditional
from bnviz.screens.widgets.blocks import SlideBlock, table, words
from bnviz.screens.widgets.listing import ListingRow, row
from bnviz.wording import shorten

_STATES_SHOWN = 6


def claim_in_symbols(node: str, others: Sequence[str], given: Sequence[str]) -> str:
    """
    >>> claim_in_symbols("CP", ["G", "C"], ["HD"])
    'CP ⊥ G, C given HD'
    """
    apart, known = (shorten(", ".join(names), 120) for names in (others, given))
    return f"{node} ⊥ {apart} given {known}" if given else f"{node} ⊥ {apart}"


def numerical_check(joint: Factor, x: str, y: str, check: IndependenceTest) -> list[SlideBlock]:
    """A table of p(y | x, z) for each x, then p(y | z), and whether they are equal."""
    xs, ys = (joint.states[joint.variables.index(name)][:_STATES_SHOWN] for name in (x, y))

    def line(name: str, values: Floats, mark: str = "") -> ListingRow:
        texts = distribution(conditional(values)) if values.any() else ["–"] * len(ys)
        return row(name, name, *texts[: len(ys)], mark=mark)

    rows = [line(describe(x, state), check.joint[at]) for at, state in enumerate(xs)]
    rows.append(line(f"{x} unknown", check.joint.sum(axis=0), "total"))
    verdict = f"The rows differ: {x} gives information about {y}."
    if check.holds:
        verdict = f"The rows are the same: {x} gives no more information about {y}."
    if check.holds and check.case:
        verdict += " This is also true for all other states of the given nodes."
    head = [probability_of([y], {x: None, **check.case}), *ys]
    return [table("Numerical check", head, rows, 1), words(verdict, "strong")]
