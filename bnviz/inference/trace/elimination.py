"""The traces of variable elimination: sum-product, and max-product with its traceback."""

from collections.abc import Mapping

import numpy as np

from bnviz.inference.compile import Model, compile_model
from bnviz.inference.exact.explanation import Choice, maximising, traceback
from bnviz.inference.exact.queries import check_targets
from bnviz.inference.planning.buckets import plan_elimination
from bnviz.inference.planning.plan import Plan, Scope, Term
from bnviz.inference.pruning import Reason, irrelevant
from bnviz.inference.reduced import ReducedGraph
from bnviz.inference.runner import Runner
from bnviz.inference.trace.ordering import AnyOrder, as_order, eliminations, order_by_blocks
from bnviz.inference.trace.steps import Trace, TraceStep
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.potentials.tables import TABLES
from bnviz.tasks import cached_property


class EliminationTrace(Trace):
    """The steps of variable elimination. `pruned` names the factors left out, with the reason."""

    normalises = True

    def __init__(
        self,
        model: Model,
        reduced: ReducedGraph,
        plan: Plan,
        targets: Scope,
        given: Evidence | None,
        pruned: Mapping[str, Reason],
    ) -> None:
        tables = reduced.potentials(plan, likelihoods(model, given))
        super().__init__(model, reduced, Runner(plan, TABLES), tables, targets, given)
        self.pruned = pruned
        *earlier, last = plan.steps
        self.steps = (
            *(TraceStep(self, step) for step in earlier),
            TraceStep(self, last, normalises=self.normalises),
        )

    @cached_property
    def order(self) -> Scope:
        return tuple(step.eliminated[0] for step in self.steps[:-1])

    def scopes_after(self, count: int) -> list[Scope]:
        """The variables of each table and message still to be used once `count` steps are done."""
        done = self.plan.steps[:count]
        used = {term for step in done for term in step.inputs}
        made: list[Term] = [*(s for s in self.plan.sources if not s.is_evidence), *done]
        return [term.variables for term in made if term not in used]


class MaxTrace(EliminationTrace):
    """A trace whose last step gives Z · P(the most probable states, evidence)."""

    normalises = False

    @cached_property
    def choices(self) -> list[Choice]:
        with np.errstate(divide="ignore"):
            return list(traceback(self.plan, self.run, {}))


def trace_elimination(
    network: Model,
    /,
    *targets: str,
    given: Evidence | None = None,
    order: AnyOrder = None,
    prune: bool = False,
    at_any_cost: bool = False,
) -> EliminationTrace:
    """Variable elimination, step by step.

    `order` names a rule, or lists the nodes to eliminate first. Min-fill orders the rest. `prune`
    leaves out the tables that cannot change the answer. With `at_any_cost`, an order too costly to
    run is still planned, and TooLarge is raised only when a result past the limit is looked at.
    """
    check_targets(graph := compile_model(network), targets)
    evidence = likelihoods(graph, given)
    pruned = irrelevant(graph, targets, given or {}) if prune else {}
    reduced = ReducedGraph(graph.subgraph(graph.factors.keys() - pruned) if pruned else graph)
    wanted = as_order(graph, order)
    chosen = eliminations(reduced.scopes, reduced.sizes, wanted, targets, at_any_cost=at_any_cost)
    plan = Plan(reduced.sizes, at_any_cost=at_any_cost)
    sources = reduced.declare(plan, reduced.variables(evidence))
    plan_elimination(plan, sources, [each.variable for each in chosen])
    return EliminationTrace(network, reduced, plan, targets, given, pruned)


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
