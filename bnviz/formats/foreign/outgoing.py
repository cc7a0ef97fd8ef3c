"""A document made ready for another tool's format: identifiers, plain texts and whole positions."""

import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from bnviz.formats import additions
from bnviz.formats.extras import Extras, checksum, to_code
from bnviz.formats.foreign.names import plain
from bnviz.formats.identifiers import identifiers
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.model.node import Node

_MARGIN = 100  # GeNIe and Netica draw nothing left of the origin or above it


@dataclass(frozen=True)
class Written:
    """One node. `code` is its bnviz property, and `edges` bound its states if they are bins."""

    node: Node
    id: str
    states: list[str]
    parents: list[str]
    label: str
    note: str
    position: tuple[int, int] | None
    finding: str | None
    edges: list[float]
    code: str

    def rows(self, between: str = " ") -> list[str]:
        table = self.node.table.reshape(-1, len(self.states))
        return [between.join(map(repr, row)) for row in table.tolist()]

    def nested(self, between: str) -> Iterator[str]:
        """The rows in a pair of brackets for each axis of the table."""
        sizes = self.node.table.shape[:-1]
        for index, row in zip(product(*map(range, sizes)), self.rows(between), strict=True):
            opening = closing = 1
            while opening <= len(index) and index[-opening] == 0:
                opening += 1
            while closing <= len(index) and index[-closing] == sizes[-closing] - 1:
                closing += 1
            yield "(" * opening + row + ")" * closing


class Outgoing:
    """`nodes` has every parent before its children."""

    def __init__(
        self,
        document: Document,
        names: re.Pattern[str],
        states: re.Pattern[str],
        keywords: Collection[str] = (),
        *,
        holds_texts: bool = True,
        upward: bool = False,
    ) -> None:
        network = self._network = document.network
        self._findings, self._holds_texts = document.findings, holds_texts
        self._ids = dict(
            zip(network.names, identifiers(network.names, names, keywords), strict=True)
        )
        places = [node.position for node in network if node.position]
        self._shift = [math.ceil(max(_MARGIN - min(axis), 0)) for axis in zip(*places, strict=True)]
        if upward and places:  # the writer turns y round, so here it must end below 0
            self._shift[1] = -math.ceil(max(y for _, y in places)) - _MARGIN
        ordered = _parents_first(network)
        self.nodes = [
            self._written(network[name], identifiers(network[name].states, states, keywords))
            for name in ordered
        ]
        [self.id] = identifiers([network.name or "Network"], names, keywords)
        self.name, self.note = plain(network.name), plain(network.note, lines=True)
        at = {name: index for index, name in enumerate(network.names)}
        self.code = to_code(
            Extras(
                name=None if network.name and self.name == network.name else network.name,
                note=self._unless_held(network.note, self.note),
                source=network.source,
                order=None if ordered == list(at) else [at[name] for name in ordered],
                **additions.of_network(network),
            )
        )

    def _unless_held(self, text: str, written: str) -> str:
        return "" if self._holds_texts and text == written else text

    def _written(self, node: Node, states: list[str]) -> Written:
        id, note = self._ids[node.name], plain(node.note, lines=True)
        label = plain(node.label or node.name)
        position = exact = None
        if node.position:
            x, y = (
                round(value) + shift
                for value, shift in zip(node.position, self._shift, strict=True)
            )
            position, exact = (x, y), (*node.position, float(x), float(y))
        extras = Extras(
            name=None if id == node.name else node.name,
            states=None if tuple(states) == node.states else list(node.states),
            label=self._unless_held(node.label, "" if label in (id, plain(node.name)) else label),
            note=self._unless_held(node.note, note),
            unfilled=np.flatnonzero(node.unfilled).tolist(),
            checksum=checksum(node.table) if node.unfilled.any() else None,
            position=None if position == node.position else exact,
            **additions.of_node(self._network, node.name),
        )
        edges: list[float] = []
        if (reading := self._network.readings.get(node.name)) and reading.bins == node.states:
            edges = reading.edges
        seen = self._findings.get(node.name)
        finding = states[node.index(seen)] if isinstance(seen, str) else None
        parents = [self._ids[parent] for parent in node.parents]
        return Written(
            node, id, states, parents, label, note, position, finding, edges, to_code(extras)
        )


def _parents_first(network: Network) -> list[str]:
    """The network's own order, if that will do."""
    at = {name: index for index, name in enumerate(network.names)}
    in_order = all(at[parent] < at[node.name] for node in network for parent in node.parents)
    return list(network.names if in_order else network.order)
