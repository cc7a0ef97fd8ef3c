"""Reading the native file, with the line of whatever is wrong in it."""

import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import cache, partial
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from bnviz import limits
from bnviz.document.document import Document
from bnviz.errors import BnvizError, FormatError, InvalidNetwork, unknown_name
from bnviz.formats.assembly import Declared, Opened, assemble, located
from bnviz.formats.definitions import StoredRows, TableRecord
from bnviz.formats.native.migrations import LaterVersion, migrate_file
from bnviz.formats.native.place import line_of, repeated_key
from bnviz.formats.native.plates import unrolled
from bnviz.formats.native.schema import DOCUMENT_FIELDS, FileRecord, NodeRecord, WorkRecord
from bnviz.formats.scanner import Scanner
from bnviz.model.definitions import kind_name, table_of
from bnviz.model.node import distinct_names
from bnviz.model.rows import Floats
from bnviz.tasks import tracked
from bnviz.wording import counted, shorten

# Names the file and the line that some further keys and indices lead to.
JsonPlace = Callable[..., str]

_TABLE = re.compile(r'"(?:rows|table)"\s*+:\s*+(\[[^"{}]*+)')
_EVIDENCE_KEYS = {"evidence", "findings", "given", "sent_for"}
_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not part of the format",
    "unexpected_keyword_argument": "is not part of the format",
    "model_type": "must hold an object here",
    "dataclass_type": "must hold an object here",
    "union_tag_not_found": "needs a 'kind'",
}


def read(text: str, file: str, *, mend: bool = False) -> Opened:
    """Read a native file of this or any earlier format version."""
    former_keys: dict[str, str] = {}

    def place(*path: str | int) -> str:
        return f"{file}, line {line_of(text, path, former_keys)}"

    _check_size(text, file)
    content = _decode(text, file)
    if not isinstance(content, dict) or content.get("format") != "bnviz":
        raise FormatError(f'{place()}: This is not a bnviz file: it has no "format": "bnviz".')
    try:
        former_keys |= migrate_file(content)
        work_keys = [each.name for each in fields(WorkRecord) if each.name in content]
        with located(place, "lesson"):
            work = _work_adapter().validate_python({key: content.pop(key) for key in work_keys})
        record = FileRecord.model_validate(content)
    except LaterVersion as error:
        raise FormatError(f"{place('version')}: {error}") from None
    except ValidationError as error:
        raise _explained(error, place, former_keys) from None
    network = record.network
    document, notices = assemble(
        _declare(unrolled(network, partial(place, "network"))),
        mend=mend,
        name=network.name,
        note=network.note,
        source=network.source,
        details=network,
    )
    drafts = {name: dict(rows) for name, rows in document.drafts.items()}
    for draft in record.drafts:
        drafts.setdefault(draft.node, {})[draft.row] = tuple(draft.cells)
    with located(place, "drafts"):
        document = replace(document, drafts=drafts)
    return Opened(_with_work(document, work, place), notices)


def _with_work(document: Document, work: WorkRecord, place: JsonPlace) -> Document:
    parts = {DOCUMENT_FIELDS.get(key, key): part for key, part in vars(work).items()}
    try:
        return replace(document, **parts)
    except BnvizError:  # try the parts one at a time, to find the line
        for name, finding in work.evidence.items():
            with located(place, "evidence", name):
                Document(document.network, {name: finding})
        for index, stop in enumerate(work.lesson.stops):
            with located(place, "lesson", "stops", index):
                Document(document.network, lesson=replace(work.lesson, stops=(stop,)))
        for key, part in vars(work).items():
            with located(place, key):
                replace(document, **{DOCUMENT_FIELDS.get(key, key): part})
        raise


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


