"""Matching a BIF file's probability blocks with its variables."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from bnviz.errors import unknown_name
from bnviz.formats.assembly import Opened
from bnviz.formats.bif.syntax import Declaration, ProbabilityBlock, TableEntry, labels, parse
from bnviz.formats.bif.writer import CONVENTIONS, NO_NAME
from bnviz.formats.foreign.importer import Importer
from bnviz.formats.foreign.names import joined
from bnviz.formats.foreign.parsed_node import ParsedNode
from bnviz.formats.scanner import Scanner
from bnviz.model.rows import Floats, row_name
from bnviz.wording import counted


def read(text: str, file: str, *, allow_drafts: bool = False) -> Opened:
    scanner = Scanner(text, file)
    blocks = parse(scanner)
    network = blocks.network or Declaration("", 0)
    importer = Importer(
        file,
        CONVENTIONS,
        name="" if network.name == NO_NAME else network.name,
        note=network.properties.note,
        extras=network.properties.extras,
        may_be_cut_off=True,
    )
    for id, each in blocks.variables.items():
        place = partial(scanner.place, each.offset)
        importer.nodes[id] = each.properties.parsed_node(id, place, each.states)
    for block in blocks.probabilities.values():
        node = importer.node(block.child, place := partial(scanner.place, block.offset))
        node.parents, node.table_place = block.parents, place
        node.note = joined(node.note, *block.remarks)
        if block.entries:
            node.fill = partial(_table, scanner, block, importer)
    return importer.open(allow_drafts=allow_drafts)


def _table(
    scanner: Scanner, block: ProbabilityBlock, importer: Importer, shape: list[int]
) -> Floats:
    parents = [importer.nodes[name] for name in block.parents]
    rows, offsets = _rows(scanner, block, parents, shape[-1])
    importer.nodes[block.child].row_place = lambda row: scanner.place(offsets[row])
    return np.array(rows, dtype=np.float64)


def _rows(
    scanner: Scanner, block: ProbabilityBlock, parents: Sequence[ParsedNode], width: int
) -> tuple[list[list[float]], list[int]]:
    """The table's rows with the last parent fastest, and the offset of each in the text."""
    count = math.prod(len(parent.states) for parent in parents)
    indices = [{state: i for i, state in enumerate(parent.states)} for parent in parents]
    given: dict[int, TableEntry] = {}
    whole: dict[str, TableEntry] = {}

    def name(row: int) -> str:
        index = np.unravel_index(row, [len(parent.states) for parent in parents])
        states = [parent.states[int(i)] for parent, i in zip(parents, index, strict=True)]
        return row_name(block.child, block.parents, states)

    for entry in block.entries:
        needed = count * width if entry.kind == "table" else width
        if len(entry.numbers) != needed:
            raise scanner.error(
                f"{block.child} needs {counted(needed, 'number')} here, "
                f"but there are {len(entry.numbers):,}.",
                entry.offset,
            )
        if entry.kind != "(":
            if whole.setdefault(entry.kind, entry) is not entry:
                raise scanner.error(f"{block.child} has a second '{entry.kind}'.", entry.offset)
        elif given.setdefault(row := _row(scanner, entry, parents, indices), entry) is not entry:
            raise scanner.error(f"{name(row)} is given twice.", entry.offset)

    table, offsets = [], []
    rest = whole.get("table") or whole.get("default")
    for row in range(count):
        if (found := given.get(row, rest)) is None:
            raise scanner.error(f"The row for {name(row)} is missing.", block.offset)
        # In a `table` the child's state changes slowest.
        table.append(found.numbers[row::count] if found.kind == "table" else found.numbers)
        offsets.append(found.offset)
    return table, offsets


def _row(
    scanner: Scanner,
    entry: TableEntry,
    parents: Sequence[ParsedNode],
    indices: Sequence[dict[str, int]],
) -> int:
    states = labels(entry.labels, len(parents))
    if len(states) != len(parents):
        raise scanner.error(
            f"This row names {counted(len(states), 'state')}, "
            f"but the table has {counted(len(parents), 'parent')}.",
            entry.offset,
        )
    row = 0
    for state, parent, index in zip(states, parents, indices, strict=True):
        if state not in index:
            problem = unknown_name(f"{parent.id} has no state", state, parent.states)
            raise scanner.error(str(problem), entry.offset)
        row = row * len(index) + index[state]
    return row
