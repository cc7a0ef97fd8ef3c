"""The template of a plate: its nodes, stored once, and how a copy is derived from them.

In a template, "Rain[t]" is the node Rain in the same copy, and "Rain[t-1]" is Rain in the copy
before: a parent with a lag of 1. Any other name is a node outside the plate.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bnviz.model.node import Node, Position

# An outside node whose own name ends like "[t]" gets an empty "[]" after it.
_SUFFIXED = re.compile(r"(?P<stem>.*)\[(?P<inside>t(?:-(?P<lag>\d{1,9}))?)?\]", re.DOTALL)


@dataclass(frozen=True)
class Template:
    """The repeated part of a network, as the two-slice model of a dynamic Bayesian network.

    `step` has each node once. A node with a lagged parent cannot use that definition in the first
    copy, so `start` defines it there, under the copy's own name, such as "Rain 1". A node of `step`
    has the position of its first copy, and each later copy stands one `stride` further on.

    >>> rain = Node("Rain[t]", ["yes", "no"], ["Rain[t-1]"], [[0.7, 0.3], [0.3, 0.7]])
    >>> template = Template((rain,), start=(Node("Rain 1", ["yes", "no"], table=[0.5, 0.5]),))
    >>> template.copy("Rain", 1), template.copy("Rain", 9)
    (Node('Rain 1', ['yes', 'no']), Node('Rain 9', ['yes', 'no'], parents=['Rain 8']))
    """

    step: tuple[Node, ...] = ()
    start: tuple[Node, ...] = ()
    stride: Position = (0, 0)

    @cached_property
    def _by_name(self) -> dict[str, Node]:
        return {node.name: node for node in (*self.step, *self.start)}

    @cached_property
    def lagged_arrows(self) -> list[tuple[str, str]]:
        """The arrows from one copy to the next, as (parent, child) without their numbers."""
        return [
            (parent, _parsed(node.name)[0])
            for node in self.step
            for parent, lag in map(_parsed, node.parents)
            if lag
        ]

    def source(self, stem: str, number: int) -> Node:
        """The node of `start` or `step` that defines a copy."""
        return self._by_name.get(copy_name(stem, number)) or self._by_name[lagged(stem)]

    def family(self, stem: str, number: int) -> tuple[str, ...]:
        """The parents of a copy, and then its own name."""
        node = self.source(stem, number)
        if node.name == copy_name(stem, number):
            return node.family
        return tuple(resolved(name, number) for name in node.family)

    def position(self, stem: str, number: int) -> Position | None:
        """Where a copy stands unless it has been moved."""
        return shifted(self._by_name[lagged(stem)].position, self.stride, number - 1)

    def copy(self, stem: str, number: int, position: Position | None = None) -> Node:
        """One copy of a node. It shares the template's definition and table."""
        return self.source(stem, number).called(self.family(stem, number), position)


def copy_name(stem: str, number: int) -> str:
    return f"{stem} {number}"


def lagged(stem: str, lag: int = 0) -> str:
    """What a template calls a node of its own, so many copies back."""
    return f"{stem}[t-{lag}]" if lag else f"{stem}[t]"


def outside(name: str) -> str:
    """What a template calls a node outside its plate."""
    return f"{name}[]" if _SUFFIXED.fullmatch(name) else name


@lru_cache(maxsize=4096)
def _parsed(name: str) -> tuple[str, int | None]:
    """A name in a template as its stem and its lag, which is None for an outside node."""
    if not (found := _SUFFIXED.fullmatch(name)):
        return name, None
    return found["stem"], int(found["lag"] or 0) if found["inside"] else None


def resolved(name: str, number: int) -> str:
    """The node that a name in a template means, as seen from one copy.

    >>> [resolved(name, 4) for name in ("Rain[t]", "Rain[t-1]", "Season", outside("x[t]"))]
    ['Rain 4', 'Rain 3', 'Season', 'x[t]']
    """
    stem, lag = _parsed(name)
    return stem if lag is None else copy_name(stem, number - lag)


def shifted(position: Position | None, by: Position, times: int = 1) -> Position | None:
    """A position moved so many times. Rounding keeps evenly spaced copies exactly so."""
    if position is None or not times:
        return position
    return round(position[0] + times * by[0], 6), round(position[1] + times * by[1], 6)


def offset(start: Position | None, end: Position | None) -> Position:
    """The move from one position to another, or none if either is missing."""
    return (start and shifted(end, start, -1)) or (0, 0)
