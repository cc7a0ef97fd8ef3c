"""Results that the browser acts on once, such as a link to copy or a file to save."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from bnviz.document.homework import Mark
from bnviz.drawing.json_data import FieldsOf


class LinkDelivery(TypedDict):
    kind: Literal["link"]
    data: str


class FileDelivery(TypedDict):
    """A file to save, or a "paper" to print. Its name ends in `ending`."""

    kind: Literal["file", "paper"]
    ending: str
    text: str


class MarksDelivery(TypedDict):
    kind: Literal["marks"]
    marks: list[FieldsOf[Mark]]
    summary: str


class ItemsDelivery(TypedDict):
    """By digest, the address from which the browser can fetch an item of the Learn page."""

    kind: Literal["items"]
    addresses: dict[str, str | None]


class RemoveItemsDelivery(TypedDict):
    kind: Literal["remove-items"]


Delivery: TypeAlias = (
    LinkDelivery | FileDelivery | MarksDelivery | ItemsDelivery | RemoveItemsDelivery
)
