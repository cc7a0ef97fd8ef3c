"""An independence in symbols, and the numbers that bear it out or do not."""

from collections.abc import Sequence

from bnviz.analysis.dependence import Check
from bnviz.drawing.json_data import Json
from bnviz.drawing.numbers import distribution, probability_of
from bnviz.model.evidence import describe
from bnviz.model.factor import Factor
from bnviz.model.rows import conditional
from bnviz.screens.widgets.listing import row
from bnviz.screens.widgets.slideshow import table, words
from bnviz.wording import shorten

_SHOWN = 6  # states


def claim_in_symbols(node: str, others: Sequence[str], given: Sequence[str]) -> str:
    """
    >>> claim_in_symbols("CP", ["G", "C"], ["HD"])
    'CP ⊥ G, C given HD'
    """
    apart, known = (shorten(", ".join(names), 120) for names in (others, given))
    return f"{node} ⊥ {apart}{f' given {known}' if given else ''}"


def check_blocks(joint: Factor, x: str, y: str, check: Check) -> list[Json]:
    """p(y | x, z) for each x, over p(y | z)."""
    xs, ys = (joint.states[joint.variables.index(name)] for name in (x, y))
    given = [*zip((describe(x, state) for state in xs), check.joint, strict=True)][:_SHOWN]
    rows = [
        row(
            name,
            name,
            *(distribution(conditional(values)) if values.any() else ["–"] * len(ys))[:_SHOWN],
            mark=mark,
        )
        for mark, each in (("", given), ("total", [(f"{x} unknown", check.joint.sum(axis=0))]))
        for name, values in each
    ]
    head = [probability_of([y], {x: None, **check.case}), *ys[:_SHOWN]]
    verdict = f"The rows are the same: {x} tells nothing more of {y}."
    if check.case and check.holds:
        verdict += " So it is in every other case."
    if not check.holds:
        verdict = f"The rows differ: {x} tells us about {y}."
    return [table("Numerical check", head, rows, 1), words(verdict, "strong")]
