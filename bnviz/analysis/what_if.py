"""One belief, computed again and again with another table in place of some nodes' own."""

import math
from collections.abc import Collection

from bnviz.graph.dag import ancestral_set
from bnviz.inference.factor_graph import FactorGraph
from bnviz.inference.planning.buckets import plan_elimination
from bnviz.inference.planning.orders import cheapest_triangulation
from bnviz.inference.planning.plan import Plan
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.network import Network
from bnviz.model.rows import Floats
from bnviz.potentials.tables import TABLES, Potential


class WhatIf:
    """Variable elimination that is planned once. No state is dropped, as a 0 may be changed."""

    def __init__(self, network: Network, target: str, state: str, given: Evidence) -> None:
        evidence = likelihoods(network, given)
        needed = ancestral_set(network.parents, [target, *evidence])
        part = FactorGraph.whole(network, without=set(network.names) - needed)
        order = [s.variable for s in cheapest_triangulation(part.scopes(), part.sizes, [target])]
        plan = Plan({variable: part.sizes[variable] for variable in (*order, target)})
        self._last = plan_elimination(plan, part.declare(plan, evidence), order)
        self._runner, self._tables = Runner(plan, TABLES), part.tables(plan, evidence)
        self._network, self._state = network, network[target].index(state)

    def belief(self, names: Collection[str], table: Floats) -> float | None:
        """If each of these nodes had this table. None if the evidence would be impossible."""
        tables = dict(self._tables)
        for source in (s for s in tables if s.node in names and not s.is_finding):
            axes = [self._network[source.node].family.index(each) for each in source.variables]
            tables[source] = Potential(table.transpose(axes).copy())
        run = self._runner.start(tables)
        run.finish()
        if run[self._last].log_total() == -math.inf:
            return None
        return float(run[self._last].proportions().flat[self._state])
