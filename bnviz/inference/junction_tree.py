"""All marginals at once, from a junction tree that keeps its messages between calls."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bnviz.errors import TooLarge
from bnviz.inference.clash import check_possible
from bnviz.inference.clique_tree import EliminationTree
from bnviz.inference.kernel import Table
from bnviz.inference.orders import cheapest_triangulation, total_cells
from bnviz.inference.part import Findings, Part
from bnviz.inference.plan import Plan, Source, Step
from bnviz.inference.propagation import Planner, plan_fast_marginals, plan_lean_marginals
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, Given, likelihoods
from bnviz.model.factor import Factor
from bnviz.model.network import Network

# Clique cells past which one tree for the whole network loses to several smaller ones.
_ONE_TREE = 60_000_000
# Clique cells below which halving a tree would take longer to plan than to run.
_SMALL_TREE = 2_000_000


class Posterior(NamedTuple):
    """Every node's marginal, the log of P(evidence), and how many steps were memo hits."""

    marginals: dict[str, Factor]
    log_probability: float
    reused: int


class JunctionTree:
    """Answers one set of findings after another, computing again only what a change touches.

    A network too dense for one tree is answered from several, each pruned to the ancestors of
    some nodes and of the findings. Those depend on the findings, so they are not kept.
    """

    def __init__(self, network: Network) -> None:
        self.network = network

    def marginals(self, given: Given | None = None) -> dict[str, Factor]:
        """Every node's posterior, observed nodes included."""
        return self.posterior(given).marginals

    def posterior(self, given: Given | None = None) -> Posterior:
        """The marginals together with the probability of the evidence."""
        evidence = likelihoods(self.network, given)
        found: dict[str, Factor] = {}
        log_probability, reused = 0.0, 0
        for tree in [self._whole] if self._whole else _pruned_trees(self.network, evidence):
            posterior = tree.propagate(evidence)
            check_possible(self.network, given, posterior.log_probability)
            found |= posterior.marginals
            log_probability = posterior.log_probability if evidence else 0.0
            reused += posterior.reused
        return Posterior(
            {name: found[name] for name in self.network.names}, log_probability, reused
        )

    @cached_property
    def _whole(self) -> "_Tree | None":
        with suppress(TooLarge):
            tree = _Tree(Part.relevant(self.network, self.network.names, {}))
            if tree.cost <= _ONE_TREE:
                return tree
        return None


class _Tree:
    """The planned propagation for one part of a network. `cost` counts its cliques' cells."""

    def __init__(self, part: Part) -> None:
        order = cheapest_triangulation(part.scopes(), part.sizes)
        cliques = EliminationTree(order)
        self.cost = total_cells(order)

        def planned(planner: Planner) -> tuple[Plan, Step, dict[str, Step]]:
            plan = Plan({step.variable: part.sizes[step.variable] for step in order})
            return plan, *planner(plan, cliques, cliques.assign(part.declare(plan, part.nodes)))

        try:
            self.plan, self._total, self._marginals = planned(plan_fast_marginals)
        except TooLarge:
            self.plan, self._total, self._marginals = planned(plan_lean_marginals)
        self._part = part
        self._runner = Runner(self.plan)
        self._finding_sources = {s.node: s for s in self.plan.sources if s.is_finding}
        self._findings: Findings = {}

    @cached_property
    def _tables(self) -> dict[Source, Table]:
        return self._part.tables(self.plan, {})

    def propagate(self, evidence: Evidence) -> Posterior:
        findings = self._findings = self._part.findings(evidence, self._findings)
        observed = {self._finding_sources[name]: table for (name, _), table in findings.items()}
        run = self._runner.start(self._tables | observed)
        run.finish()
        log_probability = run[self._total].log_total()
        marginals = {}
        for name in self._part.nodes if log_probability > -math.inf else ():
            step = self._marginals.get(name)
            values = run[step].proportions() if step else np.ones(1)
            marginals[name] = self._part.marginal(self._part.network[name], values)
        return Posterior(marginals, log_probability, len(run.reused))


def _pruned_trees(network: Network, evidence: Evidence) -> Iterator[_Tree]:
    """Trees that cover every node between them. Each is let go before the next one runs."""
    part = Part.relevant(network, network.names, evidence)
    parents = {parent for node in network for parent in node.parents}
    leaves = [name for name in network.names if name not in parents and name not in evidence]
    # Every tree holds the findings' ancestors, so two trees cost at least twice as much as those.
    least_split = max(2 * _Tree(part.above(evidence)).cost, _SMALL_TREE)

    def cover(targets: Sequence[str]) -> list[_Tree]:
        try:
            tree = _Tree(part.above([*targets, *evidence]))
        except TooLarge:
            if len(targets) < 2:
                raise
            return halves(targets)
        if len(targets) < 2 or tree.cost < least_split:
            return [tree]
        return min([tree], halves(targets), key=_cost)

    def halves(targets: Sequence[str]) -> list[_Tree]:
        return cover(targets[: len(targets) // 2]) + cover(targets[len(targets) // 2 :])

    trees = cover(leaves)
    while trees:
        yield trees.pop()


def _cost(trees: list[_Tree]) -> int:
    return sum(tree.cost for tree in trees)
