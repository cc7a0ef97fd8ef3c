"""Findings as users give them, and as the likelihoods that inference multiplies in."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Real

import numpy as np

from bnviz.errors import InvalidQuery, shorten
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.rows import Floats, certain


@dataclass(frozen=True)
class Do:
    """An intervention. Inference takes it through `do`, and never as a finding."""

    do: str


@dataclass(frozen=True)
class RuledOut:
    ruled_out: tuple[str, ...]


# What a document can hold on a node. A dict has a likelihood for each state.
Held = str | Do | RuledOut | dict[str, float]
Findings = Mapping[str, Held]
Finding = str | Do | RuledOut | Collection[str] | Mapping[str, float]
Given = Mapping[str, Finding]
Evidence = Mapping[str, Floats]


def likelihoods(network: Network, given: Given | None) -> dict[str, Floats]:
    """Each finding as one weight for each state of its node."""
    if given is None:
        return {}
    if not isinstance(given, (dict, Mapping)):  # asking an abstract class takes longer
        raise InvalidQuery(f"Give the findings as {{node: state}}, not {shorten(repr(given))}.")
    return {name: _likelihood(network[name], finding) for name, finding in given.items()}


def held(node: Node, finding: Finding) -> Held:
    """A finding as a document keeps it: plain floats, and a set of states as what it rules out."""
    if isinstance(finding, str | Do | RuledOut):
        return finding
    weights = dict(zip(node.states, _likelihood(node, finding).tolist(), strict=True))
    if isinstance(finding, Mapping):
        return {state: weights[state] for state in finding}
    others = tuple(state for state, weight in weights.items() if not weight)
    return RuledOut(others) if others else weights


def scaled(weights: Mapping[str, float]) -> dict[str, float]:
    """A typed likelihood with none above 1, so that P(evidence) stays a probability."""
    most = max(1, *weights.values())
    return {state: weight / most for state, weight in weights.items()}


def describe(name: str, finding: Finding) -> str:
    """A finding in words.

    >>> describe("Rain", "yes"), describe("Size", {"S", "M"})
    ('Rain=yes', 'Size=(M or S)')
    """
    if isinstance(finding, str):
        return f"{name}={finding}"
    if isinstance(finding, Do):
        return f"do({name}={finding.do})"
    if isinstance(finding, RuledOut):
        return f"{name}≠{' or '.join(finding.ruled_out)}"
    if isinstance(finding, Mapping) and not {0, 1}.issuperset(finding.values()):
        return f"{name}~({', '.join(f'{state} {weight:g}' for state, weight in finding.items())})"
    if isinstance(finding, Mapping):
        finding = [state for state, weight in finding.items() if weight]
    return f"{name}=({' or '.join(sorted(finding))})"


def _likelihood(node: Node, finding: Finding) -> Floats:
    if isinstance(finding, str):
        return certain(len(node.states), node.index(finding))
    weights = np.zeros(len(node.states))
    if isinstance(finding, Do):
        raise InvalidQuery(
            f"{describe(node.name, finding)} is an intervention, not a finding. Ask about "
            "bnviz.do(network, …), or about the document's `in_effect`."
        )
    if isinstance(finding, RuledOut):
        weights[list(map(node.index, finding.ruled_out))] = 1
        return 1 - weights
    if not isinstance(finding, Collection):
        return certain(len(node.states), node.index(finding))
    for state in finding:
        weight: object = finding[state] if isinstance(finding, Mapping) else 1
        if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
            raise InvalidQuery(
                f"The likelihood of {node.name}={state} must be a number of 0 or more, "
                f"not {shorten(repr(weight))}."
            )
        weights[node.index(state)] = float(weight)
    return weights
