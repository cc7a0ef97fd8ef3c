"""Which of a hidden node's learned states gets which name."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment

from bnviz.model.network import Network
from bnviz.model.tally import Tally


def named_as_before(
    network: Network, tallies: Mapping[str, Tally], hidden: Iterable[str]
) -> dict[str, Tally]:
    """Any naming fits the data as well, so take the one nearest to the network's own tables."""
    named = dict(tallies)
    for name in hidden:
        axes = {node.name: node.family.index(name) for node in network if name in node.family}
        size = len(network[name].states)
        distance = np.zeros((size, size))
        for owner, axis in axes.items():
            tables = network[owner].table, named[owner].estimate()
            old, new = (np.moveaxis(table, axis, 0).reshape(size, -1) for table in tables)
            distance += [np.abs(state - new).sum(axis=1) for state in old]
        _, order = linear_sum_assignment(distance)
        for owner, axis in axes.items():
            tally = named[owner]
            named[owner] = Tally(tally.counts.take(order, axis), tally.prior, tally.expected)
    return named
