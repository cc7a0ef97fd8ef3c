"""Reading the native file, with the line of whatever is wrong in it."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache, partial
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from bnviz import limits
from bnviz.document.document import Document
from bnviz.document.name_map import NameMap
from bnviz.errors import FormatError, InvalidNetwork, unknown_name
from bnviz.formats.assembly import Declared, Opened, assemble, located
from bnviz.formats.native.place import line_of, repeated_key
from bnviz.formats.native.schema import VERSION, File, NodeEntry, Work
from bnviz.formats.scanner import Scanner
from bnviz.model.node import distinct_names
from bnviz.tasks import tracked
from bnviz.wording import counted, shorten

Place = Callable[..., str]

_TABLE = re.compile(r'"table"\s*+:\s*+(\[[^"{}]*+)')


def read(text: str, file: str, *, mend: bool = False) -> Opened:
    def place(*path: str | int) -> str:
        return f"{file}, line {line_of(text, path)}"

    _check_size(text, file)
    content, work = _validate(_decode(text, file), place)
    network = content.network
    document, notices = assemble(
        _declare(network.nodes, place),
        mend=mend,
        name=network.name,
        note=network.note,
        source=network.source,
        more=network,
    )
    for name, finding in work.findings.items():
        with located(place, "findings", name):
            Document(document.network, {name: finding})
    drafts = {name: dict(rows) for name, rows in document.drafts.items()}
    for draft in content.drafts:
        drafts.setdefault(draft.node, {})[draft.row] = tuple(draft.cells)
    with located(place, "drafts"):
        document = replace(document, drafts=drafts)
    for index, stop in enumerate(work.lesson.stops):
        with located(place, "lesson", "stops", index):
            stop.remapped(name_map := NameMap(document.network))
            name_map.check()
    for key, value in vars(work).items():
        with located(place, key):
            document = replace(document, **{key: value})
    return Opened(document, notices)


def _check_size(text: str, file: str) -> None:
    """Count the tables' cells by their commas, before each becomes an object in memory."""
    cells = 0
    for table in _TABLE.finditer(text):
        cells += table[1].count(",", 0, table[1].rfind("]")) + 1
        with located(Scanner(text, file).place, table.start()):
            limits.check_cells(cells)


def _decode(text: str, file: str) -> Any:
    def members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            key, line = repeated_key(text)
            raise FormatError(
                f"{file}, line {line}: One object has the key {shorten(key)!r} twice."
            )
        return found

    try:
        return json.loads(text, object_pairs_hook=members)
    except json.JSONDecodeError as error:
        cut = not text[error.pos :].strip()
        cause = (
            "The file ends too soon. Is it cut off?" if cut else f"{error.msg.removesuffix(' at')}."
        )
        raise FormatError(f"{file}, line {error.lineno}: This is not valid JSON. {cause}") from None
    except (RecursionError, ValueError):
        raise FormatError(f"{file}: The nesting is too deep or a number is too long.") from None


def _validate(content: Any, place: Place) -> tuple[File, Work]:
    if not isinstance(content, dict) or content.get("format") != "bnviz":
        raise FormatError(f'{place()}: This is no bnviz file, as it lacks "format": "bnviz".')
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise FormatError(
            f"{place('version')}: The file has format version {version}, and this bnviz reads "
            f"up to {VERSION}. Upgrade bnviz to open it."
        )
    try:
        apart = {each.name: content.pop(each.name) for each in fields(Work) if each.name in content}
        with located(place, "lesson"):
            work = _work().validate_python(apart)
        return File.model_validate(content), work
    except ValidationError as error:
        first = error.errors()[0]
        # Past these keys, the path names the kinds of value that were tried.
        path = first["loc"][:-1] if first["loc"][-2:-1] in (("step",), ("prior",)) else first["loc"]
        if "findings" in path[:-2] or "given" in path[:-2]:
            name = path[-2] if path[-1] == "str" else path[-1]
            raise FormatError(
                f"{place(*path[:-1])}: The finding on {shorten(str(name))!r} is not a state, nor "
                "any other kind of finding."
            ) from None
        key = next((part for part in reversed(path) if isinstance(part, str)), "")
        cause = {
            "missing": "is missing",
            "extra_forbidden": "is not part of the format",
            "unexpected_keyword_argument": "is not part of the format",
            "model_type": "must hold an object here",
            "dataclass_type": "must hold an object here",
        }.get(first["type"], f"is wrong. {first['msg']}")
        raise FormatError(f"{place(*path)}: {shorten(key)!r} {cause}.") from None


@cache
def _work() -> TypeAdapter[Work]:
    return TypeAdapter(Work)


def _declare(nodes: list[NodeEntry], place: Place) -> list[Declared]:
    sizes: dict[str, int] = {}
    for index, node in enumerate(nodes):
        with located(place, "network", "nodes", index):
            limits.check_nodes(index + 1)
            if node.name in sizes:
                raise InvalidNetwork(f"Two nodes are named {node.name!r}.")
            sizes[node.name] = len(distinct_names(node.states, node.name, "state"))
    declared, cells = [], 0
    for index, node in enumerate(tracked(nodes, "Reading the tables")):
        with located(place, "network", "nodes", index):
            limits.check_parents(node.name, len(node.parents))
            for parent in distinct_names(node.parents, node.name, "parent"):
                if parent not in sizes:
                    raise unknown_name(f"{node.name} has a parent that is no node:", parent, sizes)
            shape = [sizes[parent] for parent in node.parents]
            cells += math.prod(shape) * len(node.states)
            limits.check_cells(cells)
        declared.append(_declared(node, shape, partial(place, "network", "nodes", index)))
    return declared


def _declared(node: NodeEntry, shape: list[int], place: Place) -> Declared:
    count, width = math.prod(shape), len(node.states)
    if node.table is None:
        with located(place):
            gate = node.gate and node.gate.to_gate()
            if not gate or gate.shape != (*shape, width):
                raise InvalidNetwork(
                    "'table' is missing."
                    if not gate
                    else f"The gate of {node.name} does not fit its states and parents."
                )
        node.table = gate.table().reshape(-1, width).tolist()
    if len(node.table) != count:
        raise FormatError(
            f"{place('table')}: The table of {node.name} needs {counted(count, 'row')}, one for "
            f"each combination of its parents' states, but it has {len(node.table):,}."
        )
    for index, row in enumerate(node.table):
        if len(row) != width:
            raise FormatError(
                f"{place('table', index)}: {node.name} has {counted(width, 'state')}, "
                f"but this row has {counted(len(row), 'number')}."
            )
    if max(node.unfilled, default=0) >= count:
        raise FormatError(f"{place('unfilled')}: {node.name} has only {counted(count, 'row')}.")
    unfilled = np.zeros(count, dtype=np.bool_)
    unfilled[node.unfilled] = True
    return Declared(
        node.name,
        node.states,
        node.parents,
        np.array(node.table, dtype=np.float64).reshape(*shape, width),
        partial(place, "table"),
        label=node.label,
        note=node.note,
        position=(node.position[0], node.position[1]) if node.position else None,
        unfilled=unfilled.reshape(shape),
        origins=node,
    )
