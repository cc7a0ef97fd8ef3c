"""The line on which a value stands in a JSON text."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

_GAP = re.compile(r"[\s,:]*")
_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")\s*+(:)?|[{}]')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_DECODER = json.JSONDecoder()


def line_of(text: str, path: Iterable[str | int], former_keys: Mapping[str, str]) -> int:
    r"""Follow keys and indices into valid JSON. Those that it lacks are passed over.

    A file of an earlier version may have a key under its former name.

    >>> line_of('{"table": [1,\n 2]}', ["definition", "rows", 1], {"rows": "table"})
    2
    """
    offset = _skip(text, 0)
    for key in path:
        former = former_keys.get(key, key) if isinstance(key, str) else key
        offset = _member(text, offset, {key, former}) or offset
    return text.count("\n", 0, offset) + 1


def repeated_key(text: str) -> tuple[str, int]:
    """The first key that one object has twice, and its line. JSON parsers keep just the last."""
    open_objects: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token[2]:
            if (key := json.loads(token[1])) in open_objects[-1]:
                return key, text.count("\n", 0, token.start()) + 1
            open_objects[-1].add(key)
    raise ValueError("No key is repeated")


def strings_with_surrogates(text: str) -> Iterator[tuple[int, str]]:
    """The offset and value of each string in valid JSON that has an escaped UTF-16 surrogate."""
    for token in _TOKEN.finditer(text) if _SURROGATE.search(text) else ():
        if _SURROGATE.search(token[0]):
            yield token.start(), json.loads(token[1])


def _member(text: str, offset: int, wanted: set[str | int]) -> int | None:
    opener = text[offset]
    if opener not in "{[":
        return None
    offset, index = _skip(text, offset + 1), 0
    while text[offset] not in "}]":
        key: str | int = index
        if opener == "{":
            key, offset = _DECODER.raw_decode(text, offset)
            offset = _skip(text, offset)
        if key in wanted:
            return offset
        offset, index = _skip(text, _DECODER.raw_decode(text, offset)[1]), index + 1
    return None


def _skip(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset
