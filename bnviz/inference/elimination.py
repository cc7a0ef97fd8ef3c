"""Variable elimination."""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from bnviz import limits
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.kernel import Potential
from bnviz.inference.orders import cheapest_triangulation
from bnviz.inference.plan import Plan, Scope, Step, Term
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence
from bnviz.model.network import Network


def plan_elimination(
    plan: Plan, factors: Iterable[Term], order: Sequence[str], maximised: Container[str] = ()
) -> Step:
    """Sum out each variable in turn, touching only the factors that mention it.

    Those that are `maximised` go by their greatest instead.
    Returns the last step, which multiplies the factors that are left.
    """
    turn = {variable: position for position, variable in enumerate(order)}
    end = len(order)
    buckets: dict[int, list[Term]] = defaultdict(list)

    def file(factor: Term) -> None:
        buckets[min((turn.get(v, end) for v in factor.variables), default=end)].append(factor)

    for factor in factors:
        file(factor)
    for position, variable in enumerate(order):
        file(plan.step(buckets[position], eliminate=[variable], maximise=variable in maximised))
    return plan.step(buckets[end])


def eliminate(
    network: Network, targets: Sequence[str], evidence: Evidence
) -> tuple[FactorGraph, Scope, Potential]:
    """P(targets, evidence), with the part that was needed and the variables of the table."""
    cells = math.prod(len(network[name].states) for name in targets)
    limits.check_computation(2 * cells, len(targets), limits.memory_budget())
    part = FactorGraph.relevant(network, targets, evidence)
    order = [step.variable for step in cheapest_triangulation(part.scopes(), part.sizes, targets)]
    plan = Plan({variable: part.sizes[variable] for variable in (*order, *part.variables(targets))})
    last = plan_elimination(plan, part.declare(plan, evidence), order)
    return part, last.variables, Runner(plan).start(part.tables(plan, evidence))[last]


def log_evidence(network: Network, evidence: Evidence) -> float:
    """The natural log of P(evidence), which is -inf when the findings clash."""
    _, _, total = eliminate(network, (), evidence)
    return total.log_total()
