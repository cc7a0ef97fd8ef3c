"""The trace of max-product elimination, with its traceback."""

import numpy as np

from bnviz.inference.compile import Model, compile_model
from bnviz.inference.exact.explanation import Choice, maximising, traceback
from bnviz.inference.exact.queries import check_targets
from bnviz.inference.planning.buckets import plan_elimination
from bnviz.inference.planning.plan import Plan
from bnviz.inference.reduced import ReducedGraph
from bnviz.inference.trace.elimination import EliminationTrace
from bnviz.inference.trace.ordering import AnyOrder, as_order, order_by_blocks
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.tasks import cached_property


class MaxTrace(EliminationTrace):
    """A trace whose last step gives Z · P(the most probable states, evidence)."""

    normalises = False

    @cached_property
    def choices(self) -> list[Choice]:
        with np.errstate(divide="ignore"):
            return list(traceback(self.plan, self.table, {}))


def trace_most_probable(
    network: Model, /, *targets: str, given: Evidence | None = None, order: AnyOrder = None
) -> MaxTrace:
    """Sum out the other nodes, then maximise over the targets. No target means all unobserved."""
    graph = compile_model(network)
    evidence, wanted = likelihoods(graph, given), as_order(graph, order)
    unobserved = [name for name in graph.variables if not isinstance((given or {}).get(name), str)]
    check_targets(graph, targets := tuple(targets or unobserved or graph.variables))
    reduced = ReducedGraph(maximising(graph, targets))
    plan = Plan(reduced.sizes)
    sources = reduced.declare(plan, evidence)
    plan_elimination(plan, sources, order_by_blocks(reduced, wanted), set(targets))
    return MaxTrace(network, reduced, plan, targets, given, {})
