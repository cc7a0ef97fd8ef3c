"""A network's plates, as every format stores them."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, model_validator

from bnviz.errors import InvalidNetwork
from bnviz.formats.settings import changed
from bnviz.model.network import Network
from bnviz.model.plate import Plate


class PlateEntry(BaseModel, strict=True, extra="forbid", defer_build=True):
    name: str
    nodes: Annotated[list[str], Field(fail_fast=True)]
    count: int
    shown: int | None = None

    def to_plate(self) -> Plate:
        return Plate(self.name, tuple(self.nodes), self.count, self.shown)

    @model_validator(mode="after")
    def _check(self) -> "PlateEntry":
        try:
            self.to_plate()
        except InvalidNetwork as error:
            raise ValueError(str(error).removesuffix(".")) from None
        return self


class Arrangement(BaseModel, defer_build=True):
    plates: Annotated[list[PlateEntry], Field(fail_fast=True)] = []

    def to_plates(self) -> list[Plate]:
        return [entry.to_plate() for entry in self.plates]


def stored(network: Network) -> dict[str, Any]:
    """The fields of `Arrangement` that are in use."""
    plates = [changed(plate) | {"nodes": list(plate.nodes)} for plate in network.plates]
    return {"plates": plates} if plates else {}
