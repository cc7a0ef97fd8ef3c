"""Writing the plain dialect of BIF that other tools read best."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from bnviz.formats import additions
from bnviz.formats.extras import Extras, to_property
from bnviz.formats.identifiers import identifiers
from bnviz.model.document import Document
from bnviz.model.network import Network
from bnviz.model.node import Node

_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_STATE = re.compile(rf"{_IDENTIFIER.pattern}|0|[1-9][0-9]{{0,8}}")
_KEYWORDS = {
    "network",
    "variable",
    "probability",
    "property",
    "type",
    "discrete",
    "default",
    "table",
}


def write(document: Document) -> str:
    """The network as BIF. Names that are no identifiers, labels and notes go into properties."""
    network = document.network
    names = dict(
        zip(network.names, identifiers(network.names, _IDENTIFIER, _KEYWORDS), strict=True)
    )
    states = {node.name: identifiers(node.states, _STATE, _KEYWORDS) for node in network}
    [title] = identifiers([network.name or "unknown"], _IDENTIFIER, _KEYWORDS)
    kept = not network.name or network.name == title != "unknown"
    extras = Extras(
        name=None if kept else network.name,
        note=network.note,
        source=network.source,
        **additions.of_network(network),
    )
    lines = [f"network {title} {{", *_property(to_property(extras)), "}"]
    for node in network:
        lines += _variable(network, node, names[node.name], states[node.name])
    for node in network:
        lines += _probability(node, names, states)
    return "\n".join(lines) + "\n"


def _variable(network: Network, node: Node, name: str, states: Sequence[str]) -> Iterator[str]:
    yield f"variable {name} {{"
    yield f"  type discrete [ {len(states)} ] {{ {', '.join(states)} }};"
    if node.position:
        x, y = (np.format_float_positional(value, trim="-") for value in node.position)
        yield from _property(f"position = ({x}, {y})")
    extras = Extras(
        name=None if name == node.name else node.name,
        states=None if tuple(states) == node.states else list(node.states),
        label=node.label,
        note=node.note,
        unfilled=np.flatnonzero(node.unfilled).tolist(),
        **additions.of_node(network, node.name),
    )
    yield from _property(to_property(extras))
    yield "}"


def _property(text: str | None) -> list[str]:
    return [f"  property {text} ;"] if text else []


def _probability(
    node: Node, names: Mapping[str, str], states: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    parents = ", ".join(names[parent] for parent in node.parents)
    yield f"probability ( {names[node.name]}{f' | {parents}' if parents else ''} ) {{"
    rows = node.table.reshape(-1, len(node.states)).tolist()
    for given, row in zip(product(*(states[p] for p in node.parents)), rows, strict=True):
        start = f"({', '.join(given)})" if given else "table"
        yield f"  {start} {', '.join(map(repr, row))};"
    yield "}"
