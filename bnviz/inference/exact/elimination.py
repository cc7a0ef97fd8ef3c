"""Variable elimination."""

import math
from collections.abc import Sequence

from bnviz import limits
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.planning.buckets import plan_elimination
from bnviz.inference.planning.orders import cheapest_triangulation
from bnviz.inference.planning.plan import Plan, Scope
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Likelihoods
from bnviz.model.network import Network
from bnviz.potentials.tables import TABLES, Potential


def eliminate(
    network: Network, targets: Sequence[str], evidence: Likelihoods
) -> tuple[FactorGraph, Scope, Potential]:
    """P(targets, evidence), with the part that was needed and the variables of the table."""
    cells = math.prod(len(network[name].states) for name in targets)
    limits.check_computation(2 * cells, len(targets), limits.memory_budget())
    part = FactorGraph.relevant(network, targets, evidence)
    order = [step.variable for step in cheapest_triangulation(part.scopes(), part.sizes, targets)]
    plan = Plan({variable: part.sizes[variable] for variable in (*order, *part.variables(targets))})
    last = plan_elimination(plan, part.declare(plan, evidence), order)
    return part, last.variables, Runner(plan, TABLES).start(part.tables(plan, evidence))[last]


def log_evidence(network: Network, evidence: Likelihoods) -> float:
    """The natural log of P(evidence), which is -inf when the findings clash."""
    _, _, total = eliminate(network, (), evidence)
    return total.log_total()
