"""Recognising the graph of a hidden Markov model."""

from typing import NamedTuple

from bnviz.graph.dag import Parents, children


class Slice(NamedTuple):
    hidden: str
    output: str


def time_slices(parents: Parents) -> list[Slice]:
    """The slices in time order, if the graph is a chain of two or more with one output each.

    >>> time_slices({"Z1": [], "X1": ["Z1"], "Z2": ["Z1"], "X2": ["Z2"]})
    [Slice(hidden='Z1', output='X1'), Slice(hidden='Z2', output='X2')]
    >>> time_slices({"A": [], "B": ["A"], "C": ["B"]})
    []
    """
    if any(len(its_parents) > 1 for its_parents in parents.values()):
        return []
    below = children(parents)
    hidden = [node for node in parents if not parents[node]]
    slices = []
    while len(hidden) == 1:
        outputs = [child for child in below[hidden[0]] if not below[child]]
        if len(outputs) != 1:
            return []
        slices.append(Slice(hidden[0], outputs[0]))
        hidden = [child for child in below[hidden[0]] if below[child]]
    return slices if not hidden and len(slices) > 1 else []
