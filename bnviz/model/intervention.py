"""Doing, as opposed to seeing: a node is set by force, and the arrows into it are cut."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from bnviz.errors import InvalidQuery, shorten
from bnviz.model.evidence import Do, Findings
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.rows import certain


def do(network: Network, /, states: Mapping[str, str]) -> Network:
    """The network in which these nodes have no parents, and are certain to be in these states."""
    if not isinstance(states, Mapping):
        raise InvalidQuery(
            f"Give the interventions as {{node: state}}, not {shorten(repr(states))}."
        )
    if not states:
        return network

    def forced(node: Node, state: str) -> Node:
        table = certain(len(node.states), node.index(state))
        return replace(node, parents=(), table=table, unfilled=np.array(False), remarks=())

    done = {name: forced(network[name], state) for name, state in states.items()}
    return replace(
        network,
        nodes=tuple(done.get(node.name, node) for node in network),
        tallies={name: tally for name, tally in network.tallies.items() if name not in done},
        plates=tuple(plate for plate in network.plates if done.keys().isdisjoint(plate.members)),
    )


def in_effect(network: Network, findings: Findings) -> tuple[Network, Findings]:
    """The network after the interventions among the findings, and the other findings."""
    done = {name: finding.do for name, finding in findings.items() if isinstance(finding, Do)}
    return do(network, done), {name: each for name, each in findings.items() if name not in done}
