"""The `bnviz` property: what another tool's format has no place for.

It is JSON, respelled so that it can stand inside any format's string, and so that a reader which
looks for braces or semicolons finds none. Quotes are single, braces are round brackets, and
awkward letters are escaped as in a URL.
"""

import json
import re
from base64 import b32decode
from typing import Annotated
from urllib.parse import unquote

from pydantic import Field, NonNegativeInt

from bnviz.formats.additions import NetworkAdditions, NodeAdditions
from bnviz.formats.origins import Rows

DAMAGED = (
    "This bnviz property is damaged. Delete it to open the file without the names and notes that "
    "it holds."
)

_PROPERTY = re.compile(r"""\s*+"?bnviz\s*+=\s*+"?(x\w*+|'[^"]*+)"?\s*+""")
_JSON_PIECE = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}]|\.0\b')
_OUR_PIECE = re.compile(r"'[^']*+'|[()]")
_AWKWARD = r"""['"\\;={}\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]|/(?=\*)|%(?=[0-9a-fA-F]{2})"""


class Extras(NodeAdditions, NetworkAdditions, strict=True, defer_build=True):
    """The property of a node or of the network. All of it describes the file as it was saved.

    `name` and `states` are the real names behind made-up identifiers, and `suffix` is the number
    that set the node's identifier apart from another. `parents` gives each parent's states, and so
    says which rows `unfilled` and `gate` mean. `placeholders` are the numbers in the unfilled rows,
    unless they are equal shares or come from the gate. `position` is the node's exact place, and
    `saved_at` the one written. `order` has each node's place in the network, where the file must
    have another order.

    A property `in_base_32` is from bnviz 0.3. It has no `suffix`, `parents` or `placeholders`. It
    may have counts, a `checksum` of the table, and `saved_at` as the second half of `position`.
    """

    name: str | None = None
    suffix: str = ""
    states: list[str] | None = None
    label: str = ""
    note: str = ""
    parents: dict[str, list[str]] = Field(default_factory=dict)
    unfilled: list[NonNegativeInt] = Field(default_factory=list)
    placeholders: Rows | None = None
    position: Annotated[list[float], Field(min_length=2, max_length=4)] | None = None
    saved_at: tuple[float, float] | None = None
    order: list[NonNegativeInt] | None = None
    drawn_for: str = ""
    checksum: int | None = None
    in_base_32: bool = False


NONE = Extras.model_construct()


def to_code(extras: Extras, avoid: str = "") -> str:
    """The property's value. The pattern `avoid` matches further letters to escape.

    >>> to_code(Extras(name="It's wet", parents={"Rain": ["yes", "no"]}))
    "'name': 'It%27s wet', 'parents': ('Rain': ['yes', 'no'])"
    """
    awkward = re.compile(f"{_AWKWARD}|{avoid}" if avoid else _AWKWARD)

    def respelled(piece: re.Match[str]) -> str:
        if not piece[0].startswith('"'):
            return {"{": "(", "}": ")", ".0": ""}[piece[0]]
        return f"'{awkward.sub(_escaped, json.loads(piece[0]))}'"

    fields = extras.model_dump(exclude_defaults=True)
    names_first = {key: fields[key] for key in ("name", "suffix", "states") if key in fields}
    return _JSON_PIECE.sub(respelled, json.dumps(names_first | fields))[1:-1]


def _escaped(letters: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in letters[0].encode())


def from_code(code: str) -> Extras:
    """Raises ValueError if it is damaged."""
    if code.startswith("x"):
        return _from_base_32("".join(code.split())[1:])

    def as_json(piece: re.Match[str]) -> str:
        brace = {"(": "{", ")": "}"}.get(piece[0])
        return brace or json.dumps(unquote(piece[0][1:-1], errors="strict"))

    return Extras.model_validate_json(_OUR_PIECE.sub(as_json, f"({code})"))


def _from_base_32(digits: str) -> Extras:
    extras = Extras.model_validate_json(b32decode(digits + "=" * (-len(digits) % 8)))
    extras.in_base_32 = True
    if extras.position and len(extras.position) == 4:
        extras.saved_at = extras.position[2], extras.position[3]
    return extras


def from_property(text: str) -> Extras | None:
    """The extras, or None for another tool's property."""
    return from_code(match[1]) if (match := _PROPERTY.fullmatch(text)) else None
