"""A plate in the native file: its template is stored once, with what single copies have besides."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from bnviz import limits
from bnviz.errors import InvalidNetwork, unknown_name
from bnviz.formats.assembly import Locator, located
from bnviz.formats.native.schema import CopyRecord, NativePlateRecord, NetworkRecord, NodeRecord
from bnviz.formats.records import without_empty
from bnviz.model.node import Position
from bnviz.model.plate import Plate
from bnviz.model.template import copy_name, lagged, resolved, shifted

NodeFields = dict[str, Any]  # those of one node's record
LocatedRecord = tuple[NodeRecord, Locator]


def stored_template(
    plate: Plate, nodes: dict[str, NodeFields], order: Mapping[str, int], room: int
) -> NodeFields:
    """The fields of `NativePlateRecord`. The records of the copies are taken out of `nodes`.

    `room` is how many bytes the texts of all its copies may take.
    """
    stored = {node.name: nodes[node.name] for node in plate.template.start}
    start, template = list(stored.values()), []
    for stem in plate.nodes:
        name = plate.tied(stem)[0]
        record = _renamed(nodes[name], partial(plate.relative, number=plate.members[name].number))
        stored[lagged(stem)] = record | {"position": plate.template.position(stem, 1)}
        template.append(without_empty(**stored[lagged(stem)]))
    if _repeated_size(template, plate.count) > room:
        return {}  # listed one by one, the copies count against the limit on the file's size
    copies, next_index = {}, None
    for name, (_, stem, number) in plate.members.items():
        derived = _derived(stored, stem, number, plate.template.stride) | {"index": next_index}
        actual = nodes.pop(name) | {"index": order[name]}
        keys = (key for key in CopyRecord.model_fields if actual.get(key) != derived.get(key))
        if own := {key: actual.get(key) for key in keys}:
            copies[name] = own
        next_index = order[name] + 1
    stride = any(plate.template.stride) and plate.template.stride
    return without_empty(stride=stride, copies=copies, start=start, template=template)


def unrolled(network: NetworkRecord, place: Locator) -> list[LocatedRecord]:
    """The records of all nodes in the network's order, each with its place in the file."""
    nodes: list[LocatedRecord] = [
        (node, partial(place, "nodes", at)) for at, node in enumerate(network.nodes)
    ]
    copies: list[tuple[int, LocatedRecord]] = []
    count, size = len(nodes), 0
    for at, plate in enumerate(network.plates):
        if plate.template or plate.start or plate.copies:
            with located(place, "plates", at):
                limits.check_nodes(count := count + plate.count * len(plate.nodes))
                size += _repeated_size(list(map(_fields, plate.template)), plate.count)
                limits.check_file(size)
                copies += _copies(plate, partial(place, "plates", at), count)
    for index, copy in sorted(copies, key=lambda each: each[0]):
        nodes.insert(min(index, len(nodes)), copy)
    return nodes


def _copies(
    record: NativePlateRecord, place: Locator, end: int
) -> Iterator[tuple[int, LocatedRecord]]:
    """Each copy with its index among the nodes. Unless they say otherwise, they come last."""
    plate, stored, places = record.to_plate(), {}, {}
    if sorted(node.name for node in record.template) != sorted(map(lagged, plate.nodes)):
        raise InvalidNetwork(
            f"The template of {plate.name} must have each node of the plate once, with a name "
            f"like {lagged(plate.nodes[0])!r}."
        )
    for name in (*(node.name for node in record.start), *record.copies):
        if name not in plate.members:
            raise unknown_name(f"The plate {plate.name} has no copy", name, plate.members)
    for key, nodes in ("template", record.template), ("start", record.start):
        for at, node in enumerate(nodes):
            if node.name in stored:
                raise InvalidNetwork(f"Two nodes are named {node.name!r}.")
            stored[node.name], places[node.name] = _fields(node), partial(place, key, at)
    index = end
    for name, (_, stem, number) in plate.members.items():
        own = record.copies[name].model_dump(exclude_unset=True) if name in record.copies else {}
        index = own.pop("index", index)
        fields = _derived(stored, stem, number, (record.stride[0], record.stride[1])) | own
        fields["position"] = fields["position"] and list(fields["position"])
        node = NodeRecord(**{key: value for key, value in fields.items() if value is not None})
        yield index, (node, places.get(name) or places[lagged(stem)])
        index += 1


def _fields(node: NodeRecord) -> NodeFields:
    """The numbers stay in their records, which all copies then share."""
    return dict(node) | node.model_dump(include={"remarks", "reading"}, exclude_unset=True)


def _derived(
    stored: Mapping[str, NodeFields], stem: str, number: int, stride: Position
) -> NodeFields:
    """The record of a copy as the template gives it."""
    if own := stored.get(copy_name(stem, number)):
        return own
    record = _renamed(stored[lagged(stem)], partial(resolved, number=number))
    return record | {"position": shifted(record["position"], stride, number - 1)}


def _renamed(node: NodeFields, new_name: Callable[[str], str]) -> NodeFields:
    """A record under other names: its own, its parents', and that of its column of data."""
    return node | without_empty(
        name=new_name(node["name"]),
        parents=list(map(new_name, node.get("parents", ()))),
        remarks=[
            each | {"given": {new_name(p): state for p, state in each.get("given", {}).items()}}
            for each in node.get("remarks", ())
        ],
        reading=(reading := node.get("reading"))
        and reading | {"column": new_name(reading["column"])},
    )


def _repeated_size(template: list[NodeFields], count: int) -> int:
    """About how many bytes the texts of all copies take. The tables have their own limit."""
    keys = "name", "parents", "label", "note", "source", "remarks", "reading"
    return count * sum(len(str(node.get(key) or "")) for node in template for key in keys)
