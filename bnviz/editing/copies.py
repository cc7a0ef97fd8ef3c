"""Applying an edit. One made to a copy in a plate is made to all its copies.

Only a few copies are really edited: the first, which may have a table of its own, the second, and
any with drafts. The others are then made again from those.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from bnviz.document.document import Document
from bnviz.editing import filling, gates, states
from bnviz.editing.arrows import AddArrow, ReverseArrow
from bnviz.editing.edit import DocumentBuilder, Edit, Outcome
from bnviz.editing.nodes import AddNode, DescribeNode, Move, Remove, RenameNode, rename
from bnviz.errors import InvalidEdit
from bnviz.model.network import Network
from bnviz.model.node import Node
from bnviz.model.plate import Copy, Plate, copy_name

_PER_COPY = (
    DescribeNode,
    gates.UseGate,
    states.AddState,
    states.MergeStates,
    states.MoveState,
    states.RemoveState,
    states.RenameState,
    states.UseStates,
)


def apply(document: Document, edit: Edit) -> Outcome:
    """The document after the edit. An edit that cannot be made raises a BnvizError."""
    change = DocumentBuilder(document)
    first, *rest = _repeated(edit, document) if document.network.plates else [edit]
    first.make(change)
    for each in rest:
        change.follow(each)
    if not isinstance(edit, Move):
        change.plates = [p for old in change.plates for p in _tied(change, old, document)]
    return change.outcome()


def _repeated(edit: Edit, document: Document) -> list[Edit]:
    network = document.network
    copies = network.copies

    def numbers(plate: Plate) -> list[int]:
        drafted = {copy.number for copy in map(plate.members.get, document.drafts) if copy}
        return sorted({1, 2, *drafted, *(number - 1 for number in drafted)} - {0})

    def arrows(parent: str, child: str) -> list[tuple[str, str]]:
        if child not in copies or (
            parent in copies and copies[parent].plate != copies[child].plate
        ):
            if parent in copies:
                raise InvalidEdit(
                    f"An arrow cannot leave the plate {copies[parent].plate.name}. Take the plate "
                    "off first, on the Plate tab, and its copies become ordinary nodes."
                )
            return [(parent, child)]
        plate, _, number = copies[child]
        lag = number - copies[parent].number if parent in copies else 0
        if lag not in (0, 1):
            raise InvalidEdit("In a plate, an arrow stays within a copy or goes to the next one.")
        ends = (plate.shifted([parent, child], n - number) for n in numbers(plate) if n > lag)
        return [(tail, head) for tail, head in ends]

    match edit:
        case _ if isinstance(edit, _PER_COPY) and (copy := copies.get(edit.node)):
            return [replace(edit, node=copy.at(number)) for number in numbers(copy.plate)]
        case filling.MoveParent(node, parent) if copy := copies.get(node):
            moves = (
                copy.plate.shifted([node, parent], n - copy.number) for n in numbers(copy.plate)
            )
            return [filling.MoveParent(*each) for each in moves]
        case AddArrow(parent, child):
            return [AddArrow(*ends) for ends in arrows(parent, child)]
        case Remove(nodes, cut):
            gone = [
                copies[name].at(number) if name in copies else name
                for name in nodes
                for number in (numbers(copies[name].plate) if name in copies else [0])
            ]
            return [Remove(gone, [ends for arrow in cut for ends in arrows(*arrow)])]
        case ReverseArrow(parent, child) if child in copies:
            raise InvalidEdit("An arrow into a plate, or within one, cannot be reversed.")
        case RenameNode(node, name) if copy := copies.get(
            node if node in network else copy_name(node, 1)
        ):
            return [_RenameCopies(copy, name)]
        case AddNode(parent=str(parent)) if parent in copies:
            return [_AddCopies(edit, copies[parent])]
        case Move(positions) if len(positions) < len(network):
            return [_moved_as_one(edit, network)]
    return [edit]


@dataclass(frozen=True)
class _RenameCopies(Edit):
    copy: Copy
    name: str

    def make(self, change: DocumentBuilder) -> None:
        plate, old, number = self.copy
        stem = re.sub(rf" {number}$", "", self.name)
        if not stem.strip():
            raise InvalidEdit("A node's name cannot be empty.")
        rename(change, dict(zip(plate.copies(old), plate.copies(stem), strict=True)))
        nodes = tuple(stem if each == old else each for each in plate.nodes)
        change.plates[change.plates.index(plate)] = replace(plate, nodes=nodes)


@dataclass(frozen=True)
class _AddCopies(Edit):
    """A new child of a copy joins its plate."""

    edit: AddNode
    parent: Copy

    def make(self, change: DocumentBuilder) -> None:
        plate, (x, y) = self.parent.plate, self.edit.position
        x0, y0 = change.nodes[self.parent.at(plate.anchor or self.parent.number)].position or (
            0,
            0,
        )
        for number, name in enumerate(plate.copies(self.edit.name), 1):
            x1, y1 = change.nodes[self.parent.at(number)].position or (0, 0)
            AddNode(name, (x + x1 - x0, y + y1 - y0), self.parent.at(number)).make(change)
        nodes = (*plate.nodes, self.edit.name)
        change.plates[change.plates.index(plate)] = replace(plate, nodes=nodes)


def _moved_as_one(move: Move, network: Network) -> Move:
    positions = dict(move.positions)
    for name, (x, y) in move.positions.items():
        if (copy := network.copies.get(name)) and (middle := copy.plate.anchor):
            x0, y0 = network[copy.at(middle)].position or (0, 0)
            for each in copy.plate.copies(copy.stem):
                x1, y1 = network[each].position or (0, 0)
                positions[each] = x1 + x - x0, y1 + y - y0
    return Move(positions)


def _tied(change: DocumentBuilder, plate: Plate, before: Document) -> Iterator[Plate]:
    """Make every copy like one of its kind that changed. A plate with no node left goes."""
    left = tuple(stem for stem in plate.nodes if copy_name(stem, 1) in change.nodes)
    for name, copy in plate.members.items():
        if copy.stem not in left:
            change.remove(name)
    if not left:
        return
    plate = plate if left == plate.nodes else replace(plate, nodes=left)
    old, tied = before.network, set().union(*before.network.ties)
    typed = {n for n, rows in before.drafts.items() if len(change.drafts.get(n, ())) < len(rows)}
    for names in plate.ties(change.nodes):
        if changed := [n for n in names if n in old and change.nodes[n] is not old[n]]:
            # The shared table outranks a first copy's own, and a draft just finished outranks that.
            model = change.nodes[max(changed, key=lambda n: (n in tied, n in typed))]
            change.notices += [
                f"{name} now shares the table of the other copies, and has lost its own."
                for name in names
                if name in old.copies
                and (name not in tied or name in typed)
                and not np.array_equal(change.nodes[name].table, model.table)
            ]
            _spread(change, plate, model, names, old[model.name].states)
    yield plate


def _spread(
    change: DocumentBuilder,
    plate: Plate,
    model: Node,
    names: list[str],
    old_states: tuple[str, ...],
) -> None:
    became = {state: change.became(model.name, state) for state in old_states}
    for name in names:
        node, by = change.nodes[name], plate.members[name].number - plate.members[model.name].number
        if node.states == old_states != model.states:
            change.restated |= {(name, old): new for old, new in became.items() if old != new}
            change.merged |= {name} if model.name in change.merged else set()
        if by:
            change.nodes[name] = model.called(plate.shifted(model.family, by), node.position)
