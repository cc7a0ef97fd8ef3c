"""Matching a BIF file's probability blocks with its variables."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bnviz import limits
from bnviz.errors import counted, unknown_name
from bnviz.formats.assembly import Declared, Opened, assemble, located
from bnviz.formats.bif.syntax import Block, Entry, File, Probability, labels, parse
from bnviz.formats.scanner import Scanner
from bnviz.model.node import distinct_names
from bnviz.model.rows import row_name


def read(text: str, file: str, *, mend: bool = False) -> Opened:
    scanner = Scanner(text, file)
    blocks = parse(scanner)
    _check_references(scanner, blocks)
    declared = [_declared(scanner, blocks, variable) for variable in blocks.variables.values()]
    network = blocks.network or Block("", 0)
    extras, note = network.properties.extras, network.properties.note
    name = "" if _name(network) == "unknown" and extras.name is None else _name(network)
    document, notices = assemble(
        declared, mend=mend, name=name, note=note, source=extras.source, more=extras
    )
    findings = {}
    for node, variable in zip(declared, blocks.variables.values(), strict=True):
        if (state := variable.properties.observed) in variable.states:
            findings[node.name] = node.states[variable.states.index(state)]
        elif state is not None:
            notices.append(f"Left behind in {file}: the finding on {node.name}, which is no state.")
    return Opened(replace(document, findings=findings), notices)


def _name(block: Block) -> str:
    return block.name if (name := block.properties.extras.name) is None else name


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
    names = set()
    for variable in blocks.variables.values():
        if variable.name not in blocks.probabilities:
            raise scanner.error(
                f"{variable.name} has no probability block. Is the file cut off?", variable.offset
            )
        if _name(variable) in names:
            raise scanner.error(f"Two variables are named {_name(variable)!r}.", variable.offset)
        names.add(_name(variable))


def _declared(scanner: Scanner, blocks: File, variable: Block) -> Declared:
    block = blocks.probabilities[variable.name]
    parents = [blocks.variables[name] for name in block.parents]
    shape = [len(parent.states) for parent in parents]
    table, offsets = _rows(scanner, block, parents, len(variable.states))
    extras = variable.properties.extras
    states = extras.states or variable.states
    if len(states) != len(variable.states) or max(extras.unfilled, default=0) >= len(offsets):
        raise scanner.error(
            f"The bnviz property of {variable.name} no longer fits its table. Delete that line.",
            variable.offset,
        )
    unfilled = np.zeros(len(offsets), dtype=np.bool_)
    unfilled[extras.unfilled] = True
    return Declared(
        _name(variable),
        states,
        [_name(parent) for parent in parents],
        np.array(table, dtype=np.float64).reshape(*shape, len(states)),
        lambda row: scanner.place(offsets[row]),
        label=extras.label,
        note="\n".join(filter(None, [variable.properties.note, *block.remarks])),
        position=variable.properties.position,
        unfilled=unfilled.reshape(shape),
        origins=extras,
    )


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
