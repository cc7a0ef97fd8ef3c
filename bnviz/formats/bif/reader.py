"""Matching a BIF file's probability blocks with its variables."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from bnviz import limits
from bnviz.errors import unknown_name
from bnviz.formats.assembly import Opened, located
from bnviz.formats.bif.conventions import CONVENTIONS, NO_NAME
from bnviz.formats.bif.syntax import Block, Entry, File, Probability, labels, parse
from bnviz.formats.foreign.importer import Importer
from bnviz.formats.foreign.parsed_node import ParsedNode
from bnviz.formats.scanner import Scanner
from bnviz.model.node import distinct_names
from bnviz.model.rows import row_name
from bnviz.tasks import tracked
from bnviz.wording import counted


def read(text: str, file: str, *, mend: bool = False) -> Opened:
    scanner = Scanner(text, file)
    blocks = parse(scanner)
    _check_references(scanner, blocks)
    network = blocks.network or Block("", 0)
    found = Importer(
        file,
        CONVENTIONS,
        note=network.properties.note,
        extras=network.properties.extras,
        may_be_cut_off=True,
    )
    found.name = "" if network.name == NO_NAME else network.name
    variables = tracked(blocks.variables.items(), "Reading the nodes")
    found.nodes = {id: _node(scanner, blocks, each) for id, each in variables}
    return found.open(mend=mend)


def _check_references(scanner: Scanner, blocks: File) -> None:
    """Everything that can be checked before a table is allocated."""
    cells = 0
    for block in blocks.probabilities.values():
        with located(scanner.place, block.offset):
            limits.check_parents(block.child, len(block.parents))
            family = [*distinct_names(block.parents, block.child, "parent"), block.child]
            for name in family:
                if name not in blocks.variables:
                    raise unknown_name("There is no variable", name, blocks.variables)
            cells += math.prod(len(blocks.variables[name].states) for name in family)
            limits.check_cells(cells)


def _node(scanner: Scanner, blocks: File, variable: Block) -> ParsedNode:
    properties, block = variable.properties, blocks.probabilities.get(variable.name)
    node = ParsedNode(
        variable.name,
        partial(scanner.place, variable.offset),
        variable.states,
        block.parents if block else (),
        note="\n".join(filter(None, [properties.note, *(block.remarks if block else ())])),
        position=properties.position,
        finding=properties.observed,
        extras=properties.extras,
    )
    node.table_place = partial(scanner.place, block.offset) if block else None
    if block and block.entries:
        parents = [blocks.variables[name] for name in block.parents]
        listed, offsets = _rows(scanner, block, parents, len(variable.states))
        table = np.array(listed, dtype=np.float64)
        node.fill, node.row_place = lambda _: table, lambda row: scanner.place(offsets[row])
    return node


def _rows(
    scanner: Scanner, block: Probability, parents: Sequence[Block], width: int
) -> tuple[list[list[float]], list[int]]:
    """The table's rows with the last parent fastest, and where each was found."""
    count = math.prod(len(parent.states) for parent in parents)
    indices = [{state: i for i, state in enumerate(parent.states)} for parent in parents]
    given: dict[int, Entry] = {}
    whole: dict[str, Entry] = {}

    def name(row: int) -> str:
        index = np.unravel_index(row, [len(parent.states) for parent in parents])
        states = [parent.states[i] for parent, i in zip(parents, index, strict=True)]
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
        found = given.get(row, rest)
        if found is None:
            raise scanner.error(f"The row for {name(row)} is missing.", block.offset)
        # In a `table` the child's state changes slowest.
        table.append(found.numbers[row::count] if found.kind == "table" else found.numbers)
        offsets.append(found.offset)
    return table, offsets


def _row(
    scanner: Scanner, entry: Entry, parents: Sequence[Block], indices: Sequence[dict[str, int]]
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
            problem = unknown_name(f"{parent.name} has no state", state, parent.states)
            raise scanner.error(str(problem), entry.offset)
        row = row * len(index) + index[state]
    return row
