"""What another tool's format has no place for, kept in a property that the tool passes over."""

import re
import zlib
from base64 import b32decode, b32encode

from pydantic import Field, NonNegativeInt

from bnviz.formats.additions import NetworkAdditions, NodeAdditions
from bnviz.model.rows import Floats

DAMAGED = (
    "This bnviz property is damaged. Delete it to open the file without the names and notes that "
    "it holds."
)

_PROPERTY = re.compile(r'\s*"?bnviz\s*=\s*(x\w*)"?\s*')


class Extras(NodeAdditions, NetworkAdditions, strict=True, defer_build=True):
    """`name` and `states` are the real names behind made-up identifiers.

    `position` is a node's exact place and then the one written, so that a move in the other tool
    shows. `order` has each node's place in the network, where the file must have another order.
    `checksum` shows whether a table with unfilled rows has been changed there.
    """

    name: str | None = None
    states: list[str] | None = None
    label: str = ""
    note: str = ""
    unfilled: list[NonNegativeInt] = Field(default_factory=list)
    checksum: int | None = None
    position: tuple[float, float, float, float] | None = None
    order: list[NonNegativeInt] | None = None


NONE = Extras.model_construct()


def checksum(table: Floats) -> int:
    return zlib.crc32(table.astype("<f8").tobytes())


def to_code(extras: Extras) -> str:
    """Base 32 makes one identifier, in which no tool can find a keyword, a comment or a brace."""
    text = extras.model_dump_json(exclude_defaults=True)
    return "" if text == "{}" else f"x{b32encode(text.encode()).decode().rstrip('=')}"


def from_code(code: str) -> Extras:
    """Raises ValueError if it is damaged."""
    digits = "".join(code.split())[1:]
    return Extras.model_validate_json(b32decode(digits + "=" * (-len(digits) % 8)))


def to_property(extras: Extras) -> str | None:
    return f"bnviz = {code}" if (code := to_code(extras)) else None


def from_property(text: str) -> Extras | None:
    """The extras, or None for another tool's property."""
    return from_code(match[1]) if (match := _PROPERTY.fullmatch(text)) else None
