"""Drawing whole cases from a network, parents first."""

import numpy as np
from numpy.typing import NDArray

from bnviz.model.network import Network
from bnviz.model.rows import Floats


def draw(network: Network, count: int, random: np.random.Generator) -> dict[str, NDArray[np.int16]]:
    """For each node, the number of its state in each case."""
    drawn: dict[str, NDArray[np.int16]] = {}
    for node in map(network.__getitem__, network.order):
        rows = np.zeros(count, dtype=np.intp)
        for parent, size in zip(node.parents, node.table.shape, strict=False):
            rows *= size
            rows += drawn[parent]
        drawn[node.name] = choose(node.table.reshape(-1, len(node.states)), rows, random)
    return {name: drawn[name] for name in network.names}


def choose(
    weights: Floats, rows: NDArray[np.intp], random: np.random.Generator
) -> NDArray[np.int16]:
    """A column for each of these rows, in proportion to its weight. A 0 is never drawn."""
    edges = weights.cumsum(axis=1)
    chance, states = random.random(len(rows)), np.zeros(len(rows), dtype=np.int16)
    for edge in (edges[:, :-1] / edges[:, -1:]).T:
        states += chance >= edge.take(rows)
    return states
