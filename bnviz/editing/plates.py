"""Edits to plates."""

from dataclasses import dataclass, replace

from bnviz import limits
from bnviz.editing.edit import DocumentBuilder, Edit, free_name
from bnviz.editing.nodes import rename
from bnviz.errors import InvalidEdit, unknown_name
from bnviz.model.node import Node, Position
from bnviz.model.plate import Plate, copy_name
from bnviz.wording import counted


@dataclass(frozen=True)
class MakePlate(Edit):
    """Repeat some nodes. Each copy stands `stride` from the one before.

    If some are in a plate, the others join that.
    """

    nodes: tuple[str, ...]
    count: int
    stride: Position = (200, 0)
    name: str = "Plate"

    def make(self, change: DocumentBuilder) -> None:
        network = change.network
        chosen = {network[name].name: name.removesuffix(" 1") for name in self.nodes}
        plates = {network.copies[name].plate for name in chosen if name in network.copies}
        chosen = {name: stem for name, stem in chosen.items() if name not in network.copies}
        if len(plates) > 1 or (plates and not chosen):
            raise InvalidEdit(
                "Plates cannot be nested or joined. To add a node to one, select it and a node "
                "of the plate."
            )
        inside = {*chosen, *(name for plate in plates for name in plate.members)}
        for node in network:
            for name in chosen.keys() & set(node.parents) if node.name not in inside else ():
                raise InvalidEdit(
                    f"The arrow from {name} to {node.name} would leave the plate. "
                    f"Select {node.name} too, or remove the arrow."
                )
        for parent, child in (each for each in network.undecided if each[1] in chosen):
            raise InvalidEdit(
                f"First choose the direction of the arrow between {parent} and {child}."
            )
        if plates:
            _join(change, plates.pop(), chosen)
            return
        name = free_name(self.name, [plate.name for plate in network.plates])
        plate = Plate(name, tuple(chosen.values()), self.count, shown=1)
        rename(change, {name: copy_name(stem, 1) for name, stem in chosen.items()})
        change.plates.append(plate)
        _extend(change, plate, 1, self.stride)
        _move_middle(change, plate, network[next(iter(chosen))].position)


@dataclass(frozen=True)
class _PlateEdit(Edit):
    plate: str

    def found(self, change: DocumentBuilder) -> Plate:
        by_name = {plate.name: plate for plate in change.plates}
        if self.plate not in by_name:
            raise unknown_name("There is no plate", self.plate, by_name)
        return by_name[self.plate]

    def change_to(self, change: DocumentBuilder, plate: Plate) -> None:
        change.plates[change.plates.index(self.found(change))] = plate


@dataclass(frozen=True)
class SetCount(_PlateEdit):
    count: int

    def make(self, change: DocumentBuilder) -> None:
        old = self.found(change)
        plate = replace(
            old, count=self.count, shown=old.shown and max(min(old.shown, self.count), 1)
        )
        self.change_to(change, plate)
        middle = _middle(change, old).position
        if self.count < old.count:
            _cut(change, old, self.count)
        else:
            (x0, y0), (x1, y1) = (
                change.nodes[name].position or (0, 0) for name in old.copies(old.nodes[0])[-2:]
            )
            _extend(change, plate, old.count, (x1 - x0, y1 - y0))
        if len(change.nodes) > len(plate.members) or plate.shown:
            _move_middle(change, plate, middle)


@dataclass(frozen=True)
class RenamePlate(_PlateEdit):
    name: str

    def make(self, change: DocumentBuilder) -> None:
        if self.name != self.plate and any(plate.name == self.name for plate in change.plates):
            raise InvalidEdit(f"There is a plate named {self.name} already. Choose another name.")
        self.change_to(change, replace(self.found(change), name=self.name))


@dataclass(frozen=True)
class ShowCopy(_PlateEdit):
    """Fold the plate to this copy or, with None, unroll it."""

    shown: int | None

    def make(self, change: DocumentBuilder) -> None:
        self.change_to(change, replace(self.found(change), shown=self.shown))


@dataclass(frozen=True)
class RemovePlate(_PlateEdit):
    """Its copies become ordinary nodes: all of them, or just the first."""

    keep_all: bool = True

    def make(self, change: DocumentBuilder) -> None:
        plate = self.found(change)
        change.plates.remove(plate)
        if not self.keep_all:
            for stem in plate.nodes if plate.anchor else ():
                first, drawn = (change.nodes[copy_name(stem, n)] for n in (1, plate.anchor or 1))
                change.nodes[first.name] = replace(first, position=drawn.position)
            _cut(change, plate, 1)
            free = [stem for stem in plate.nodes if stem not in change.nodes]
            rename(change, {copy_name(stem, 1): stem for stem in free})


def _middle(change: DocumentBuilder, plate: Plate) -> Node:
    return change.nodes[copy_name(plate.nodes[0], (plate.count + 1) // 2)]


def _move_middle(change: DocumentBuilder, plate: Plate, to: Position | None) -> None:
    """Move all copies alike, so that the middle one, which a folded plate shows, stands here."""
    if to is None or (start := _middle(change, plate).position) is None:
        return
    for node in map(change.nodes.__getitem__, plate.members):
        if node.position:
            position = node.position[0] + to[0] - start[0], node.position[1] + to[1] - start[1]
            change.nodes[node.name] = node.called(node.family, position)


def _join(change: DocumentBuilder, old: Plate, stems: dict[str, str]) -> None:
    plate = replace(old, nodes=(*old.nodes, *stems.values()))
    change.plates[change.plates.index(old)] = plate
    rename(change, {name: copy_name(stem, 1) for name, stem in stems.items()})
    first = {copy_name(stem, 1): stem for stem in stems.values()}
    for name, copy in old.members.items():
        node = change.nodes[name]
        change.nodes[name] = node.called(
            [copy_name(first[n], copy.number) if n in first else n for n in node.family],
            node.position,
        )
    places = [change.nodes[name].position or (0, 0) for name in old.copies(old.nodes[0])]
    x0, y0 = places[(old.anchor or 1) - 1]
    for model in [change.nodes[name] for name in first]:
        x, y = model.position or (0, 0)
        for by, (x1, y1) in enumerate(places):
            _add(
                change,
                model.called(plate.shifted(model.family, by), (x + x1 - x0, y + y1 - y0)),
                again=not by,
            )


def _add(change: DocumentBuilder, copy: Node, *, again: bool = False) -> None:
    if copy.name in change.nodes and not again:
        raise InvalidEdit(
            f"A copy would be named {copy.name}, like a node outside the plate. Rename that one."
        )
    change.nodes[copy.name] = copy


def _cut(change: DocumentBuilder, plate: Plate, count: int) -> None:
    gone = [name for name, copy in plate.members.items() if copy.number > count]
    if found := change.findings.keys() & gone:
        change.notices.append(
            f"Withdrew {counted(len(found), 'finding')} with the copies that went."
        )
    for name in gone:
        change.remove(name)


def _extend(change: DocumentBuilder, plate: Plate, last: int, stride: Position) -> None:
    models = [change.nodes[copy_name(stem, last)] for stem in plate.nodes]
    more = plate.count - last
    limits.check_nodes(len(change.nodes) + more * len(models))
    for by in range(1, more + 1):
        for model in models:
            family = plate.shifted(model.family, by)
            x, y = model.position or (0, 0)
            position = model.position and (x + by * stride[0], y + by * stride[1])
            _add(change, model.called(family, position))
