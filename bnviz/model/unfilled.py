"""Which answers rest on rows that nobody has filled in."""

from collections.abc import Iterable

import numpy as np

from bnviz.errors import counted, in_words
from bnviz.graph.separation import requisite
from bnviz.model.evidence import Given, likelihoods
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.rows import Flags


def unfilled_warning(network: Network, names: Iterable[str], given: Given | None = None) -> str:
    """A sentence if the posterior of these nodes rests on rows never filled in, or else "".

    For the probability of some evidence, pass its nodes as `names`, and nothing as `given`.
    """
    if not (rows := unfilled_rows(network, names, given)):
        return ""
    return (
        f"These beliefs rest on {counted(sum(rows.values()), 'row')} never filled in, in the "
        f"{'tables' if len(rows) > 1 else 'table'} of {in_words(list(rows), most=4)}. "
        "Placeholder numbers stand there, so do not rely on the result."
    )


def unfilled_rows(
    network: Network, names: Iterable[str], given: Given | None = None
) -> dict[str, int]:
    """By node, how many rows never filled in can change the posterior of these nodes."""
    if not network.unfinished:
        return {}
    allowed = {name: weights > 0 for name, weights in likelihoods(network, given).items()}
    observed = {name for name, states in allowed.items() if states.sum() == 1}
    # Any other evidence is an observed child of its node.
    children = {f" {name}\0": (name,) for name in allowed.keys() - observed}
    needed = requisite({**network.parents, **children}, names, observed | children.keys())
    counts = {
        node.name: int((node.unfilled & possible_rows(network, node, allowed)).sum())
        for node in network.unfinished
        if node.name in needed
    }
    return {name: count for name, count in counts.items() if count}


def possible_rows(network: Network, node: Node, allowed: dict[str, Flags] | None = None) -> Flags:
    """The rows that neither a parent's own table nor the parents' `allowed` states rule out."""
    possible = np.ones(node.unfilled.shape, np.bool_)
    for parent in map(network.__getitem__, node.parents):
        cells = (parent.table > 0) | parent.unfilled[..., None]
        cells &= (allowed or {}).get(parent.name, True)
        shared = [name for name in parent.family if name in node.parents]
        cells = cells.any(tuple(at for at, name in enumerate(parent.family) if name not in shared))
        order = [shared.index(name) for name in node.parents if name in shared]
        missing = tuple(at for at, name in enumerate(node.parents) if name not in shared)
        possible &= np.expand_dims(cells.transpose(order), missing)
    return possible
