"""Resolves label switching: which of a hidden node's learned states gets which name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from bnviz.model.network import Network
from bnviz.model.tally import Tally


def named_as_before(
    network: Network, tallies: Mapping[str, Tally], hidden: Iterable[Sequence[str]]
) -> dict[str, Tally]:
    """The tallies with hidden states permuted to be closest to the network's own tables.

    Each of `hidden` is a node, or the copies of one, which are named alike.
    """
    named = dict(tallies)
    for names in hidden:
        alike, size = set(names), len(network[names[0]].states)
        axes = [(n.name, axis) for n in network for axis, v in enumerate(n.family) if v in alike]
        distance = np.zeros((size, size))
        for owner, axis in axes:
            if len(alike.intersection(network[owner].family)) == 1:
                tables = network[owner].table, named[owner].estimate()
                old, new = (np.moveaxis(table, axis, 0).reshape(size, -1) for table in tables)
                distance += [np.abs(state - new).sum(axis=1) for state in old]
        _, order = linear_sum_assignment(distance)
        for owner, axis in axes:
            tally = named[owner]
            efficiency = None if tally.efficiency is None else tally.efficiency.take(order, axis)
            counts = tally.counts.take(order, axis)
            named[owner] = replace(tally, counts=counts, efficiency=efficiency)
    return named
