"""A fast path for BIF as bnlearn writes it: no comments, quotes or properties, and no faults.

It gives up on anything else, and on anything that the user would have to be told. The full reader
then starts again, so every message comes from there.
"""

import math
import re
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

import numpy as np

from bnviz import limits
from bnviz.document.document import Document
from bnviz.errors import BnvizError
from bnviz.formats.assembly import Opened
from bnviz.model import rows
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.rows import Floats
from bnviz.tasks import Progress, report

T = TypeVar("T")

_NAME = r"[-+.<>=\w]++"
_NAMES = rf"{_NAME}(?:, {_NAME})*+"
_NUMBERS = r"[-+.0-9eE, ]++"

_NETWORK = re.compile(rf"\s*+network ({_NAME}) \{{\s*+\}}")
_VARIABLE = re.compile(
    rf"\s*+variable ({_NAME}) \{{\s*+type discrete \[ ([0-9]++) \] \{{ ({_NAMES}) \}};\s*+\}}"
)
_PROBABILITY = re.compile(rf"\s*+probability \( ({_NAME})(?: \| ({_NAMES}))? \) \{{")
_TABLE = re.compile(rf"\s*+table ({_NUMBERS});\s*+")
_ROW = re.compile(rf"\s*+\(([^()]*+)\) ({_NUMBERS});|[\s\S]+")


def read(text: str) -> Opened | None:
    try:
        return Opened(Document(_network(text)), [])
    except (ValueError, KeyError, BnvizError):
        return None


def _network(text: str) -> Network:
    title = _need(_NETWORK.match(text))
    at, cells = title.end(), 0
    states: dict[str, list[str]] = {}
    while match := _VARIABLE.match(text, at):
        at, listed = match.end(), match[3].split(", ", limits.STATES)
        _need(match[1] not in states and match[2] == str(len(listed)))
        states[match[1]] = listed
        limits.check_nodes(len(states))
    nodes: dict[str, Node] = {}
    while match := _PROBABILITY.match(text, at):
        report(Progress("Reading the tables", at, len(text)))
        name, parents = match[1], match[2].split(", ", limits.AXES) if match[2] else []
        family = [states[each] for each in (*parents, name)]
        limits.check_cells(cells := cells + math.prod(map(len, family)))
        at = text.index("}", match.end()) + 1
        table = _table(text[match.end() : at - 1].rstrip(), family)
        _need(name not in nodes and rows.worst_miss(table) <= rows.QUIET)
        nodes[name] = Node(name, states[name], parents, table)
    _need(nodes and not text[at:].strip())
    return Network([nodes[name] for name in states], name="" if title[1] == "unknown" else title[1])


def _table(body: str, family: Sequence[Sequence[str]]) -> Floats:
    *above, width = shape = list(map(len, family))
    # Counting first keeps a file with far too many rows or numbers from filling the memory.
    count = math.prod(above)
    _need(body.count(";") == count and body.count(",") < count * (len(above) + width))
    if not above:
        numbers = [_need(_TABLE.fullmatch(body))[1]]
    else:
        found = dict(_ROW.findall(body))
        numbers = [found[", ".join(case)] for case in product(*family[:-1])]
        _need("" not in found)
    _need({each.count(",") for each in numbers} == {width - 1})
    return np.array(",".join(numbers).split(","), dtype=np.float64).reshape(shape)


def _need(condition: T | None) -> T:
    if not condition:
        raise ValueError
    return condition
