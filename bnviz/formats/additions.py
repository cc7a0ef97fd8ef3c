"""What bnviz adds to a node and to a network, as every format stores it."""

from dataclasses import asdict
from typing import Annotated, Any

from pydantic import BaseModel, Field

from bnviz.formats import origins
from bnviz.formats.origins import Origins, Rows
from bnviz.formats.settings import changed
from bnviz.model.gates import NoisyMax
from bnviz.model.network import Network
from bnviz.model.plate import Plate
from bnviz.model.remarks import Remark, TextBox
from bnviz.model.rows import Floats

_FIRST_ERROR = Field(fail_fast=True)
_Pair = Annotated[list[str], Field(min_length=2, max_length=2)]


class _Entry(BaseModel, strict=True, extra="forbid", defer_build=True):
    pass


class PlateEntry(_Entry):
    name: str
    nodes: Annotated[list[str], _FIRST_ERROR]
    count: int
    shown: int | None = None


class TextEntry(_Entry):
    text: str
    position: Annotated[list[float], Field(min_length=2, max_length=2)]


class RemarkEntry(_Entry):
    given: dict[str, str] = {}
    text: str = ""
    source: str = ""


class GateEntry(_Entry):
    causes: Annotated[list[Rows], _FIRST_ERROR]
    off: Annotated[list[int], _FIRST_ERROR]
    leak: Annotated[list[float], _FIRST_ERROR]

    def to_gate(self) -> NoisyMax:
        return NoisyMax.of(self.causes, self.leak, self.off)


class NetworkAdditions(BaseModel, defer_build=True):
    plates: Annotated[list[PlateEntry], _FIRST_ERROR] = []
    texts: Annotated[list[TextEntry], _FIRST_ERROR] = []
    undecided: Annotated[list[_Pair], _FIRST_ERROR] = []

    def to_plates(self) -> list[Plate]:
        return [Plate(each.name, tuple(each.nodes), each.count, each.shown) for each in self.plates]

    def to_texts(self) -> list[TextBox]:
        return [TextBox(each.text, (each.position[0], each.position[1])) for each in self.texts]


class NodeAdditions(Origins):
    source: str = ""
    colour: str = ""
    remarks: Annotated[list[RemarkEntry], _FIRST_ERROR] = Field(default_factory=list)
    gate: GateEntry | None = None

    def for_node(self, table: Floats) -> dict[str, Any]:
        """The keywords that `Node` takes. The gate is among them only if it gives the table."""
        gate = self.gate and self.gate.to_gate()
        return {
            "source": self.source,
            "colour": self.colour,
            "remarks": [Remark(tuple(r.given.items()), r.text, r.source) for r in self.remarks],
            "gate": gate if gate and gate.gives(table) else None,
        }


def of_network(network: Network) -> dict[str, Any]:
    """The fields of `NetworkAdditions` that are in use."""
    fields = {
        "plates": [changed(plate) | {"nodes": list(plate.nodes)} for plate in network.plates],
        "texts": [{"text": each.text, "position": list(each.position)} for each in network.texts],
        "undecided": [list(arrow) for arrow in network.undecided],
    }
    return {key: value for key, value in fields.items() if value}


def of_node(network: Network, name: str) -> dict[str, Any]:
    """The fields of `NodeAdditions` that are in use."""
    node = network[name]
    fields = {
        "source": node.source,
        "colour": node.colour,
        "remarks": [changed(each) | {"given": dict(each.given)} for each in node.remarks],
        "gate": node.gate and {key: _lists(value) for key, value in asdict(node.gate).items()},
    }
    return {key: value for key, value in fields.items() if value} | origins.stored(network, name)


def _lists(value: Any) -> Any:
    return list(map(_lists, value)) if isinstance(value, tuple) else value
