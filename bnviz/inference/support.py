"""Which states are possible, judging by the evidence and by the zeros in the factors."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from bnviz.inference.factor_graph import FactorGraph, GraphFactor
from bnviz.model.evidence import Likelihoods
from bnviz.model.rows import Floats

IntArray = NDArray[np.intp]


def possible_states(graph: FactorGraph, evidence: Likelihoods) -> dict[str, IntArray]:
    """The states that remain, for each variable that has impossible ones.

    This is constraint propagation: a state is impossible if some factor has only zeros for it among
    the remaining states. It is quick and safe, but does not find every impossible state.
    """
    # With no state left, any one will do: its probability comes out as 0.
    remaining = {
        name: weights.nonzero()[0] if np.count_nonzero(weights) else np.arange(1)
        for name, weights in evidence.items()
    }
    ordered = filter(None, map(graph.factors.get, graph.order))
    with_zeros = [each for each in ordered if np.count_nonzero(each.table) < each.table.size]
    settled: dict[str, dict[str, int]] = {}

    def counts(factor: GraphFactor) -> dict[str, int]:
        return {name: len(remaining[name]) for name in factor.variables if name in remaining}

    # Conditionals alone rule out states only from parent to child, which takes one pass.
    one_pass = graph.directed and not evidence
    for factor in with_zeros if one_pass else with_zeros + with_zeros[::-1] + with_zeros:
        if factor.name not in settled or settled[factor.name] != counts(factor):
            _rule_out(factor, remaining)
            settled[factor.name] = counts(factor)
    return remaining


def _rule_out(factor: GraphFactor, remaining: dict[str, IntArray]) -> None:
    names, values = factor.variables, narrow(factor.table, factor.variables, remaining)
    # No row of a conditional is all zeros, so a parent loses a state only after the child has.
    only_child = factor.child and factor.child not in remaining
    for axis in range(len(names) - 1 if only_child else 0, len(names)):
        greatest = np.maximum.reduce(values, (*range(axis), *range(axis + 1, len(names))))
        if 0 < np.count_nonzero(greatest) < len(greatest):
            left, name = greatest.nonzero()[0], names[axis]
            remaining[name] = remaining[name][left] if name in remaining else left


def narrow(values: Floats, axes: Sequence[str], remaining: Mapping[str, IntArray]) -> Floats:
    """The cells of a table for the remaining states."""
    for axis, name in enumerate(axes):
        if name in remaining:
            values = values.take(remaining[name], axis)
    return values
