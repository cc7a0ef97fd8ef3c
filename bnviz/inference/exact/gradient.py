"""The derivatives of P(state, evidence) and P(another state, evidence) in every table cell."""

from typing import NamedTuple

import numpy as np

from bnviz.inference.compile import Model, compile_model
from bnviz.inference.exact.conflicts import check_possible
from bnviz.inference.planning.clique_tree import EliminationTree
from bnviz.inference.planning.plan import Plan, Term
from bnviz.inference.planning.propagation import plan_shafer_shenoy
from bnviz.inference.pruning import prune
from bnviz.inference.reduced import ReducedGraph
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.rows import Floats
from bnviz.potentials.tables import TABLES, Potential

_HIT = ""  # whether the target is in its state. No node can have this name.
_STEEPEST = 600.0  # natural logs


class Gradient(NamedTuple):
    """For each factor that is not barren, `slopes` has two arrays of the factor's shape.

    They are the derivatives of Z · P(state, evidence) and of Z · P(another state, evidence), both
    divided by Z · P(evidence).
    """

    belief: float
    slopes: dict[str, Floats]


def gradient(network: Model, target: str, state: str, given: Evidence | None) -> Gradient:
    """All derivatives from one propagation, with "the state holds" as a variable of every clique.

    The derivative for a factor is its clique's belief with that factor left out. Nothing is
    divided, so it is right for the cells that are 0 too.
    """
    graph = compile_model(network)
    evidence = likelihoods(graph, given)
    hit = np.arange(len(graph[target].states)) == graph[target].index(state)
    reduced = ReducedGraph(prune(graph, [target], evidence))
    order = reduced.order()
    plan = Plan({_HIT: 2} | {each.variable: reduced.sizes[each.variable] for each in order})
    tree = EliminationTree(order)
    potentials = tree.assign(reduced.declare(plan, evidence))
    tables = reduced.potentials(plan, evidence)
    indicator = plan.source(target, [_HIT, target], is_evidence=True)
    tables[indicator] = Potential(np.array([hit, ~hit], dtype=np.float64))
    potentials[home := tree.home([target])].append(indicator)
    tree.cliques = [clique | {_HIT} for clique in tree.cliques]
    messages = plan_shafer_shenoy(plan, tree, potentials, home)

    def terms(clique: int) -> list[Term]:
        return [*potentials[clique], *(messages[each, clique] for each in tree.neighbours[clique])]

    total = plan.step(terms(home), over=tree.cliques[home], keep=[_HIT])
    without = {
        source.name: plan.step(
            [term for term in terms(at) if term is not source],
            over=clique,
            keep={_HIT, *source.variables},
        )
        for at, clique in enumerate(tree.cliques)
        for source in potentials[at]
        if not source.is_evidence
    }
    run = Runner(plan, TABLES).start(tables)
    check_possible(graph, given, scale := run[total].log_total())

    slopes = {}
    for name, factor in reduced.graph.factors.items():
        variables = without[name].variables
        logs = run[without[name]].logs().reshape([plan.sizes[each] for each in variables])
        axes = [variables.index(each) for each in (_HIT, *factor.variables)]
        slopes[name] = np.exp(np.minimum(logs - scale, _STEEPEST)).transpose(axes)
    return Gradient(float(run[total].proportions().flat[0]), slopes)