def _explained(error: ValidationError, place: JsonPlace, former: dict[str, str]) -> FormatError:
    """The first thing that does not fit the schema, with its key and line."""
    first = error.errors()[0]
    path = first["loc"]
    if path[-2:-1] in (("step",), ("prior",)):  # then come the kinds of value that were tried
        path = path[:-1]
    if _EVIDENCE_KEYS.intersection(path[:-2]):
        name = path[-2] if path[-1] == "str" else path[-1]
        return FormatError(
            f"{place(*path[:-1])}: The evidence on {shorten(str(name))!r} is not a state or any "
            "other kind of evidence."
        )
    key = next((part for part in reversed(path) if isinstance(part, str)), "")
    if not first["type"].startswith(("extra", "unexpected")):
        key = former.get(key, key)
    cause = _CAUSES.get(first["type"], f"is wrong. {shorten(first['msg'], 200)}")
    return FormatError(f"{place(*path)}: {shorten(key)!r} {cause}.")


@cache
def _work_adapter() -> TypeAdapter[WorkRecord]:
    return TypeAdapter(WorkRecord)


def _declare(nodes: Sequence[tuple[NodeRecord, JsonPlace]]) -> list[Declared]:
    """The nodes with their tables. The limits are checked before a table is computed."""
    sizes: dict[str, int] = {}
    for node, place in nodes:
        with located(place):
            limits.check_nodes(len(sizes) + 1)
            if node.name in sizes:
                raise InvalidNetwork(f"Two nodes are named {node.name!r}.")
            sizes[node.name] = len(distinct_names(node.domain.states, node.name, "state"))
    declared, cells = [], 0
    tables: dict[object, Floats] = {}  # the copies in a plate share one definition record
    for node, place in tracked(nodes, "Reading the tables"):
        with located(place):
            limits.check_parents(node.name, len(node.parents))
            for parent in distinct_names(node.parents, node.name, "parent"):
                if parent not in sizes:
                    raise unknown_name(f"{node.name} has an unknown parent:", parent, sizes)
            shape = tuple(sizes[name] for name in (*node.parents, node.name))
            limits.check_cells(cells := cells + math.prod(shape))
        key = id(node.definition), shape
        declared.append(_declared(node, shape, place, tables.get(key)))
        tables[key] = declared[-1].table
    return declared


def _declared(
    node: NodeRecord, shape: tuple[int, ...], place: JsonPlace, known: Floats | None
) -> Declared:
    record, row_place = node.definition, partial(place, "definition", "rows")
    with located(place):
        definition = None if isinstance(record, TableRecord) else record.to_definition()
        if known is not None:
            table = known
        elif definition is None or getattr(record, "rows", None) is not None:
            table = _table(node.name, vars(record)["rows"], shape, row_place)
        elif definition.shape == shape:
            table = table_of(definition)
        else:
            raise InvalidNetwork(
                f"The {kind_name(definition)} of {node.name} does not fit its states and parents."
            )
    unfilled = np.zeros(math.prod(shape[:-1]), dtype=np.bool_)
    if max(node.unfilled, default=0) >= unfilled.size:
        rows = counted(unfilled.size, "row")
        raise FormatError(f"{place('unfilled')}: {node.name} has only {rows}.")
    unfilled[node.unfilled] = True
    return Declared(
        node.name,
        node.domain.states,
        node.parents,
        table,
        row_place,
        label=node.label,
        note=node.note,
        position=(node.position[0], node.position[1]) if node.position else None,
        unfilled=unfilled.reshape(shape[:-1]),
        definition=definition,
        details=node,
    )


def _table(name: str, rows: StoredRows, shape: tuple[int, ...], place: JsonPlace) -> Floats:
    if len(rows) != (count := math.prod(shape[:-1])):
        raise FormatError(
            f"{place()}: The table of {name} needs {counted(count, 'row')}, one for each "
            f"combination of its parents' states, but it has {len(rows):,}."
        )
    for index, row in enumerate(rows):
        if len(row) != shape[-1]:
            raise FormatError(
                f"{place(index)}: {name} has {counted(shape[-1], 'state')}, "
                f"but this row has {counted(len(row), 'number')}."
            )
    return np.array(rows, dtype=np.float64).reshape(shape)
