"""From the chain rule to a Bayesian network, by removing arrows from the complete graph."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bnviz.analysis.dependence import IndependenceTest, check_independence
from bnviz.model.factor import Factor
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.rows import conditional


class Drop(NamedTuple):
    """A removed arrow. It claims that child ⟂ parent | `rest`, and has `saved` parameters."""

    parent: str
    child: str
    rest: tuple[str, ...]
    check: IndependenceTest
    saved: int


class ChainRule:
    """The chain rule in the order of the joint's variables, with the arrows in `drops` removed."""

    def __init__(self, joint: Factor, dropped: Iterable[tuple[str, str]] = ()) -> None:
        self.joint = joint
        self.sizes = dict(zip(joint.variables, joint.values.shape, strict=True))
        self.parents = {name: joint.variables[:at] for at, name in enumerate(joint.variables)}
        self.drops: list[Drop] = []
        for parent, child in dropped:
            if parent in self.parents.get(child, ()):
                self._make(self.assess(parent, child))

    @property
    def arrows(self) -> list[tuple[str, str]]:
        return [(parent, child) for child, parents in self.parents.items() for parent in parents]

    @property
    def dropped(self) -> list[tuple[str, str]]:
        return [(drop.parent, drop.child) for drop in self.drops]

    def assess(self, parent: str, child: str) -> Drop:
        rest = tuple(each for each in self.parents[child] if each != parent)
        saved = (self.sizes[parent] - 1) * table_parameters(self.sizes, child, rest)
        return Drop(parent, child, rest, check_independence(self.joint, parent, child, rest), saved)

    def minimal(self) -> "ChainRule":
        """A minimal I-map: the graph without any further arrow that can be removed."""
        thin = ChainRule(self.joint, self.dropped)
        for arrow in self.arrows:
            if (drop := thin.assess(*arrow)).check.holds:
                thin._make(drop)
        return thin

    def network(self) -> Network:
        families = (self.joint.marginal(*p, name) for name, p in self.parents.items())
        return Network(
            Node(each.variables[-1], each.states[-1], each.variables[:-1], conditional(each.values))
            for each in families
        )

    def _make(self, drop: Drop) -> None:
        self.drops.append(drop)
        self.parents[drop.child] = drop.rest


def table_parameters(sizes: Mapping[str, int], node: str, parents: Sequence[str]) -> int:
    """The free parameters of a table: each row's last number follows from the others.

    >>> table_parameters({"A": 2, "B": 2, "C": 3}, "C", ["A", "B"])
    8
    """
    return (sizes[node] - 1) * math.prod(sizes[parent] for parent in parents)
