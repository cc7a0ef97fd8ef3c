"""From what a file declares to a Document, with the rules that all formats share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bnviz.document.document import Document, Draft
from bnviz.errors import (
    DirectedCycle,
    FormatError,
    InvalidNetwork,
    InvalidQuery,
    TooLarge,
    UnknownName,
    unknown_name,
)
from bnviz.model import rows
from bnviz.model.definitions import gives, kind_name
from bnviz.model.gates import NoisyMax
from bnviz.model.logic import LogicRule
from bnviz.model.network import Network
from bnviz.model.node import Node, Position
from bnviz.model.plate import fitting
from bnviz.model.rows import Floats
from bnviz.tasks import tracked
from bnviz.wording import counted, in_words, shorten

if TYPE_CHECKING:  # they need pydantic, and a plain file does not
    from bnviz.formats.records import NetworkDetails, NodeDetails


CompactDefinition = NoisyMax | LogicRule  # one from which the table is computed


class Opened(NamedTuple):
    """A document, and what the user must be told about reading it."""

    document: Document
    notices: list[str]


@dataclass
class Declared:
    """A node as a file gives it. The table has its final shape, but its rows are unchecked.

    `place(row)` says where a row stands in the file, as in "alarm.bif, line 212". The `definition`
    is kept only if it gives the table.
    """

    name: str
    states: Sequence[str]
    parents: Sequence[str]
    table: Floats
    place: Callable[[int], str]
    label: str = ""
    note: str = ""
    position: Position | None = None
    unfilled: ArrayLike = False
    drafts: dict[int, Draft] = field(default_factory=dict)
    definition: CompactDefinition | None = None
    details: "NodeDetails | None" = None


@contextmanager
def located(place: Callable[..., str], *where: object) -> Iterator[None]:
    """Put `place(*where)` before the model's complaint. Only then is the line counted."""
    try:
        yield
    except TooLarge as error:
        raise TooLarge(f"{place(*where)}: {error}") from None
    except (InvalidNetwork, InvalidQuery, UnknownName) as error:
        raise FormatError(f"{place(*where)}: {error}") from None


def assemble(
    declared: Sequence[Declared],
    *,
    mend: bool,
    name: str = "",
    note: str = "",
    source: str = "",
    details: "NetworkDetails | None" = None,
) -> Opened:
    """Rescale rounded rows. Rows further off are an error or, with `mend`, drafts."""
    states = {node.name: node.states for node in declared}

    def describe(node: Declared, row: int) -> str:
        index = np.unravel_index(row, node.table.shape[:-1])
        given = [states[parent][int(i)] for parent, i in zip(node.parents, index, strict=True)]
        return f"{node.place(row)}: {rows.row_name(node.name, node.parents, given)}"

    nodes = []
    rounded: list[tuple[Declared, int]] = []
    broken: list[tuple[Declared, int]] = []
    sound: dict[int, Floats] = {}  # by id: the copies in a plate have one array, checked once
    for node in tracked(declared, "Checking the tables"):
        if id(node.table) in sound:
            nodes.append(_node(node, sound[id(node.table)], node.unfilled))
            continue
        table = node.table.reshape(-1, len(node.states))
        misses = rows.misses(table)
        far = np.flatnonzero(misses > rows.ROUNDED).tolist()
        if far and not mend:
            raise FormatError(f"{describe(node, far[0])} {rows.fault(table[far[0]])}")
        broken += [(node, row) for row in far]
        near = np.flatnonzero((misses > rows.QUIET) & (misses <= rows.ROUNDED))
        rounded += [(node, row) for row in near.tolist()]
        nodes.append(_mended(node, far))
        if not far:
            sound[id(node.table)] = nodes[-1].table

    notices = []
    if rounded:
        node, row = rounded[0]
        notices.append(
            f"{describe(node, row)} sums to {_row(node, row).sum():.6g}. "
            f"Rescaled {counted(len(rounded), 'rounded row')} to sum to 1."
        )
    if broken:
        node, row = broken[0]
        notices.append(
            f"{describe(node, row)} {rows.fault(_row(node, row))} Opened with "
            f"{counted(len(broken), 'draft row')} to mend; until then beliefs use equal shares."
        )
    readings, tallies = {}, {}
    for node in declared:
        with located(node.place, 0):
            if node.details and node.details.reading:
                reading = readings[node.name] = node.details.reading.to_reading()
                for state in reading.states.difference(node.states):
                    raise unknown_name(f"{node.name} is read as the state", state, node.states)
            if node.details and node.details.tally:
                tallies[node.name] = node.details.tally.to_tally(node.table)
    notices += [
        f"The {kind_name(each.definition)} of {node.name} does not give its table, so only the "
        "table was kept."
        for node, each in zip(nodes, declared, strict=True)
        if each.definition and each.definition is not node.definition
    ]
    with located(lambda: declared[0].place(0).partition(", line")[0] if declared else "The file"):
        stored = [each.to_plate() for each in details.plates] if details else []
        plates, misfits = fitting(stored, {node.name: node for node in nodes})
        texts = Network(texts=[box.to_text_box() for box in details.texts] if details else ()).texts
    undecided = details.undecided if details else []
    notices += misfits
    try:
        network = Network(
            nodes,
            name=name,
            note=note,
            source=source,
            readings=readings,
            tallies=tallies,
            plates=plates,
            texts=texts,
            undecided=undecided,
        )
    except DirectedCycle as error:
        last = next(node for node in reversed(declared) if node.name in error.cycle)
        raise FormatError(f"{last.place(0)}: {error}") from None
    if lost := sorted({*map(tuple, undecided)} - {*network.undecided}):
        arrows = in_words([shorten(" → ".join(arrow)) for arrow in lost])
        notices.append(f"The file marks {arrows} as undecided, but it has no such arrow.")
    drafts = {node.name: node.drafts for node in declared}
    return Opened(Document(network, drafts=drafts), notices)


def _row(node: Declared, row: int) -> Floats:
    numbers: Floats = node.table.reshape(-1, len(node.states))[row]
    return numbers


def _mended(node: Declared, broken: list[int]) -> Node:
    """The node with its rows rescaled. The broken ones move to its drafts."""
    table = node.table.reshape(-1, len(node.states)).copy()
    unfilled = np.broadcast_to(node.unfilled, node.table.shape[:-1]).flatten()
    for row in broken:
        node.drafts[row] = tuple(map(repr, table[row].tolist()))
    table[broken] = 1
    unfilled[broken] = True
    shape = node.table.shape
    return _node(node, rows.rescaled(table).reshape(shape), unfilled.reshape(shape[:-1]))


def _node(node: Declared, numbers: Floats, unfilled: ArrayLike) -> Node:
    details = node.details
    with located(node.place, 0):
        return Node(
            node.name,
            node.states,
            node.parents,
            numbers,
            label=node.label,
            note=node.note,
            position=node.position,
            unfilled=unfilled,
            source=details.source if details else "",
            colour=details.colour if details else "",
            remarks=[each.to_remark() for each in details.remarks] if details else (),
            definition=node.definition
            if node.definition and gives(node.definition, numbers)
            else None,
        )
