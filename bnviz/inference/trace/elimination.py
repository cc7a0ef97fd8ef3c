"""The trace of variable elimination."""

from collections.abc import Mapping
from functools import cached_property

from bnviz.inference.exact.queries import check_targets
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.planning.buckets import plan_elimination
from bnviz.inference.planning.plan import Plan, Scope, Term
from bnviz.inference.runner import Runner
from bnviz.inference.trace.ordering import AnyOrder, as_order, eliminations
from bnviz.inference.trace.pruning import Reason, irrelevant
from bnviz.inference.trace.steps import Trace, TraceStep
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.network import Network
from bnviz.potentials.tables import TABLES


class EliminationTrace(Trace):
    """`pruned` holds the nodes whose tables were left out, each with the reason."""

    def __init__(
        self,
        part: FactorGraph,
        plan: Plan,
        targets: Scope,
        given: Evidence | None,
        pruned: Mapping[str, Reason],
    ) -> None:
        tables = part.tables(plan, likelihoods(part.network, given))
        super().__init__(part, Runner(plan, TABLES), tables, targets, given)
        self.pruned = pruned
        self.steps = tuple(TraceStep(self, s, normalises=s is plan.steps[-1]) for s in plan.steps)

    @cached_property
    def order(self) -> Scope:
        return tuple(step.eliminated[0] for step in self.steps[:-1])

    def scopes_after(self, count: int) -> list[Scope]:
        """The variables of each table and message still to be used once `count` steps are done."""
        done = self.plan.steps[:count]
        used = {term for step in done for term in step.inputs}
        made: list[Term] = [*(s for s in self.plan.sources if not s.is_finding), *done]
        return [term.variables for term in made if term not in used]


def trace_elimination(
    network: Network,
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
    check_targets(network, targets)
    evidence = likelihoods(network, given)
    pruned = irrelevant(network, targets, given or {}) if prune else {}
    part = FactorGraph.whole(network, without=pruned)
    chosen = eliminations(part, part.scopes(), as_order(order), targets, at_any_cost=at_any_cost)
    plan = Plan(part.sizes, at_any_cost=at_any_cost)
    sources = part.declare(plan, part.variables(evidence))
    plan_elimination(plan, sources, [each.variable for each in chosen])
    return EliminationTrace(part, plan, targets, given, pruned)
