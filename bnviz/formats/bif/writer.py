"""Writing the plain dialect of BIF that other tools read best."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from bnviz.formats import origins
from bnviz.formats.bif.extras import Extras, to_property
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
    names = dict(zip(network.names, _identifiers(network.names, _IDENTIFIER), strict=True))
    states = {node.name: _identifiers(node.states, _STATE) for node in network}
    [title] = _identifiers([network.name or "unknown"], _IDENTIFIER)
    kept = not network.name or network.name == title != "unknown"
    extras = Extras(name=None if kept else network.name, note=network.note, source=network.source)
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
        **origins.stored(network, node.name),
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


def _identifiers(names: Sequence[str], legal: re.Pattern[str]) -> list[str]:
    """Each legal name itself, and for each other one a distinct identifier that resembles it."""
    kept = {name for name in names if legal.fullmatch(name) and name.lower() not in _KEYWORDS}
    taken = set(kept)
    found = []
    for position, name in enumerate(names, 1):
        identifier = name
        if name not in kept:
            letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
            identifier = "_".join(re.findall(r"[A-Za-z0-9]+", letters))
            if not identifier[:1].isalpha():
                identifier = f"x{identifier}"
            while identifier in taken or identifier.lower() in _KEYWORDS:
                identifier += f"_{position}"
            taken.add(identifier)
        found.append(identifier)
    return found
