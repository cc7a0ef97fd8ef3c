"""How the probability of the evidence, with and without one state, depends on every cell."""

from typing import NamedTuple

import numpy as np

from bnviz.graph.dag import ancestral_set
from bnviz.inference.exact.clash import check_possible
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.planning.clique_tree import EliminationTree
from bnviz.inference.planning.orders import cheapest_triangulation
from bnviz.inference.planning.plan import Plan, Term
from bnviz.inference.planning.propagation import plan_shafer_shenoy
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.network import Network
from bnviz.model.rows import Floats
from bnviz.potentials.tables import TABLES, Potential

_HIT = ""  # whether the target is in its state. No node can have this name.
_STEEPEST = 600.0  # natural logs


class Gradient(NamedTuple):
    """For each table that bears on the belief, `slopes` has two arrays of the table's shape.

    They are the derivatives of P(state, evidence) and of P(another state, evidence), over
    P(evidence).
    """

    belief: float
    slopes: dict[str, Floats]


def gradient(network: Network, target: str, state: str, given: Evidence | None) -> Gradient:
    """One propagation, in which every clique has one more variable: whether the state holds.

    The derivative for a table is its clique's belief with that table left out. Nothing is divided,
    so it is right for the cells that are 0 too.
    """
    evidence = likelihoods(network, given)
    hit = np.arange(len(network[target].states)) == network[target].index(state)
    needed = ancestral_set(network.parents, [target, *evidence])
    part = FactorGraph.whole(network, without=set(network.names) - needed)
    order = cheapest_triangulation(part.scopes(), part.sizes)
    plan = Plan({_HIT: 2} | {each.variable: part.sizes[each.variable] for each in order})
    tree = EliminationTree(order)
    potentials = tree.assign(part.declare(plan, evidence))
    tables = part.tables(plan, evidence)
    indicator = plan.source(target, [_HIT, target], is_finding=True)
    tables[indicator] = Potential(np.array([hit, ~hit], dtype=np.float64))
    potentials[home := tree.home([target])].append(indicator)
    tree.cliques = [clique | {_HIT} for clique in tree.cliques]
    messages = plan_shafer_shenoy(plan, tree, potentials, home)

    def terms(clique: int) -> list[Term]:
        return [*potentials[clique], *(messages[each, clique] for each in tree.neighbours[clique])]

    total = plan.step(terms(home), over=tree.cliques[home], keep=[_HIT])
    without = {
        source.node: plan.step(
            [term for term in terms(at) if term is not source],
            over=clique,
            keep={_HIT, *source.variables},
        )
        for at, clique in enumerate(tree.cliques)
        for source in potentials[at]
        if not source.is_finding
    }
    run = Runner(plan, TABLES).start(tables)
    check_possible(network, given, scale := run[total].log_total())

    slopes = {}
    for name in part.nodes:
        variables = without[name].variables
        logs = run[without[name]].logs().reshape([plan.sizes[each] for each in variables])
        axes = [variables.index(each) for each in (_HIT, *network[name].family)]
        slopes[name] = np.exp(np.minimum(logs - scale, _STEEPEST)).transpose(axes)
    return Gradient(float(run[total].proportions().flat[0]), slopes)
