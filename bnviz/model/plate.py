"""A plate: some nodes repeated, with the copies sharing their tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bnviz.errors import InvalidNetwork
from bnviz.model.node import Node, checked_text, distinct_names

Nodes = Mapping[str, Node]


@dataclass(frozen=True)
class Plate:
    """A network holds every copy as a node: "Rain" in `nodes` stands for "Rain 1", "Rain 2", ….

    A copy's parents are outside all plates, in the same copy, or in the copy before. The first
    copy has none before it, so such a node has a table of its own there. `shown` is the one copy
    that a folded plate shows.
    """

    name: str
    nodes: tuple[str, ...]
    count: int
    shown: int | None = None

    def __post_init__(self) -> None:
        checked_text(self.name, "A plate's name")
        if not self.name.strip() or not distinct_names(self.nodes, self.name, "node"):
            raise InvalidNetwork("A plate needs a name and at least one node.")
        if self.count < 2:
            raise InvalidNetwork(f"The plate {self.name} needs at least 2 copies.")
        if self.shown is not None and not 1 <= self.shown <= self.count:
            raise InvalidNetwork(f"The plate {self.name} has no copy {self.shown}.")

    @property
    def anchor(self) -> int | None:
        """A folded plate is drawn where its middle copy stands."""
        return self.shown and (self.count + 1) // 2

    def copies(self, stem: str) -> list[str]:
        return [copy_name(stem, number) for number in range(1, self.count + 1)]

    @cached_property
    def members(self) -> dict[str, "Copy"]:
        return {
            name: Copy(self, stem, number)
            for stem in self.nodes
            for number, name in enumerate(self.copies(stem), 1)
        }

    def shifted(self, names: Sequence[str], by: int) -> tuple[str, ...]:
        """The same nodes so many copies on. Those outside the plate stay."""
        copies = map(self.members.get, names)
        return tuple(
            copy.at(copy.number + by) if copy else name
            for name, copy in zip(names, copies, strict=True)
        )

    def chained(self, nodes: Nodes) -> list[tuple[str, str]]:
        """The arrows from one copy to the next."""
        return [
            (copy.stem, stem)
            for stem in self.nodes
            for parent in nodes[copy_name(stem, 2)].parents
            if (copy := self.members.get(parent)) and copy.number == 1
        ]

    def ties(self, nodes: Nodes) -> list[list[str]]:
        """For each node, the copies that share one table."""
        later = {child for _, child in self.chained(nodes)}
        return [self.copies(stem)[stem in later :] for stem in self.nodes]


class Copy(NamedTuple):
    plate: Plate
    stem: str
    number: int

    def at(self, number: int) -> str:
        return copy_name(self.stem, number)


def copy_name(stem: str, number: int) -> str:
    return f"{stem} {number}"


def misfit(plate: Plate, nodes: Nodes, others: Sequence[Plate] = ()) -> str:
    """Why these nodes are not what the plate says, if they are not."""
    if plate.count * len(plate.nodes) > len(nodes):
        return "it has more copies than there are nodes"
    for name in plate.members:
        if name not in nodes:
            return f"there is no node {name}"
    if any(each.name == plate.name or each.members.keys() & plate.members for each in others):
        return "another plate has its name or its nodes"
    for node in nodes.values():
        here = plate.members.get(node.name)
        for parent in filter(None, map(plate.members.get, node.parents)):
            if not here or here.number - parent.number not in (0, 1):
                return f"the arrow from {parent.at(parent.number)} to {node.name} is not repeated"
    for stem, (name, *rest) in zip(plate.nodes, plate.ties(nodes), strict=True):
        model, (first, second) = nodes[name], (nodes[copy_name(stem, n)] for n in (1, 2))
        opening = set(plate.shifted(second.parents, -1)) - {copy_name(s, 0) for s in plate.nodes}
        if first.states != model.states or set(first.parents) != opening:
            return f"{first.name} differs from {second.name}"
        for by, node in enumerate(map(nodes.__getitem__, rest), 1):
            if node.definition != model.definition or (node.states, node.parents) != (
                model.states,
                plate.shifted(model.parents, by),
            ):
                return f"{node.name} differs from {name}"
    return ""


def fitting(plates: Sequence[Plate], nodes: Nodes) -> tuple[tuple[Plate, ...], list[str]]:
    """The plates that fit these nodes, and a notice for each of the others."""
    kept: list[Plate] = []
    notices = []
    for plate in plates:
        if why := misfit(plate, nodes, kept):
            notices.append(f"The plate {plate.name} was left out, as {why}. Its nodes are kept.")
        else:
            kept.append(plate)
    return tuple(kept), notices
