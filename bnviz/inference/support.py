"""Which states can occur at all, judging by the zeros in the tables and by the findings."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bnviz.model.evidence import Evidence
from bnviz.model.node import Node
from bnviz.model.rows import Floats

Indices = NDArray[np.intp]


def possible_states(nodes: Sequence[Node], evidence: Evidence) -> dict[str, Indices]:
    """The states left to each node that loses some. The nodes come with parents first.

    A state goes when some table has only zeros for it among the states still left. That is quick
    and safe, though it does not find every state that cannot occur.
    """
    # With no state left, any one will do: its probability comes out as 0.
    narrowed = {
        name: np.flatnonzero(weights) if weights.any() else np.arange(1)
        for name, weights in evidence.items()
    }
    with_zeros = [node for node in nodes if not node.table.all()]
    # Only findings rule out a parent's state, and what they rule out then tells on its children.
    for node in with_zeros + (with_zeros[::-1] + with_zeros if evidence else []):
        allowed = narrow(node.table, node.family, narrowed) > 0
        for axis, name in enumerate(node.family if allowed.any() else ()):
            left = allowed.any(tuple(other for other in range(allowed.ndim) if other != axis))
            if not left.all():
                narrowed[name] = narrowed.get(name, np.arange(left.size))[left]
    return narrowed


def narrow(values: Floats, axes: Sequence[str], narrowed: Mapping[str, Indices]) -> Floats:
    """The cells for the states that are left."""
    for axis, name in enumerate(axes):
        if name in narrowed:
            values = values.take(narrowed[name], axis)
    return values
