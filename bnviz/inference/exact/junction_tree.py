"""All marginals at once, from a junction tree that keeps its messages between calls."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from bnviz.errors import TooLarge, warn
from bnviz.inference.exact.clash import check_possible
from bnviz.inference.exact.readout import Readout
from bnviz.inference.factor_graph import FactorGraph, Findings
from bnviz.inference.planning.clique_tree import CliqueTree, CompactTree, EliminationTree
from bnviz.inference.planning.orders import Elimination, cheapest_triangulation, total_cells
from bnviz.inference.planning.plan import Plan, Source, Step
from bnviz.inference.planning.propagation import plan_fast_marginals, plan_lean_marginals
from bnviz.inference.runner import Runner
from bnviz.model.evidence import Evidence, Likelihoods, likelihoods
from bnviz.model.factor import Factor
from bnviz.model.network import Network
from bnviz.model.unfilled import unfilled_warning
from bnviz.potentials.tables import TABLES, Potential

_Planner = Callable[[Plan, CliqueTree, Sequence[Sequence[Source]]], list[Step]]

# Clique cells past which one tree for the whole network loses to several smaller ones: in all, and
# for each variable, since those are planned again for every click.
_ONE_TREE = 60_000_000
_PER_VARIABLE = 150_000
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

    def marginals(self, given: Evidence | None = None) -> dict[str, Factor]:
        """Every node's posterior, observed nodes included."""
        answer = self.posterior(given).marginals
        if self.network.unfinished:
            warn([unfilled_warning(self.network, self.network.parents, given)])
        return answer

    def posterior(self, given: Evidence | None = None) -> Posterior:
        """The marginals together with the probability of the evidence."""
        evidence = likelihoods(self.network, given)
        return _posterior(self.network, given, evidence, self._whole)

    @cached_property
    def _whole(self) -> "_Tree | None":
        names = self.network.names
        return _one_tree(FactorGraph.relevant(self.network, names, {}), names)


def single_posterior(network: Network, given: Evidence | None) -> Posterior:
    """For findings that will not change, which lets the tree leave the observed nodes out."""
    evidence = likelihoods(network, given)
    tree = _one_tree(FactorGraph.relevant(network, network.names, evidence), evidence)
    return _posterior(network, given, evidence, tree)


def _posterior(
    network: Network, given: Evidence | None, evidence: Likelihoods, whole: "_Tree | None"
) -> Posterior:
    found: dict[str, Factor] = {}
    log_probability, reused = 0.0, 0
    for tree in [whole] if whole else _pruned_trees(network, evidence):
        marginals, log_probability, hits = tree.propagate(evidence)
        check_possible(network, given, log_probability)
        found |= marginals
        reused += hits
    if not whole:
        found = {name: found[name] for name in network.names}
    return Posterior(found, log_probability if evidence else 0.0, reused)


class _Tree:
    """The planned propagation for one part of a network, for findings on `observable` nodes."""

    def __init__(
        self, part: FactorGraph, order: Sequence[Elimination], observable: Collection[str]
    ) -> None:
        def planned(planner: _Planner, cliques: CliqueTree) -> tuple[Plan, list[Step]]:
            plan = Plan({step.variable: part.sizes[step.variable] for step in order})
            return plan, planner(plan, cliques, cliques.assign(part.declare(plan, observable)))

        try:
            self.plan, self._beliefs = planned(plan_fast_marginals, CompactTree(order, part.sizes))
        except TooLarge:
            self.plan, self._beliefs = planned(plan_lean_marginals, EliminationTree(order))
        self._part = part
        self._runner = Runner(self.plan, TABLES)
        self._readout = Readout(part, [belief.variables for belief in self._beliefs])
        self._finding_sources = {s.node: s for s in self.plan.sources if s.is_finding}
        self._findings: Findings = {}

    @cached_property
    def _tables(self) -> dict[Source, Potential]:
        return self._part.tables(self.plan, {})

    def propagate(self, evidence: Likelihoods) -> Posterior:
        findings = self._findings = self._part.findings(evidence, self._findings)
        observed = {self._finding_sources[name]: table for (name, _), table in findings.items()}
        run = self._runner.start(self._tables | observed)
        run.finish()
        marginals, log_probability = self._readout.read([run[belief] for belief in self._beliefs])
        return Posterior(marginals, log_probability, len(run.reused))


def _one_tree(part: FactorGraph, observable: Collection[str]) -> _Tree | None:
    """The tree for the whole part, unless several smaller ones are likely to do better."""
    with suppress(TooLarge):
        order = _order(part)
        if total_cells(order) <= min(_ONE_TREE, _PER_VARIABLE * len(order)):
            return _Tree(part, order, observable)
    return None


def _order(part: FactorGraph) -> list[Elimination]:
    return cheapest_triangulation(part.scopes(), part.sizes)


def _pruned_trees(network: Network, evidence: Likelihoods) -> Iterator[_Tree]:
    """Trees that cover every node between them. Each is let go before the next one runs."""
    part = FactorGraph.relevant(network, network.names, evidence)
    parents = {parent for node in network for parent in node.parents}
    leaves = [name for name in network.names if name not in parents and name not in evidence]
    # Every tree holds the findings' ancestors, so two trees cost at least twice as much as those.
    least_split = max(2 * total_cells(_order(part.above(evidence))), _SMALL_TREE)

    def grouped(targets: Sequence[str]) -> tuple[float, list[Sequence[str]]]:
        """The targets together or by halves, whichever costs less, and that cost."""
        cost = _rough_cost(part.above([*targets, *evidence]))
        if len(targets) < 2 or cost < least_split:
            return cost, [targets]
        (one, first), (other, second) = map(grouped, _halves(targets))
        return (one + other, first + second) if one + other < cost else (cost, [targets])

    _, groups = grouped(leaves)
    while groups:
        targets = groups.pop()
        above = part.above([*targets, *evidence])
        try:
            yield _Tree(above, _order(above), evidence)
        except TooLarge:
            if len(targets) < 2:
                raise
            groups += _halves(targets)


def _rough_cost(part: FactorGraph) -> float:
    try:
        return total_cells(cheapest_triangulation(part.scopes(), part.sizes, attempts=1))
    except TooLarge:
        return math.inf


def _halves(names: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    return names[: len(names) // 2], names[len(names) // 2 :]
