"""The data of the Cost view: the cost of each step, and totals to compare."""

import math

from typing_extensions import TypedDict

from bnviz.inference.trace import Trace
from bnviz.inference.trace.costs import Cost, naive
from bnviz.wording import amount


class CostView(TypedDict):
    """`sizes` has the base-2 logarithm of each step's cells. Each of `totals` has a label first."""

    steps: list[list[str]]
    sizes: list[float]
    totals: list[list[str]]
    affordable: bool


def cost_texts(cost: Cost) -> list[str]:
    """Multiplications, additions and cells as text, since JavaScript's integers end at 2**53."""
    return [amount(count, digits=9) for count in cost]


def cost_view(trace: Trace, *others: tuple[str, Cost]) -> CostView:
    totals = [("All steps", trace.cost), *others, ("Naive sum", naive(trace.network))]
    return {
        "steps": [cost_texts(step.cost) for step in trace.steps],
        "sizes": [math.log2(step.cost.largest) for step in trace.steps],
        "totals": [[label, *cost_texts(cost)] for label, cost in totals],
        "affordable": all(trace.plan.affords(step.step) for step in trace.steps),
    }
