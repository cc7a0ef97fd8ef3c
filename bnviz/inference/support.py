"""Which states can occur at all, judging by the zeros in the tables and by the findings."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bnviz.model.evidence import Likelihoods
from bnviz.model.node import Node
from bnviz.model.rows import Floats

Indices = NDArray[np.intp]


def possible_states(nodes: Sequence[Node], evidence: Likelihoods) -> dict[str, Indices]:
    """The states left to each node that loses some. The nodes come with parents first.

    A state goes when some table has only zeros for it among the states still left. That is quick
    and safe, though it does not find every state that cannot occur.
    """
    # With no state left, any one will do: its probability comes out as 0.
    narrowed = {
        name: weights.nonzero()[0] if np.count_nonzero(weights) else np.arange(1)
        for name, weights in evidence.items()
    }
    with_zeros = [node for node in nodes if np.count_nonzero(node.table) < node.table.size]
    settled: dict[str, dict[str, int]] = {}

    def left_to(node: Node) -> dict[str, int]:
        return {name: len(narrowed[name]) for name in node.family if name in narrowed}

    # Only findings rule out a parent's state, and what they rule out then tells on its children.
    for node in with_zeros + (with_zeros[::-1] + with_zeros if evidence else []):
        if node.name not in settled or settled[node.name] != left_to(node):
            _rule_out(node, narrowed)
            settled[node.name] = left_to(node)
    return narrowed


def _rule_out(node: Node, narrowed: dict[str, Indices]) -> None:
    family = node.family
    values = narrow(node.table, family, narrowed)
    # Every row has a state that is possible, so a parent loses none unless the node has lost some.
    for axis in range(0 if node.name in narrowed else len(node.parents), len(family)):
        totals = np.add.reduce(values, (*range(axis), *range(axis + 1, len(family))))
        if 0 < np.count_nonzero(totals) < len(totals):
            left, name = totals.nonzero()[0], family[axis]
            narrowed[name] = narrowed[name][left] if name in narrowed else left


def narrow(values: Floats, axes: Sequence[str], narrowed: Mapping[str, Indices]) -> Floats:
    """The cells for the states that are left."""
    for axis, name in enumerate(axes):
        if name in narrowed:
            values = values.take(narrowed[name], axis)
    return values
