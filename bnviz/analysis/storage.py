"""How many numbers a network takes, against its full joint table."""

import math

from bnviz.analysis.chain_rule import numbers
from bnviz.model.network import Network


def free_parameters(network: Network) -> dict[str, int]:
    """By node. A table that copies share is counted at the first of them. A gate has its own."""
    sizes = {node.name: len(node.states) for node in network}
    counts = {node.name: numbers(sizes, node.name, node.parents) for node in network}
    counts |= {n.name: len(n.gate.rows_in_use()) * (len(n.states) - 1) for n in network if n.gate}
    return counts | {name: 0 for names in network.ties for name in names[1:]}


def of_joint(network: Network) -> int:
    return math.prod(len(node.states) for node in network) - 1
