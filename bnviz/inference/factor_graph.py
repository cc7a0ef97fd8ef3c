"""The part of a network that a question needs, as sizes for a plan and tables for a run."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bnviz.graph.dag import ancestral_set
from bnviz.inference.planning.plan import Plan, Scope, Source
from bnviz.inference.support import Indices, narrow, possible_states
from bnviz.model.evidence import Likelihoods
from bnviz.model.factor import Factor
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.rows import Floats
from bnviz.potentials.tables import Potential

Findings = dict[tuple[str, bytes], Potential]


@dataclass(frozen=True)
class FactorGraph:
    """The tables of some `nodes` of a network.

    `narrowed` lists the states left to those nodes that lost some. `sizes` holds the variables
    that a plan must deal with.
    """

    network: Network
    nodes: tuple[str, ...]
    narrowed: Mapping[str, Indices]
    sizes: Mapping[str, int]

    @classmethod
    def whole(cls, network: Network, without: Container[str] = ()) -> "FactorGraph":
        """Every state, as a lecture has it, and every table but those of the nodes `without`."""
        nodes = tuple(name for name in network.names if name not in without)
        used = {variable for name in nodes for variable in network[name].family}
        return cls(network, nodes, {}, {n.name: len(n.states) for n in network if n.name in used})

    @classmethod
    def relevant(
        cls, network: Network, targets: Iterable[str], evidence: Likelihoods
    ) -> "FactorGraph":
        """The ancestors of the targets and findings, without the states that cannot occur.

        A node with one state left, such as an observed one, is no variable any more.
        """
        needed = ancestral_set(network.parents, [*targets, *evidence])
        narrowed = possible_states([network[n] for n in network.order if n in needed], evidence)
        sizes = {n.name: len(narrowed.get(n.name, n.states)) for n in network if n.name in needed}
        return cls(network, tuple(sizes), narrowed, {v: n for v, n in sizes.items() if n > 1})

    def above(self, names: Iterable[str]) -> "FactorGraph":
        """The smaller part that holds these nodes and their ancestors."""
        needed = ancestral_set(self.network.parents, names)
        nodes = tuple(name for name in self.nodes if name in needed)
        sizes = {name: self.sizes[name] for name in nodes if name in self.sizes}
        return FactorGraph(self.network, nodes, self.narrowed, sizes)

    def variables(self, names: Iterable[str]) -> Scope:
        return tuple(filter(self.sizes.__contains__, names))

    def state(self, name: str, number: int) -> str:
        """A state by its number among those that are left."""
        return self.network[name].states[
            self.narrowed[name][number] if name in self.narrowed else number
        ]

    def scopes(self) -> list[Scope]:
        """The variables of each node's table."""
        return self._scopes

    @cached_property
    def _scopes(self) -> list[Scope]:
        return [self.variables(self.network[name].family) for name in self.nodes]

    def declare(self, plan: Plan, observable: Iterable[str]) -> list[Source]:
        """Give the plan a source for each table, and one for each finding that there may be."""
        tables = map(plan.source, self.nodes, self.scopes())
        findings = (plan.source(v, self.variables([v]), is_finding=True) for v in observable)
        return [*tables, *findings]

    def tables(self, plan: Plan, evidence: Likelihoods) -> dict[Source, Potential]:
        """The numbers behind the plan's sources."""
        return {
            source: self.finding(source.node, evidence[source.node])
            if source.is_finding
            else self._table(self.network[source.node], source.variables)
            for source in plan.sources
            if not source.is_finding or source.node in evidence
        }

    def finding(self, name: str, likelihood: Floats) -> Potential:
        return Potential(narrow(likelihood, [name], self.narrowed))

    def findings(self, evidence: Likelihoods, before: Findings) -> Findings:
        """A table for each finding. An unchanged one is the same object, for the runner's memo."""
        return {
            (key := (name, likelihood.tobytes())): before.get(key) or self.finding(name, likelihood)
            for name, likelihood in evidence.items()
        }

    def factor(self, values: Floats, variables: Scope, names: Sequence[str]) -> Factor:
        """A result over `variables` as a Factor over `names`, with zeros for the lost states."""
        states = tuple(self.network[name].states for name in names)
        if len(variables) > 1:
            values = values.reshape([self.sizes[variable] for variable in variables])
            values = values.transpose([variables.index(v) for v in self.variables(names)])
        values = np.asarray(values).reshape([self.sizes.get(name, 1) for name in names])
        for axis, name in enumerate(names):
            if name in self.narrowed:
                wide = np.zeros(
                    (*values.shape[:axis], len(states[axis]), *values.shape[axis + 1 :])
                )
                wide[(slice(None),) * axis + (self.narrowed[name],)] = values
                values = wide
        return Factor(tuple(names), states, values)

    def _table(self, node: Node, variables: Scope) -> Potential:
        family: Scope = node.family
        values = narrow(node.table, family, self.narrowed)
        if len(variables) < len(family):
            values, family = values.squeeze(), self.variables(family)
        if variables != family:
            values = values.transpose(*map(family.index, variables)).copy()
        return Potential(values)
