"""The cost of each step of a trace, and the totals to set beside it."""

import math

from bnviz.drawing.json_data import Json
from bnviz.inference.trace import Trace
from bnviz.inference.trace.costs import Cost, naive
from bnviz.limits import amount


def figures(cost: Cost) -> list[str]:
    """Texts, because a browser's numbers end at 2**53."""
    return [amount(count, digits=9) for count in cost]


def cost_view(trace: Trace, *others: tuple[str, Cost]) -> Json:
    """`sizes` holds the base-2 logarithm of each step's cells."""
    totals = [("All steps", trace.cost), *others, ("Naive sum", naive(trace.network))]
    return {
        "steps": [figures(step.cost) for step in trace.steps],
        "sizes": [math.log2(step.cost.largest) for step in trace.steps],
        "totals": [[label, *figures(cost)] for label, cost in totals],
        "affordable": all(trace.plan.affords(step.step) for step in trace.steps),
    }
