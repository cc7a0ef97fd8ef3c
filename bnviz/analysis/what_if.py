"""One posterior, recomputed with another table in place of some nodes' own."""

import math
from collections.abc import Collection
from dataclasses import replace

from bnviz.inference.compile import compile_model
from bnviz.inference.exact.elimination import plan_query
from bnviz.inference.pruning import prune
from bnviz.inference.reduced import ReducedGraph
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, likelihoods
from bnviz.model.network import Network
from bnviz.model.rows import Floats
from bnviz.potentials.tables import TABLES


class WhatIf:
    """Variable elimination that is planned once. No state is dropped, as a 0 may be changed."""

    def __init__(self, network: Network, target: str, state: str, given: Evidence) -> None:
        evidence = likelihoods(network, given)
        self._reduced = ReducedGraph(prune(compile_model(network), [target], evidence))
        plan, self._last = plan_query(self._reduced, [target], evidence)
        self._runner, self._tables = Runner(plan, TABLES), self._reduced.potentials(plan, evidence)
        self._state = network[target].index(state)

    def belief(self, names: Collection[str], table: Floats) -> float | None:
        """The posterior if these nodes had this table, or None if the evidence were impossible."""
        tables = dict(self._tables)
        for source in (s for s in tables if s.name in names and not s.is_evidence):
            factor = replace(self._reduced.graph.factors[source.name], table=table)
            tables[source] = self._reduced.potential(factor, source.variables)
        run = self._runner.start(tables)
        run.finish()
        if run[self._last].log_total() == -math.inf:
            return None
        return float(run[self._last].proportions().flat[self._state])
