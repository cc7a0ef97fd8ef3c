"""The trace of max-product elimination, with its traceback."""

from functools import cached_property

import numpy as np

from bnviz.inference.exact.explanation import Choice, traceback
from bnviz.inference.exact.queries import check_targets
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.methods import Order
from bnviz.inference.planning.buckets import plan_elimination
from bnviz.inference.planning.plan import Plan, Scope
from bnviz.inference.trace.elimination import EliminationTrace
from bnviz.inference.trace.ordering import AnyOrder, as_order, eliminations
from bnviz.inference.trace.steps import TraceStep
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.network import Network


class MaxTrace(EliminationTrace):
    """The last step gives the probability of the best case together with the findings."""

    def __init__(
        self, part: FactorGraph, plan: Plan, targets: Scope, given: Evidence | None
    ) -> None:
        super().__init__(part, plan, targets, given, {})
        self.steps = tuple(TraceStep(self, step) for step in plan.steps)

    @cached_property
    def choices(self) -> list[Choice]:
        with np.errstate(divide="ignore"):
            return list(traceback(self.plan, self.table, {}))


def trace_most_probable(
    network: Network, /, *targets: str, given: Evidence | None = None, order: AnyOrder = None
) -> MaxTrace:
    """Sum out the other nodes, then maximise over the targets. No target means all unobserved."""
    evidence, wanted = likelihoods(network, given), as_order(order)
    targets = targets or tuple(
        n for n in network.names if not isinstance((given or {}).get(n), str)
    )
    check_targets(network, targets := targets or network.names)
    part = FactorGraph.whole(network)

    def ordered(before: list[str], keep: Scope) -> list[str]:
        first = dict.fromkeys([*before, *(name for name in wanted.first if name not in keep)])
        rule = "min-fill" if wanted.rule == "cheapest" else wanted.rule
        chosen = eliminations(
            part, part.scopes(), Order(tuple(first), rule), keep, at_any_cost=False
        )
        return [each.variable for each in chosen]

    plan = Plan(part.sizes)
    sources = part.declare(plan, evidence)
    plan_elimination(plan, sources, ordered(ordered([], targets), ()), set(targets))
    return MaxTrace(part, plan, targets, given)
