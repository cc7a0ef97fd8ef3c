"""Writing the plain BIF that other tools read best. What it cannot hold goes into properties."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from bnviz.document.document import Document
from bnviz.formats.extras import Extras, to_code
from bnviz.formats.foreign.conventions import Conventions
from bnviz.formats.foreign.exporter import ExportedNode, Exporter

_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_STATE = re.compile(rf"{_IDENTIFIER.pattern}|0|[1-9][0-9]{{0,8}}")
_KEYWORDS = frozenset(
    {"network", "variable", "probability", "property", "type", "discrete", "default", "table"}
)

CONVENTIONS = Conventions(
    _IDENTIFIER, _STATE, _KEYWORDS, holds_texts=False, page=None, parents_first=False
)
NO_NAME = "unknown"  # what bnlearn calls every network
_STARTS_A_BLOCK = "v(?=ariable)|p(?=robability)"  # for pgmpy, even in the network's property


def write(document: Document) -> str:
    out, name = Exporter(document, CONVENTIONS), document.network.name
    out.extras.name = None if not name or name == out.id != NO_NAME else name
    lines = [f"network {out.id if name else NO_NAME} {{", *_property(out.extras, _STARTS_A_BLOCK)]
    lines += ["}", *(line for node in out.nodes for line in _variable(node))]
    states = {node.id: node.states for node in out.nodes}
    lines += [line for node in out.nodes for line in _probability(node, states)]
    return "\n".join(lines) + "\n"


def _variable(node: ExportedNode) -> Iterator[str]:
    yield f"variable {node.id} {{"
    yield f"  type discrete [ {len(node.states)} ] {{ {', '.join(node.states)} }};"
    if node.position:
        x, y = (np.format_float_positional(value, trim="-") for value in node.position)
        yield f"  property position = ({x}, {y}) ;"
    yield from _property(node.extras)
    yield "}"


def _property(extras: Extras, avoid: str = "") -> list[str]:
    return [f'  property bnviz = "{code}" ;'] if (code := to_code(extras, avoid)) else []


def _probability(node: ExportedNode, states: Mapping[str, Sequence[str]]) -> Iterator[str]:
    parents = ", ".join(node.parents)
    yield f"probability ( {node.id}{f' | {parents}' if parents else ''} ) {{"
    cases = product(*(states[parent] for parent in node.parents))
    for given, row in zip(cases, node.rows(", "), strict=True):
        start = f"({', '.join(given)})" if given else "table"
        yield f"  {start} {row};"
    yield "}"
