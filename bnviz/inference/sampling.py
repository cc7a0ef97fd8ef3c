"""Drawing whole cases from a network, parents first."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bnviz.model.evidence import Likelihoods
from bnviz.model.network import Network
from bnviz.model.rows import Floats

# For each node, the number of its state in each case.
Drawn = dict[str, NDArray[np.int16]]


def draw(network: Network, count: int, random: np.random.Generator) -> Drawn:
    return draw_weighted(network, count, random, {})[0]


def draw_weighted(
    network: Network,
    count: int,
    random: np.random.Generator,
    evidence: Likelihoods,
    *,
    evenly: bool = False,
    known: Mapping[str, NDArray[Any]] | None = None,
) -> tuple[Drawn, dict[str, Floats]]:
    """Cases that follow the findings, and the log of each finding's likelihood in each.

    With `evenly`, all the states that a row allows are equally likely. The nodes that are `known`
    keep the states given there.
    """
    drawn: Drawn = {name: states.astype(np.int16) for name, states in (known or {}).items()}
    logs = {}
    for node in map(network.__getitem__, network.order):
        if node.name in drawn:
            continue
        rows = np.zeros(count, dtype=np.intp)
        for parent, size in zip(node.parents, node.table.shape, strict=False):
            rows *= size
            rows += drawn[parent]
        weights = node.table.reshape(-1, len(node.states))
        if node.name in evidence:
            weights = weights * evidence[node.name]
            totals = weights.sum(axis=1, keepdims=True)
            with np.errstate(divide="ignore"):
                logs[node.name] = np.log(totals[rows, 0])
            wanted = evidence[node.name] if evidence[node.name].any() else 1
            weights = np.where(totals > 0, weights, wanted)
        drawn[node.name] = choose(np.sign(weights) if evenly else weights, rows, random)
    return {name: drawn[name] for name in network.names}, logs


def choose(
    weights: Floats, rows: NDArray[np.intp], random: np.random.Generator
) -> NDArray[np.int16]:
    """A column for each of these rows, in proportion to its weight. A 0 is never drawn."""
    edges = weights.cumsum(axis=1)
    chance, states = random.random(len(rows)), np.zeros(len(rows), dtype=np.int16)
    for edge in (edges[:, :-1] / edges[:, -1:]).T:
        states += chance >= edge.take(rows)
    return states
