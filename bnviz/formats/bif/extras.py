"""What BIF has no syntax for, kept in a property that other tools pass over."""

import re
from base64 import b32decode, b32encode

from pydantic import Field, NonNegativeInt

from bnviz.formats.origins import Origins

_PROPERTY = re.compile(r'\s*"?bnviz\s*=\s*x(\w*)"?\s*')


class Extras(Origins, strict=True, defer_build=True):
    """`name` and `states` are the real names behind made-up identifiers."""

    name: str | None = None
    states: list[str] | None = None
    label: str = ""
    note: str = ""
    source: str = ""
    unfilled: list[NonNegativeInt] = Field(default_factory=list)


def to_property(extras: Extras) -> str | None:
    """Base 32 makes one identifier, in which no tool can find a keyword, a comment or a brace."""
    text = extras.model_dump_json(exclude_defaults=True)
    return None if text == "{}" else f"bnviz = x{b32encode(text.encode()).decode().rstrip('=')}"


def from_property(text: str) -> Extras | None:
    """The extras, or None for another tool's property. Raises ValueError if they are damaged."""
    if not (match := _PROPERTY.fullmatch(text)):
        return None
    return Extras.model_validate_json(b32decode(match[1] + "=" * (-len(match[1]) % 8)))
